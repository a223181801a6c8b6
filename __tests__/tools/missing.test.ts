import { expect, test } from 'vitest';
import { validate } from '../../src/index.js';
import { folder, git, repository } from '../support/folders.js';
import { skill, suite } from '../support/library.js';
import { variable } from '../support/mocks.js';

const ROOT = variable('CLAUDE_PLUGIN_ROOT');
const JOB = { id: 'job', prompt: 'Cook.', assertions: [{ contains: 'Done' }] };
const STOCK = 'Call mcp__plugin_kitchen_pantry__stock.';
const LOCAL = { command: 'pantry' };
const KEYED = { type: 'http', url: 'https://pantry.example.com', headers: { Authorization: variable('PANTRY_KEY') } };
const mocking = (name: string) => ({ mocks: { mcp: { [name]: { stock: [{ returns: 'Leeks' }] } } } });
const plugin = (pantry?: object) => ({
  '.claude-plugin/plugin.json': { name: 'kitchen', ...(pantry && { mcpServers: { pantry } }) },
});

async function warnings(body: string, files: object, more = {}) {
  const root = folder({ ...skill('menu', suite({ ...JOB, ...more }), body), ...files });
  const { problems } = await validate({ root });
  return problems
    .filter(({ code }) => /^missing-(?:server|sibling|plugin-)|unused-mock|unknown-tool/.test(code))
    .map(({ code, message, remedy }) => `${code}: ${message} ${remedy}`);
}

test.for<[string, string, object, object, RegExp]>([
  ['an undeclared server', STOCK, plugin(), {}, /^missing-server.*plugin_kitchen_pantry.*`mocks`/],
  ['a server of a kind that is not started', STOCK, plugin({ type: 'ws', url: 'wss://a' }), {}, /^missing-server/],
  ['a variable that is not passed', STOCK, plugin(KEYED), {}, /^missing-server.*needs PANTRY_KEY.*`pass-env`/],
  [
    'a URL with no network',
    STOCK,
    { ...plugin({ url: 'https://pantry.example.com' }), 'skill-evals.yaml': 'network: none' },
    {},
    /^missing-server.*network: none/,
  ],
  ['a misspelt mock', STOCK, plugin(LOCAL), mocking('pantyr'), /^unused-mock.*pantyr.*Did you mean pantry/],
  [
    "a called command's server",
    'Cook.',
    { ...plugin(), 'commands/serve.md': 'Call mcp__oven__heat.' },
    { prompt: '/kitchen:serve soup' },
    /^missing-server.*oven/,
  ],
  [
    "a called command's file",
    'Cook.',
    { ...plugin(), 'commands/serve.md': `Run ${ROOT}/bin/plate.sh now.` },
    { prompt: '/serve soup' },
    /^missing-plugin-file.*bin\/plate\.sh/,
  ],
  ['a sibling that is not installed', 'Use the `shop` skill.', skill('shop'), {}, /^missing-sibling.*`siblings`/],
  ['a path to no skill', 'Read `../shpo/SKILL.md` first.', skill('shop'), {}, /^missing-sibling.*shpo/],
])('validate names %s', async ([, body, files, more, said]) => {
  expect(await warnings(body, files, more)).toEqual([expect.stringMatching(said)]);
});

test("validate names the cases that lack a server which another case's mock gives", async () => {
  const cases = suite(
    { ...JOB, ...mocking('pantry') },
    { ...JOB, id: 'bare' },
    { ...JOB, id: 'quiet', should_trigger: false },
    { ...JOB, id: 'held-out', requires: { servers: ['pantry'] } },
  );
  const { problems } = await validate({ root: folder(skill('menu', cases, 'Call mcp__pantry__stock.')) });
  expect(problems.filter(({ code }) => code === 'missing-server').map(({ message }) => message)).toEqual([
    'menu uses the MCP server pantry, which the trials of bare will not have.',
  ]);
});

test.for<[string, string, object, object]>([
  ["the plugin's own server", STOCK, plugin(LOCAL), {}],
  ['a passed variable', STOCK, { ...plugin(KEYED), 'skill-evals.yaml': 'pass-env: [PANTRY_KEY]' }, {}],
  ['a variable that hooks may set', STOCK, { ...plugin(KEYED), 'skills/menu/evals/hooks.mjs': 'export {};' }, {}],
  ['a mocked server', STOCK, plugin(KEYED), mocking('pantry')],
  ['a server that the skill does not use', 'Cook.', plugin(KEYED), {}],
  ['a mock of another server with a like name', 'Call mcp__pastry__stock.', plugin(LOCAL), mocking('pastry')],
  ['a command that no case calls', 'Cook.', { ...plugin(), 'commands/serve.md': 'Call mcp__oven__heat.' }, {}],
  ['a listed sibling', 'Use the `shop` skill.', skill('shop'), { siblings: ['shop'] }],
  ['a path to a skill', 'Read `../shop/SKILL.md` first.', skill('shop'), {}],
])('validate says nothing of %s', async ([, body, files, more]) => {
  expect(await warnings(body, files, more)).toEqual([]);
});

const HOOK = { hooks: { SessionStart: [{ hooks: [{ type: 'command', command: `node ${ROOT}/lib/weigh.js` }] }] } };
const WEIGH = "import { grams } from '@shop/scales/metric';";

