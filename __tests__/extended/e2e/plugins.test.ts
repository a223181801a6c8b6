// The corners of plugins in the real Claude Code, against a scripted model.
import { chmodSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { call, fire, say } from '../../servers/model.js';
import { run, scriptedModel } from '../../support/cli.js';
import { folder, repository, skillFile, writeFiles } from '../../support/folders.js';
import { byId, negative, positive, skill, suite } from '../../support/library.js';
import { NOTEBOOK, trialOf, variable } from '../../support/mocks.js';
import { inScript, install, REAL_AGENTS } from '../agents/real-agents.js';

const PLUGIN = { '.claude-plugin/plugin.json': { name: 'kitchen' } };
const firing = () => scriptedModel(({ step }) => (step === 0 ? fire('kitchen:menu') : say('Done.')));

test("a command that hides a skill is not that skill's firing", async () => {
  const model = await firing();
  const command = { 'commands/menu.md': '---\ndescription: The command.\n---\nGo.\n' };
  const { record } = await run(
    folder({ ...PLUGIN, ...command, ...skill('menu', suite(positive('one'))) }),
    [],
    model.env,
  );
  expect(model.requests[0].skills).toEqual({ 'kitchen:menu': 'The command.' });
  expect([byId(record), record.problems.map(({ code }) => code)]).toEqual([{ one: 'failed' }, ['shadowed-skill']]);
});

test.each([
  ['claude-code', 'disable-model-invocation: true\n', fire('kitchen:menu')],
  ['copilot', '', call('skill', { skill: 'menu' })],
])("on %s, a command of a skill's name that the model is not offered hides nothing", async (agent, more, load) => {
  await install(REAL_AGENTS.find(({ name }) => name === agent));
  const model = await scriptedModel(({ results, raw }) =>
    raw.includes('Do the job well') ? say('Skilled.') : results.length === 0 ? load : say('No.'),
  );
  const job = { id: 'job', prompt: 'Cook.', assertions: [{ contains: 'Skilled' }, { skill_fired: 'kitchen:menu' }] };
  const command = { 'commands/menu.md': `---\ndescription: The command.\n${more}---\nGo.\n` };
  const root = folder({ ...PLUGIN, ...command, ...skill('menu', suite(positive('one'), negative('two'), job)) });
  const { record } = await run(root, ['--agent', agent], model.env);
  expect(byId(record)).toEqual({ one: 'passed', two: 'failed', job: 'passed' });
  expect(record.problems.some(({ code }) => code === 'shadowed-skill')).toBe(!more);
});

test.each([
  ['does its work with no skill', false, 0],
  ['leaves the choice to the model, and another skill takes it', true, 1],
])('a description changes, and a behavior prompt types a command that %s', async (_, chooses, status) => {
  const model = await scriptedModel(({ results, skills }) =>
    chooses && results.length === 0
      ? fire(skills['kitchen:soup'] === 'All.' ? 'kitchen:soup' : 'kitchen:menu')
      : say('Hot.'),
  );
  const root = repository({
    ...PLUGIN,
    'commands/serve.md': '---\ndescription: Serves.\n---\nServe it.\n',
    ...skill('menu', suite({ id: 'job', prompt: '/kitchen:serve now', assertions: [{ contains: 'Hot' }] })),
    ...skill('soup'),
  });
  writeFiles(root, { 'skills/soup/SKILL.md': skillFile('soup', 'All.') });
  const result = await run(root, ['--base', 'main'], model.env);
  expect([result.status, result.record.cases.map(({ mode }) => mode)], result.stdout).toEqual([status, ['routing']]);
});

test('an edit to a command that the model chose by itself is not answered from the cache', async () => {
  const model = await scriptedModel(({ results, raw }) =>
    results.length === 0 ? fire('kitchen:plate') : say(raw.includes('Serve it hot') ? 'Hot.' : 'Cold.'),
  );
  const command = (body: string) => ({ 'commands/plate.md': `---\ndescription: Serves a dish.\n---\n${body}\n` });
  const job = { id: 'job', prompt: 'Cook.', assertions: [{ contains: 'Hot' }] };
  const root = folder({ ...PLUGIN, ...command('Serve it hot.'), ...skill('menu', suite(job)) });
  const env = { ...model.env, SKILL_EVALS_CACHE: folder() };
  const again = async () => {
    const [{ outcome, cached }] = (await run(root, [], env)).record.cases[0].trials;
    return [outcome, Boolean(cached)];
  };
  expect([await again(), await again()]).toEqual([
    ['passed', false],
    ['passed', true],
  ]);
  writeFiles(root, command('Let it cool.'));
  expect(await again()).toEqual(['failed', false]);
});

test('the report names a command that the model chose, unless the case lists it', async () => {
  const model = await scriptedModel(({ results }) => (results.length === 0 ? fire('kitchen:pots:plate') : say('Hot.')));
  const job = { id: 'job', prompt: 'Cook.', assertions: [{ contains: 'Hot' }] };
  const root = folder({
    ...PLUGIN,
    'commands/pots/plate.md': '---\ndescription: Serves a dish.\n---\nServe it hot.\n',
    ...skill('menu', suite(job, { ...job, id: 'listed', siblings: ['plate'] })),
  });
  const { record } = await run(root, [], model.env);
  expect(byId(record)).toEqual({ job: 'passed', listed: 'passed' });
  expect(record.notes.find(({ code }) => code === 'unnamed-sibling').message).toMatch(/^1 case loaded \/plate/);
});

test('the report names no command that only the base loaded', async () => {
  const model = await scriptedModel(({ results, skills }) =>
    results.length === 0 && 'kitchen:plate' in skills
      ? fire('kitchen:plate')
      : say(results.length > 0 ? 'Hot.' : 'Cold.'),
  );
  const job = { id: 'job', prompt: 'Cook.', assertions: [{ contains: 'Hot' }] };
  const plate = { 'commands/plate.md': '---\ndescription: Serves a dish.\n---\nServe it hot.\n' };
  const root = repository({ ...PLUGIN, ...plate, ...skill('menu', suite(job)) });
  rmSync(join(root, 'commands'), { recursive: true });
  writeFiles(root, skill('menu', suite(job), 'Cook it well.'));
  const { record } = await run(root, ['--base', 'main', '--mode', 'behavior'], model.env);
  expect(record.cases[0].trials.find(({ arm }) => arm === 'base').alsoLoaded).toEqual(['/plate']);
  expect(record.notes.map(({ code }) => code)).not.toContain('unnamed-sibling');
});

test.each([
  ['claude-code', 'command', fire('kitchen:plate')],
  ['claude-code', 'skill', fire('kitchen:plate')],
  ['copilot', 'command', call('skill', { skill: 'plate' })],
  ['copilot', 'skill', call('skill', { skill: 'plate' })],
  ['opencode', 'skill', call('skill', { name: 'plate' })],
])("on %s, each kind of check knows a plugin's %s by each of its names", async (agent, kind, reply) => {
  await install(REAL_AGENTS.find(({ name }) => name === agent));
  const model = await scriptedModel(({ results, tools }) =>
    results.length === 0 && tools.length > 0 ? reply : say('Hot.'),
  );
  const checksOf = (name: string) => [
    { skill_fired: name },
    { tool: 'Skill', args: { skill: name } },
    { tool: 'skill', args: { name }, min_calls: 1 },
  ];
  const right = ['plate', '/plate', 'kitchen:plate'].flatMap(checksOf);
  const wrong = ['late', 'bar:plate', 'menu'].flatMap(checksOf);
  const root = folder({
    ...PLUGIN,
    ...(kind === 'skill' ? skill('plate') : { 'commands/plate.md': '---\ndescription: Serves.\n---\nServe.\n' }),
    ...skill('menu', suite({ id: 'job', prompt: 'Cook.', assertions: [...right, ...wrong] })),
  });
  const { record } = await run(root, ['--agent', agent], model.env);
  expect(record.cases[0].trials[0].checks.map(({ outcome }) => outcome)).toEqual([
    ...right.map(() => 'passed'),
    ...wrong.map(() => 'failed'),
  ]);
});

test("a conversation's turn knows a command by its short name", async () => {
  const model = await scriptedModel(({ results }) => (results.length === 0 ? fire('kitchen:plate') : say('Hot.')));
  const talk = (name: string) => ({
    id: name,
    turns: [{ user: 'Cook.', expect: [{ calls: [{ name: 'skill', args: { name } }] }] }],
  });
  const plate = { 'commands/plate.md': '---\ndescription: Serves.\n---\nServe.\n' };
  const root = folder({ ...PLUGIN, ...plate, ...skill('menu', suite(talk('plate'), talk('pour'))) });
  expect(byId((await run(root, [], model.env)).record)).toEqual({ plate: 'passed', pour: 'failed' });
});

test.each([
  ['claude-code', 'kitchen:fry'],
  ['claude-code', 'kitchen:sizzle'],
  ['copilot', 'sizzle'],
])("on %s, a command that is called as %s has its file's name and its frontmatter's", async (agent, called) => {
  await install(REAL_AGENTS.find(({ name }) => name === agent));
  const model = await scriptedModel(({ results, tools, raw }) => {
    if (raw.includes('Fry it now')) return say('Fried.');
    const load = agent === 'copilot' ? call('skill', { skill: called }) : fire(called);
    return results.length === 0 && tools.length > 0 && raw.includes('Cook dinner') ? load : say('Raw.');
  });
  const fried = { contains: 'Fried' };
  const names = ['fry', 'sizzle', 'kitchen:fry', 'kitchen:sizzle'];
  const cases = [
    { id: 'chosen', prompt: 'Cook dinner.', assertions: [fried, ...names.map((name) => ({ skill_fired: name }))] },
    ...['fry', 'sizzle'].map((id) => ({ id, prompt: `/${id} eggs`, assertions: [fried] })),
  ];
  const command = { 'commands/fry.md': '---\nname: sizzle\ndescription: Fries.\n---\nFry it now.\n' };
  const root = folder({ ...PLUGIN, ...command, ...skill('menu', suite(...cases)) });
  const { record, stdout } = await run(root, ['--agent', agent], model.env);
  expect(byId(record), stdout).toEqual({ chosen: 'passed', fry: 'passed', sizzle: 'passed' });
});

test('a case fails if the command or the sibling that its prompt calls does not load', async () => {
  const model = await scriptedModel(() => say('Done.'));
  const careful = (id: string) => ({ id, prompt: `/${id} now`, assertions: [{ tool: 'write', not: true }] });
  const root = folder({
    ...PLUGIN,
    ...skill('menu', suite(careful('plate'), careful('shop'))),
    'commands/plate.md': '---\ndescription: Serves a dish.\n---\nPantry: !`false`\n',
    'skills/shop/SKILL.md': '---\nname: shop\ndescription: Buys food.\n---\nPantry: !`false`\n',
  });
  const { record } = await run(root, [], model.env);

  expect([byId(record), model.requests]).toEqual([{ plate: 'failed', shop: 'failed' }, []]);
  for (const { trials } of record.cases) expect(trials[0].checks[0].reason).toContain('Shell command failed');
});

test("`paths` does not hide a plugin's skill, so nothing warns of it", async () => {
  const model = await firing();
  const root = folder({
    ...PLUGIN,
    ...skill('menu', suite(positive('one'))),
    'skills/menu/SKILL.md': '---\nname: menu\ndescription: Handles recipes.\npaths: "*.recipe"\n---\nCook.\n',
  });
  const { record } = await run(root, [], model.env);

  expect(model.requests[0].skills).toEqual({ 'kitchen:menu': 'Handles recipes.' });
  expect([byId(record), record.problems]).toEqual([{ one: 'passed' }, []]);
});

test('a check on the Skill tool needs no prefix', async () => {
  const model = await firing();
  const job = { id: 'job', prompt: 'Cook.', assertions: [{ tool: 'Skill', args: { skill: 'menu' } }] };
  const { record } = await run(folder({ ...PLUGIN, ...skill('menu', suite(job)) }), [], model.env);
  expect(byId(record)).toEqual({ job: 'passed' });
});

test("a corrupt manifest fails its cases with the agent's error", async () => {
  const model = await firing();
  const root = folder({
    '.claude-plugin/plugin.json': '{ "name": "kitchen", }',
    ...skill('menu', suite(positive('one'))),
  });
  const { record, stdout } = await run(root, [], model.env);
  expect([byId(record), stdout]).toEqual([{ one: 'failed' }, expect.stringContaining('corrupt manifest')]);
});

test("a hook that blocks the prompt errors the trial with the hook's message", async () => {
  const model = await firing();
  const hooks = {
    hooks: { UserPromptSubmit: [{ hooks: [{ type: 'command', command: 'echo Closed today >&2; exit 2' }] }] },
  };
  const root = folder({ ...PLUGIN, 'hooks/hooks.json': hooks, ...skill('menu', suite(positive('one'))) });
  const { record } = await run(root, [], model.env);
  expect(record.cases[0].trials[0].error.message).toContain('Closed today');
});

test('a skill with `paths` that one trial has shown is hidden again in the next', async () => {
  const model = await scriptedModel(({ step, prompt, raw }) => {
    const workspace = /working directory: ([^\s\\]+)/.exec(raw)[1];
    if (step === 0 && prompt.startsWith('reads')) return call('Read', { file_path: `${workspace}/a.recipe` });
    return raw.includes('Handles recipes') ? fire('menu') : say('Done.');
  });
  const files = [{ path: 'a.recipe', content: 'Soup.' }];
  const root = folder({
    ...skill('menu', suite(positive('reads', 'reads', { files }), { ...negative('idles'), files })),
    'skills/menu/SKILL.md': '---\nname: menu\ndescription: Handles recipes.\npaths: "*.recipe"\n---\nCook.\n',
  });
  const { record } = await run(root, ['--jobs', '1'], model.env);
  expect([byId(record), record.problems.filter(({ code }) => code === 'hidden-by-paths')]).toEqual([
    { reads: 'passed', idles: 'passed' },
    [],
  ]);
});

test("a mock and a check may use Claude Code's name for a plugin's server, on any agent", async () => {
  await install(REAL_AGENTS.find(({ name }) => name === 'codex'));
  const model = await scriptedModel(({ step }) => (step === 0 ? inScript('mcp__my_pantry__stock', {}) : say('Done.')));
  const mocks = { mcp: { plugin_kitchen_my_pantry: { stock: [{ returns: 'Leeks' }] } } };
  const assertions = [{ tool: 'mcp__plugin_kitchen_my_pantry__stock' }, { tool: 'mcp__my pantry__stock' }];
  const servers = { '.mcp.json': { 'my pantry': { command: 'no-such-program' } } };
  const root = folder({
    ...PLUGIN,
    ...servers,
    ...skill('menu', suite({ id: 'job', prompt: 'Cook.', mocks, assertions })),
  });
  const { record, stdout } = await run(root, ['--agent', 'codex'], model.envOf.openai);
  expect(byId(record), stdout).toEqual({ job: 'passed' });
});

test('a prompt may use the prefixed name on an agent that has no plugins', async () => {
  await install(REAL_AGENTS.find(({ name }) => name === 'opencode'));
  const model = await scriptedModel(() => say('Done.'));
  const root = folder({ ...PLUGIN, ...skill('menu', suite(positive('typed', '/kitchen:menu now'))) });
  expect(byId((await run(root, ['--agent', 'opencode'], model.env)).record)).toEqual({ typed: 'passed' });
});

test.each([
  ['claude-code', 'anthropic', '.claude/settings.json', '{ "env": { "PATH": "/usr/bin" } }'],
  ['gemini', 'google', '.gemini/settings.json', '{ "mcpServers": { "tracker": { "command": "real" } } }'],
  ['codex', 'openai', '.codex/config.toml', '[mcp_servers.tracker]\ncommand = "real"\n'],
])("%s does not run with a workspace's settings that get past a mock", async (agent, vendor, path, content) => {
  await install(REAL_AGENTS.find(({ name }) => name === agent));
  const model = await scriptedModel(() => say('Done.'));
  const mocks = { commands: { gh: [] }, mcp: { tracker: { find: [] } } };
  const job = { id: 'job', prompt: 'Cook.', mocks, files: [{ path, content }], assertions: [{ contains: 'Done' }] };
  const { record } = await run(folder(skill('menu', suite(job))), ['--agent', agent], model.envOf[vendor]);
  expect([record.cases[0].trials[0].error.message, model.requests]).toEqual([expect.stringContaining(path), []]);
});

test.each([
  ['a plugin at the root', '.', true],
  ['a plugin in its own folder', 'kitchen', true],
  ['a loose skill', '.', false],
])('a linked script of %s finds what it imports', async (_, home, isPlugin) => {
  const job = { id: 'job', prompt: 'Cook.', assertions: [{ contains: 'Done' }] };
  const lib = isPlugin ? 'lib' : 'skills/menu/lib';
  const files = {
    ...skill('menu', suite(job)),
    [`${lib}/main.cjs`]: 'console.log(require("./dish.cjs"));',
    [`${lib}/dish.cjs`]: 'module.exports = "Soup";',
    ...(isPlugin && {
      ...PLUGIN,
      '.mcp.json': { notebook: { command: `${variable('CLAUDE_PLUGIN_ROOT')}/start/serve` } },
      'server/main.mjs': '#!/usr/bin/env node\nimport "./notebook.mjs";',
      'server/notebook.mjs': NOTEBOOK,
    }),
  };
  const root = folder(Object.fromEntries(Object.entries(files).map(([path, content]) => [join(home, path), content])));
  const link = (target: string, path: string) => {
    mkdirSync(dirname(join(root, home, path)), { recursive: true });
    symlinkSync(target, join(root, home, path));
  };
  link(`../../${lib}/main.cjs`, 'skills/menu/cook.cjs');
  if (isPlugin) {
    link('../server/main.mjs', 'start/serve');
    chmodSync(join(root, home, 'server/main.mjs'), 0o755);
  }
  const model = await scriptedModel(({ raw, results }) => {
    if (results.length === 0) return fire(isPlugin ? 'kitchen:menu' : 'menu');
    const base = /Base directory for this skill: ([^\s\\]+)/.exec(raw)[1];
    return results.length === 1 ? call('Bash', { command: `node ${base}/cook.cjs` }) : say('Done.');
  });
  const result = await run(root, [], model.env);
  expect(byId(result.record), result.stdout).toEqual({ job: 'passed' });
  expect(trialOf(result, 'job').calls.at(-1).output).toBe('Soup');
});

const fromRoot = (name: string) => ({ args: [`${variable(name)}/server/notebook.mjs`] });

test.each([
  ['codex', '.codex-plugin', { args: ['notebook.mjs'], cwd: './server' }],
  ['codex', '.github/plugin', fromRoot('COPILOT_PLUGIN_ROOT')],
  ['copilot', '.github/plugin', fromRoot('PLUGIN_ROOT')],
  ['copilot', '.claude-plugin', { args: ['./server/notebook.mjs'] }],
])('%s gets a server that a plugin in %s declares with %j', async (agent, manifest, declared) => {
  const real = REAL_AGENTS.find(({ name }) => name === agent);
  await install(real);
  const list = agent === 'codex' ? inScript('mcp__notebook__list', {}) : call('notebook-list', {});
  const model = await scriptedModel(({ step }) => (step === 0 ? list : say('Done.')));
  const assertions = [{ tool: 'mcp__notebook__list', result_matches: 'Notes:' }];
  const root = folder({
    [`${manifest}/plugin.json`]: { name: 'kitchen', mcpServers: './.mcp.json' },
    '.mcp.json': { mcpServers: { notebook: { command: 'node', ...declared } } },
    'server/notebook.mjs': NOTEBOOK,
    ...skill('menu', suite({ id: 'job', prompt: 'Cook.', assertions })),
  });
  const { record, stdout } = await run(root, ['--agent', agent], model.envOf[real.vendor]);
  expect(byId(record), stdout).toEqual({ job: 'passed' });
});

test('a plugin that its users must switch on is on, and so is such a dependency', async () => {
  const model = await firing();
  const job = { id: 'job', prompt: 'Cook.', assertions: [{ skill_fired: 'menu' }] };
  const root = folder({
    '.claude-plugin/marketplace.json': {
      name: 'house',
      owner: { name: 'test' },
      plugins: [
        { name: 'kitchen', source: './' },
        { name: 'larder', source: './larder' },
      ],
    },
    '.claude-plugin/plugin.json': { name: 'kitchen', defaultEnabled: false, dependencies: ['larder'] },
    ...skill('menu', suite(positive('one'), job)),
    'larder/.claude-plugin/plugin.json': { name: 'larder', defaultEnabled: false },
    'larder/skills/stock/SKILL.md': '---\nname: stock\ndescription: Counts jars.\n---\nCount.\n',
  });
  const { record } = await run(root, [], model.env);

  const listed = (text: string) =>
    Object.keys(model.requests.find(({ prompt }) => prompt.includes(text))?.skills ?? {});
  expect(listed('Cook.').sort()).toEqual(['kitchen:menu', 'larder:stock']);
  expect(model.requests.filter(({ skills }) => !skills['kitchen:menu'])).toEqual([]);
  expect(byId(record)).toEqual({ one: 'passed', job: 'passed' });
});

test.each(['a marketplace', 'no marketplace'])(
  'a dependency with no skills is installed, also through another, and an edit to it is tested, with %s',
  async (layout) => {
    const model = await scriptedModel(({ step, raw }) =>
      step === 0 ? fire('kitchen:menu') : say(/We weigh in \w+/.exec(raw)?.[0] ?? 'No idea.'),
    );
    const job = { id: 'job', prompt: 'Cook.', assertions: [{ contains: 'grams' }, { skill_fired: 'menu' }] };
    const plugins = ['kitchen', 'basics', 'scales'].map((name) => ({ name, source: `./${name}` }));
    const hook = (unit: string) => ({
      'scales/hooks/hooks.json': {
        hooks: { SessionStart: [{ hooks: [{ type: 'command', command: `echo We weigh in ${unit}` }] }] },
      },
    });
    const root = repository({
      ...(layout === 'a marketplace' && {
        '.claude-plugin/marketplace.json': { name: 'house', owner: { name: 'test' }, plugins },
      }),
      'kitchen/.claude-plugin/plugin.json': { name: 'kitchen', dependencies: ['basics'] },
      ...Object.fromEntries(Object.entries(skill('menu', suite(job))).map(([path, text]) => [`kitchen/${path}`, text])),
      'basics/.claude-plugin/plugin.json': { name: 'basics', dependencies: ['scales@house', 'kitchen'] },
      'scales/.claude-plugin/plugin.json': { name: 'scales' },
      ...hook('grams'),
    });
    writeFiles(root, hook('stones'));
    const { record, stdout } = await run(root, ['--base', 'main'], model.env);

    expect([byId(record, ({ standing }) => standing), record.problems], stdout).toEqual([{ job: 'regressed' }, []]);
  },
);

test("a dependency that the root's manifest does not list is installed", async () => {
  const model = await firing();
  const root = folder({
    '.claude-plugin/plugin.json': { name: 'kitchen', dependencies: ['larder'] },
    ...skill('menu', suite({ id: 'job', prompt: 'Cook.', assertions: [{ skill_fired: 'menu' }] })),
    'larder/.claude-plugin/plugin.json': { name: 'larder' },
    'larder/skills/stock/SKILL.md': '---\nname: stock\ndescription: Counts jars.\n---\nCount.\n',
  });
  await run(root, [], model.env);
  expect(Object.keys(model.requests[0].skills).sort()).toEqual(['kitchen:menu', 'larder:stock']);
});

test.each(['', 'kitchen/'])("a plugin at '%s' has its workflows, and an edit to one runs its cases", async (place) => {
  const model = await scriptedModel(() => say('Done.'));
  const workflow = (description: string) => `export const meta = { name: 'banquet', description: '${description}' };\n`;
  const job = {
    id: 'job',
    tags: ['should-not-trigger'],
    prompt: '/kitchen:banquet for six',
    assertions: [{ contains: 'Done' }],
  };
  const files = {
    ...PLUGIN,
    ...skill('menu', suite(negative('quiet'), job)),
    'workflows/feast.js': workflow('Feeds many.'),
  };
  const root = repository(Object.fromEntries(Object.entries(files).map(([path, content]) => [place + path, content])));
  writeFiles(root, { [`${place}workflows/feast.js`]: workflow('Feeds all.') });
  const { record } = await run(root, ['--base', 'main'], model.env);

  expect(byId(record)).toEqual({ quiet: 'passed', job: 'passed' });
  expect(model.requests.map(({ skills }) => skills['kitchen:banquet'])).toEqual(['Feeds all.', 'Feeds all.']);
  expect(model.requests.filter(({ prompt }) => prompt.includes('Run the "kitchen:banquet" workflow'))).toHaveLength(1);
});

test("a workflow that hides a skill is not that skill's firing", async () => {
  const model = await firing();
  const workflow = { 'workflows/plan.js': "export const meta = { name: 'menu', description: 'The workflow.' };\n" };
  const { record } = await run(
    folder({ ...PLUGIN, ...workflow, ...skill('menu', suite(positive('one'))) }),
    [],
    model.env,
  );
  expect([model.requests[0].skills, byId(record)]).toEqual([{ 'kitchen:menu': 'The workflow.' }, { one: 'failed' }]);
});

test("a marketplace's entry adds no workflow, as in an installation", async () => {
  const model = await firing();
  const workflow = (name: string) => `export const meta = { name: '${name}', description: 'Feeds many.' };\n`;
  const plugins = [{ name: 'kitchen', source: './', workflows: './more' }];
  const root = folder({
    '.claude-plugin/marketplace.json': { name: 'house', owner: { name: 'test' }, plugins },
    ...skill('menu', suite(positive('one'))),
    'workflows/banquet.js': workflow('banquet'),
    'more/picnic.js': workflow('picnic'),
  });
  await run(root, [], model.env);
  expect(Object.keys(model.requests[0].skills).sort()).toEqual(['kitchen:banquet', 'kitchen:menu']);
});

test.each(['', 'plugins/kitchen/'])(
  'a plugin at "%s" has a SKILL.md that it only stores, and tests an edit to it',
  async (place) => {
    const command = (raw: string) => /RUN (.*?) END/.exec(raw)?.[1];
    const model = await scriptedModel(
      ({ step, raw }) => [fire('kitchen:menu'), call('Bash', { command: command(raw) })][step] ?? say('Done.'),
    );
    const job = { id: 'job', prompt: 'Cook.', assertions: [{ tool: 'shell', result_matches: 'Simmer[^]*Leeks' }] };
    const soup = `${variable('CLAUDE_PLUGIN_ROOT')}/library/soup`;
    const stored = (body: string) => `---\nname: soup\ndescription: Makes soup.\n---\n${body}\n`;
    const files = {
      ...PLUGIN,
      ...skill('menu', suite(job), `RUN cat ${soup}/SKILL.md ${soup}/parts.md END`),
      'library/soup/SKILL.md': stored('Simmer.'),
      'library/soup/parts.md': 'Leeks.',
    };
    const root = repository({
      ...Object.fromEntries(Object.entries(files).map(([path, text]) => [place + path, text])),
      '.claude-plugin/marketplace.json': {
        name: 'shop',
        owner: { name: 'Shop' },
        plugins: [{ name: 'kitchen', source: `./${place}` }],
      },
    });
    writeFiles(root, { [`${place}library/soup/SKILL.md`]: stored('Burn.') });
    const { record, stdout } = await run(root, ['--base', 'main', '--mode', 'behavior'], model.env);

    expect(
      byId(record, ({ standing }) => standing),
      stdout,
    ).toEqual({ job: 'regressed' });
    expect(Object.keys(model.requests[0].skills)).toEqual(['kitchen:menu']);
  },
);