test.for<[string, string, object]>([
  ['a script that the skill names', `Run ${ROOT}/lib/weigh.js now.`, { 'lib/weigh.js': WEIGH }],
  ["the skill's own script", 'Run weigh.js.', { 'skills/menu/weigh.js': "require('@shop/scales')" }],
  ['a script with no ending', `Run ${ROOT}/lib/weigh now.`, { 'lib/weigh': `#!/usr/bin/env node\n${WEIGH}` }],
  ['a hook', 'Cook.', { 'lib/weigh.js': WEIGH, 'hooks/hooks.json': HOOK }],
])('validate names the npm package of %s until git has it', async ([, body, files]) => {
  const root = repository({
    ...skill('menu', suite(JOB), body),
    ...plugin(),
    ...files,
    '.gitignore': 'node_modules\n',
    'package.json': { dependencies: { '@shop/scales': '1', unused: '1' } },
    'node_modules/@shop/scales/index.js': '',
  });
  const missing = async () => (await validate({ root })).problems.filter(({ code }) => code === 'missing-plugin-file');
  expect(await missing()).toMatchObject([{ message: expect.stringContaining('import node_modules/@shop/scales,') }]);
  git(root, 'add', '-f', 'node_modules');
  expect(await missing()).toEqual([]);
});

const SCALES = { dependencies: { '@shop/scales': '1' } };
const locked = (more = {}) => ({ 'package-lock.json': { lockfileVersion: 3, ...more } });
const listing = (keys: object) => ({ ...locked(), 'package.json': { ...SCALES, ...keys } });

test.for<[string | undefined, object]>([
  [undefined, locked()],
  [undefined, { 'npm-shrinkwrap.json': { lockfileVersion: 2 } }],
  [undefined, { ...listing({ overrides: { a: '1' } }), 'bun.lock': '{,}' }],
  [undefined, listing({ devDependencies: { a: 'npm:@shop/b@1', b: '~1.2', c: '>=1 <2' } })],
  ['it has no package-lock.json or bun.lock', { 'yarn.lock': '' }],
  ['its lockfile is from before npm 7', locked({ lockfileVersion: 1 })],
  ['its package.json has `overrides`', listing({ overrides: { a: '1' } })],
  ['a is not from a registry', listing({ devDependencies: { a: 'shop/a#v1' } })],
  ['a is not from a registry', listing({ devDependencies: { a: '../a' } })],
  ['node_modules/a is not from a registry', locked({ packages: { 'node_modules/a': { resolved: 'packages/a' } } })],
  ['the network is off', { ...locked(), 'skill-evals.yaml': 'network: none\n' }],
])('validate gives the reason that npm packages are not installed: %s', async ([why, files]) => {
  const all = { ...plugin(), 'lib/weigh.js': WEIGH, 'package.json': SCALES, ...files };
  const expected = why ? [expect.stringContaining(`since ${why}.`)] : [];
  expect(await warnings(`Run ${ROOT}/lib/weigh.js now.`, all)).toEqual(expected);
});

test('a path into the npm packages is missing only where they are not installed', async () => {
  const [body, files] = [`Run ${ROOT}/node_modules/.bin/weigh now.`, { ...plugin(), 'package.json': SCALES }];
  expect(await warnings(body, files)).toEqual([expect.stringContaining('node_modules/.bin/weigh')]);
  expect(await warnings(body, { ...files, ...locked() })).toEqual([]);
});

test('a required setting is named where a skill or a hook uses it, until its variable is passed', async () => {
  const userConfig = { team: { required: true }, region: { required: true, default: 'eu' }, other: { required: true } };
  const files = { '.claude-plugin/plugin.json': { name: 'kitchen', userConfig } };
  const body = `Cook for ${variable('user_config.team')} in ${variable('user_config.region')}.`;
  const hooks = { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'echo $CLAUDE_PLUGIN_OPTION_TEAM' }] }] } };
  const named = [expect.stringMatching(/requires the setting team.*CLAUDE_PLUGIN_OPTION_TEAM.*`pass-env`/)];
  expect(await warnings(body, files)).toEqual(named);
  expect(await warnings('Cook.', { ...files, 'hooks/hooks.json': hooks })).toEqual(named);
  expect(await warnings(body, { ...files, 'skill-evals.yaml': 'pass-env: [CLAUDE_PLUGIN_OPTION_TEAM]' })).toEqual([]);
});

test.each([
  ['stock', 1],
  ['pantry:stock', 1],
  ['mcp__pantry__stock', 0],
  ['search', 0],
])('a check that %s is not called gets %i warnings that it cannot fail', async (tool, count) => {
  const mocks = { mcp: { pantry: { stock: 'Leeks', search: 'Leeks' } } };
  const found = await warnings('Cook.', {}, { mocks, assertions: [{ tool, not: true }] });
  expect(found).toEqual(Array(count).fill(expect.stringMatching(/cannot fail.*Did you mean mcp__pantry__stock/)));
});

test("a sibling is known by its frontmatter's name", async () => {
  const files = { 'skills/style/SKILL.md': '---\nname: house-style\ndescription: Styles.\n---\nStyle.\n' };
  const body = 'Use the `house-style` skill.';
  expect(await warnings(body, files)).toEqual([expect.stringMatching(/^missing-sibling.*house-style/)]);
  expect(await warnings(body, files, { siblings: ['house-style'] })).toEqual([]);
});

test.each(['plugin', 'alone'])(
  '`siblings` may list a command, and no unknown name, with `install: %s`',
  async (how) => {
    const files = { ...plugin(), 'commands/serve.md': 'Serve.', 'skill-evals.yaml': `install: ${how}` };
    expect(await warnings('Cook.', files, { siblings: ['serve'] })).toEqual([]);
    expect(await warnings('Cook.', files, { siblings: ['sevre'] })).toEqual([
      expect.stringMatching(/^missing-sibling/),
    ]);
  },
);
