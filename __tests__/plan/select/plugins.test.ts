// What a change to a plugin selects, and what a trial of its skills is given.
import { describe, expect, test } from 'vitest';
import { validate } from '../../../src/index.js';
import { mergeSettings } from '../../../src/options/load.js';
import { trialInputs } from '../../../src/plan/inputs/trial-inputs.js';
import { selectsNothing } from '../../../src/plan/select/precheck.js';
import { unloadedPlugins } from '../../../src/plan/unloaded-plugins.js';
import { layOut } from '../../../src/run/staging/layout.js';
import { expand } from '../../../src/tools/declaration.js';
import { type Files, folder, repository, skillFile } from '../../support/folders.js';
import { caseOf, evals, fires, idsOf, job, moved, noteOf, selectAll, selectChange } from './projects.js';

const ROOT = ['$', '{CLAUDE_PLUGIN_ROOT}'].join('');
const MANIFEST = '.claude-plugin/plugin.json';
const skill = (name: string, body: string, more = {}) => ({
  [`skills/${name}/SKILL.md`]: skillFile(name, `Handles ${name}.`, body),
  [`skills/${name}/evals/evals.json`]: evals(
    fires(`${name}-fires`, name),
    job(name, 'Do it', { should_trigger: true, ...more }),
  ),
});
const KITCHEN: Files = {
  [MANIFEST]: { name: 'kitchen', version: '1.0.0', author: { name: 'Kitchen' } },
  'README.md': 'A plugin.',
  'hooks/hooks.json': {
    hooks: { Stop: [{ hooks: [{ type: 'command', command: `python3 "${ROOT}/hooks/on stop.py"` }] }] },
  },
  'hooks/on stop.py':
    'import os, sys\nsys.path.insert(0, os.environ["CLAUDE_PLUGIN_ROOT"])\nfrom core.rules import load\n',
  'core/rules.py': 'load = 1\n',
  '.mcp.json': { pantry: { command: 'node', args: [`${ROOT}/server/main.mjs`] } },
  'server/main.mjs': "import './stock.mjs';\n",
  'server/stock.mjs': '',
  'agents/taster.md': '---\nname: taster\ndescription: Tastes.\n---\nTaste.\n',
  'commands/serve.md': '---\ndescription: Serves.\n---\nServe.\n',
  'scripts/print.sh': 'echo soup\n',
  'templates/list.md': 'A list.\n',
  ...skill('menu', `Run ${ROOT}/scripts/print.sh. Then use the \`shop\` skill.\n\n## See also\n\nThe \`wash\` skill.`),
  ...skill('shop', `Fill in ${ROOT}/templates/<kind>.md.`),
  ...skill('wash', 'Wash up.', { prompt: '/kitchen:serve and wash' }),
};
const ALL = ['menu', 'shop', 'wash'];
const under = (place: string, files: Files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [place + path, content]));
const manifest = (keys: object) => ({ [MANIFEST]: { ...(KITCHEN[MANIFEST] as object), ...keys } });
const CLAUDE = { name: 'a', skillsFolder: '.claude/skills', pluginManifests: [MANIFEST] } as never;
const LOOSE = { name: 'b', skillsFolder: '.agents/skills', takesServers: true } as never;

describe.each(['', 'tools/plugins/kitchen/'])('in a plugin at "%s", an edit to', (place) => {
  test.each<[string, Files, string[], boolean]>([
    ['its README', { 'README.md': 'More.' }, [], false],
    ['its version', manifest({ version: '1.0.1', keywords: ['food'] }), [], false],
    ['an author that Claude Code refuses', manifest({ author: 'Kitchen' }), ALL, true],
    ['its name', manifest({ name: 'galley' }), ALL, true],
    ['its hooks', { 'hooks/hooks.json': { hooks: {} } }, ALL, true],
    ['what a hook imports by a path made at run time', { 'core/rules.py': 'load = 2\n' }, ALL, true],
    ['what a server imports', { 'server/stock.mjs': '1' }, ALL, true],
    ["a subagent's body", { 'agents/taster.md': `${KITCHEN['agents/taster.md']}More.` }, ALL, false],
    [
      "a subagent's description",
      { 'agents/taster.md': '---\nname: taster\ndescription: All.\n---\nTaste.\n' },
      ALL,
      true,
    ],
    ['a script that one skill names', { 'scripts/print.sh': 'echo mud\n' }, ['menu'], false],
    ['that script, by deleting it', { 'scripts/print.sh': null }, ['menu'], false],
    ['a template of a skill that another calls', { 'templates/list.md': 'Less.' }, ['menu', 'shop'], false],
    ['a skill that another calls', { 'skills/shop/notes.md': 'Buy.' }, ['menu', 'shop'], false],
    ['a skill that is only further reading', { 'skills/wash/notes.md': 'Rinse.' }, ['wash'], false],
  ])('%s selects what it can affect', async (_, edit, behavior, routes) => {
    const [base, change] = [under(place, KITCHEN), under(place, edit)];
    const selected = idsOf(await selectChange(base, change));
    expect(selected.behavior).toEqual(behavior);
    expect(selected.routing).toHaveLength(routes ? 6 : 0);
    if (behavior.length === 0) return;
    const settings = mergeSettings({ root: repository(base) });
    expect(await selectsNothing({ files: Object.keys(change) }, settings)).toBe(false);
  });
});

test.each(['', 'p/'])('the body of a command at "%s" selects the cases that call it, in both modes', async (place) => {
  const edit = { 'commands/serve.md': `${KITCHEN['commands/serve.md']}More.` };
  const selection = await selectChange(under(place, KITCHEN), under(place, edit));
  expect(idsOf(selection)).toEqual({ routing: ['wash'], behavior: ['wash'] });
});

const SERVE = { 'commands/serve.md': `${KITCHEN['commands/serve.md']}More.` };
const RINSE = { 'skills/wash/notes.md': 'Rinse.' };
test.each<[string, object, Files, boolean]>([
  ['nothing', {}, SERVE, false],
  ['a command under `siblings`', { siblings: ['serve'] }, SERVE, true],
  ['the same as it is typed', { siblings: ['/kitchen:serve'] }, SERVE, true],
  ['a command in a check', { assertions: [{ tool: 'Skill', args: { skill: 'kitchen:serve' } }] }, SERVE, true],
  ['a skill in a check', { assertions: [{ skill_fired: 'kitchen:wash' }] }, RINSE, true],
  ['a command in a pattern', { assertions: [{ tool: 'skill', args_match: { skill: '\\bserve$' } }] }, SERVE, true],
  ['a tool in a pattern', { assertions: [{ tool_matches: '^Skill$', args: { skill: 'wash' } }] }, RINSE, true],
  ['a skill that must not fire', { assertions: [{ skill_fired: 'wash', not: true }] }, RINSE, true],
  ["a like word in another tool's arguments", { assertions: [{ tool: 'find', args: { name: 'wash' } }] }, RINSE, false],
])('an edit to what the model may choose selects a case that names it, given %s', async (_, more, edit, isSelected) => {
  const base = { ...KITCHEN, ...skill('shop', 'Buy.', more) };
  expect(idsOf(await selectChange(base, edit)).behavior.includes('shop')).toBe(isSelected);
  expect((await validate({ root: folder(base) })).problems.filter(({ code }) => code === 'missing-sibling')).toEqual(
    [],
  );
});

const IMPORT = "import 'scales/metric';\n";
test.each<[string, Files, string[], boolean]>([
  ['nothing', {}, [], false],
  ['a server', { 'server/stock.mjs': IMPORT }, ALL, true],
  ["a skill's own script", { 'skills/wash/rinse.mjs': IMPORT }, ['wash'], false],
  [
    'a script that a script starts',
    { 'scripts/print.sh': 'node "$DIR/bake/a.js"', 'bake/a.js': IMPORT },
    ['menu'],
    false,
  ],
  ['a shell script', { 'scripts/print.sh': '"$(dirname "$0")/../node_modules/.bin/weigh"' }, ['menu'], false],
  ["a skill's text", skill('wash', `Run ${ROOT}/node_modules/.bin/weigh now.`), ['wash'], false],
  ['a script with no ending', { 'bin/weigh': `#!/usr/bin/env node\n${IMPORT}` }, ALL, true],
  ['a large bundle', { 'server/stock.mjs': IMPORT + '// More.\n'.repeat(150_000) }, ALL, true],
  ['a require under another name', { 'skills/wash/rinse.mjs': "load('scales');" }, ['wash'], false],
  ['a path in parts', { 'skills/wash/rinse.mjs': "join(top, 'node_modules', '.bin', 'weigh');" }, ['wash'], false],
  ['npx in a script', { 'scripts/print.sh': 'cd "$(dirname "$0")" && npx --no weigh' }, ['menu'], false],
  ['an npm script', { 'scripts/print.sh': '#!/bin/sh\ncd "$(dirname "$0")"\nnpm start' }, ['menu'], false],
  ['code in a text', skill('wash', `cd to this skill and run node -e "require('scales')"`), ['wash'], false],
  ["a command in the user's project", skill('wash', 'Run `npx weigh`.'), [], false],
  ['a script that needs only Node', { 'skills/wash/rinse.mjs': "import 'node:fs'; skip('node_modules');" }, [], false],
])('a lockfile at the root selects the cases of what uses its packages: %s', async (_, files, behavior, routes) => {
  const lock = (version: string) => ({
    'package-lock.json': { packages: { 'node_modules/scales': { version, bin: { weigh: 'bin.js' } } } },
  });
  const base = { ...KITCHEN, ...files, 'package.json': { devDependencies: { scales: '1' } }, ...lock('1.0.0') };
  const selected = idsOf(await selectChange(base, lock('1.0.1')));
  expect([selected.behavior, selected.routing.length > 0]).toEqual([behavior, routes]);
  if (behavior.length === 0) return;
  const settings = mergeSettings({ root: repository(base) });
  expect(await selectsNothing({ files: ['package-lock.json'] }, settings)).toBe(false);
});

test.each(['package-lock.json', 'npm-shrinkwrap.json', 'bun.lock'])(
  '%s is not passed over where a plugin at the root has only skills',
  async (lockfile) => {
    const base = {
      ...manifest({}),
      ...skill('wash', 'Run rinse.mjs.'),
      'skills/wash/rinse.mjs': IMPORT,
      'package.json': { dependencies: { scales: '1' } },
      [lockfile]: { packages: {} },
    };
    const selected = idsOf(await selectChange(base, { [lockfile]: { packages: { 'node_modules/scales': {} } } }));
    expect(selected.behavior).toEqual(['wash']);
    expect(await selectsNothing({ files: [lockfile] }, mergeSettings({ root: repository(base) }))).toBe(false);
  },
);

test.each<[string, Files]>([
  ["a skill's own script", { ...skill('wash', 'Run rinse.mjs.'), 'skills/wash/rinse.mjs': IMPORT }],
  [
    'a script with no ending',
    { ...skill('wash', `Run ${ROOT}/lib/rinse now.`), 'lib/rinse': `#!/bin/node\n${IMPORT}` },
  ],
])('the packages that are committed at the root belong to the trials of %s', async (_, files) => {
  const file = 'node_modules/scales/metric.js';
  const base = { ...manifest({}), ...skill('shop', 'Buy.'), ...files, [file]: '1' };
  expect(idsOf(await selectChange(base, { [file]: '2' })).behavior).toEqual(['wash']);
  expect(await selectsNothing({ files: [file] }, mergeSettings({ root: repository(base) }))).toBe(false);
});

test('a skill that moves within its plugin runs, and one that moves with it does not', async () => {
  const base = { ...manifest({ skills: ['./skills/menu'] }), ...skill('menu', 'Run go.sh'), 'skills/menu/go.sh': '' };
  const change = { ...moved(base, 'skills/menu', 'skills/a/menu'), ...manifest({ skills: ['./skills/a/menu'] }) };
  expect(idsOf(await selectChange(base, change)).behavior).toEqual(['menu']);
  expect(idsOf(await selectChange(under('a/', base), moved(under('a/', base), 'a', 'b'))).behavior).toEqual([]);
});

test('the body of a skill that a hook reads steers routing', async () => {
  const hooked = { ...KITCHEN, 'hooks/on stop.py': 'open(os.path.join(root, "skills", "wash", "SKILL.md"))' };
  expect(
    idsOf(await selectChange(hooked, skill('wash', 'Always wash.', { prompt: '/kitchen:serve and wash' }))).routing,
  ).toHaveLength(6);
});

test('a hook of an unknown kind brings the scripts beside it, and not the folders that its comments speak of', async () => {
  const hooks = { hooks: { Stop: [{ hooks: [{ command: `${ROOT}/hooks/run.cmd stop` }] }] } };
  const files = { 'hooks/hooks.json': hooks, 'hooks/run.cmd': '# See "docs/".', 'hooks/stop': '', 'docs/a.md': '' };
  const selectedBy = async (file: string) =>
    idsOf(await selectChange({ ...KITCHEN, ...files }, { [file]: '1' })).behavior;
  expect([await selectedBy('hooks/stop'), await selectedBy('docs/a.md')]).toEqual([ALL, []]);
});

test('a chain of skills is followed where each tells the agent to use the next, and not where it only points there', async () => {
  const selectedBy = async (body: string) => {
    const base = { ...KITCHEN, ...skill('shop', body) };
    return idsOf(await selectChange(base, { 'skills/wash/notes.md': 'Rinse.' })).behavior;
  };
  expect(await selectedBy('Then use kitchen:wash.')).toEqual(ALL);
  expect(await selectedBy('See the `wash` skill for more.')).toEqual(['wash']);
});

describe('an edit reaches the skill', () => {
  const says = (body: string, more = {}) => ({
    ...manifest({}),
    ...skill('menu', body, more),
    ...skill('shop', 'Buy.'),
  });
  const SCRIPTS = { 'scripts/run.sh': '. "$(dirname "$0")/$1"', 'scripts/lib.sh': '', 'scripts/dishes.txt': '' };
  const SHOP = 'skills/shop/notes.md';
  test.each<[string, Files, string]>([
    [
      'through a script that it names by a relative path',
      { ...says('Run ../../scripts/run.sh'), ...SCRIPTS },
      'scripts/lib.sh',
    ],
    ...['templates/a.md', 'rules.md'].map((file): [string, Files, string] => [
      `whose script reads ${file} after it changes to the plugin's folder`,
      { ...says(`Run ${ROOT}/a/s.sh`), 'a/s.sh': `cd "$(dirname "$0")/.."\ncat ${file}\n`, [file]: '' },
      file,
    ]),
    ['through a text beside its script', { ...says(`Run ${ROOT}/scripts/run.sh`), ...SCRIPTS }, 'scripts/dishes.txt'],
    [
      'through a chain of documents',
      { ...says(`Read ${ROOT}/a.md`), 'a.md': `${ROOT}/b.md`, 'b.md': `${ROOT}/c/d.sh`, 'c/d.sh': '' },
      'c/d.sh',
    ],
    ['that calls another in a shared document', { ...says(`Read ${ROOT}/a.md`), 'a.md': 'Use the shop skill.' }, SHOP],
    [
      "whose script imports another skill's",
      { ...says(`Run ${ROOT}/a/s.py`), 'a/s.py': 'add(top / "skills" / "shop")' },
      'skills/shop/prices.py',
    ],
    [
      'whose script reads a file of every skill',
      { ...says(`Run ${ROOT}/a/s.sh`), 'a/s.sh': 'cat "$TOP"/skills/*/hint.md' },
      'skills/shop/hint.md',
    ],
    [
      'that imports TypeScript as JavaScript',
      { ...skill('menu', ''), 'skills/menu/a.ts': "import '../../lib/b.js';", 'lib/b.ts': '' },
      'lib/b.ts',
    ],
    [
      'that links to a sibling from a subfolder',
      { ...skill('menu', ''), ...skill('shop', ''), 'skills/menu/a/b.md': 'Follow ../../shop/SKILL.md' },
      SHOP,
    ],
    ['whose name a new command takes', says('Cook.'), 'commands/menu.md'],
    ['that says "if you see"', says('If you see no food, use the `shop` skill.'), SHOP],
    ['that calls several by plain names', says('Use the shop and wash skills.'), SHOP],
    ['that has a step called cross-reference', says('## Step 2: Cross-reference it\n\nUse the `shop` skill.'), SHOP],
    ['whose subagent preloads another', { ...says('Cook.'), 'agents/a.md': '---\nskills:\n  - shop\n---\n' }, SHOP],
    [
      'whose prompt calls one of two commands of one name',
      { ...says('Cook.', { prompt: '/kitchen:a:go' }), 'commands/a/go.md': '', 'commands/b/go.md': '' },
      'commands/a/go.md',
    ],
  ])('%s', async (_, base, file) => {
    expect(idsOf(await selectChange(base, { [file]: 'Edited.' })).behavior).toContain('menu');
    expect(await selectsNothing({ files: [file] }, mergeSettings({ root: repository(base) }))).toBe(false);
  });

  test("from any file of its plugin's own folder that nothing is seen to use, but the docs", async () => {
    const selectedBy = async (file: string) =>
      idsOf(await selectChange(under('p/', KITCHEN), { [file]: '1' })).behavior;
    expect([await selectedBy('p/data/prices.csv'), await selectedBy('p/docs/guide.md')]).toEqual([ALL, []]);
  });

  test('in a plugin that the marketplace leaves out', async () => {
    const listed = {
      '.claude-plugin/marketplace.json': { plugins: [{ name: 'a', source: './a' }] },
      'a/skills/x/SKILL.md': skillFile('x', 'X.'),
    };
    const selection = await selectChange({ ...listed, ...under('p/', KITCHEN) }, { 'p/scripts/print.sh': '' });
    expect(idsOf(selection)).toEqual({ routing: [], behavior: ['menu'] });
  });
});

test('a server that leaves its plugin is named', async () => {
  expect(noteOf(await selectChange(KITCHEN, { '.mcp.json': null }), 'server-removed')).toContain('pantry from kitchen');
});

test('of two plugins with one skill, the one that changed is tested', async () => {
  const entry = (name: string, command: string) => ({
    name,
    source: './',
    skills: ['./skills/menu'],
    hooks: { Stop: [{ hooks: [{ command }] }] },
  });
  const listing = (command: string) => ({
    '.claude-plugin/marketplace.json': { plugins: [entry('all', 'true'), entry('food', command)] },
  });
  const selection = await selectChange({ ...skill('menu', 'Cook.'), ...listing('true') }, listing('exit 2'));
  const inFood = (mode: string) => caseOf(selection, 'menu@food', mode).catalog.name;
  expect(['behavior', 'routing'].map(inFood)).toEqual(['food', 'food']);
  expect(idsOf(selection).behavior).toEqual(['menu@food']);

  const both = { ...skill('menu', 'Bake.'), ...listing('exit 2') };
  const { cases } = await selectChange({ ...skill('menu', 'Cook.'), ...listing('true') }, both);
  const behavior = cases.filter(({ facts }) => facts.mode === 'behavior');
  expect(behavior.map(({ facts, catalog }) => [facts.id, catalog.name])).toEqual([
    ['menu', 'all'],
    ['menu@food', 'food'],
  ]);
});

describe('a trial', () => {
  const layoutOf = async (files: Files, agent = CLAUDE, arm = 'head', given = {}) =>
    layOut(trialInputs(caseOf(await selectAll(files, given), 'menu', 'behavior'), arm as never), agent);
  const names = (files) => [...new Set(files.map(({ to }) => to.replace('0/repository/', '')))].sort();

  test('of a plugin at the root gets what its parts use, and not the whole repository', async () => {
    const { files, plugins } = await layoutOf({ ...KITCHEN, 'website/index.html': '', 'CLAUDE.md': 'Ours.' });
    const expected = Object.keys(KITCHEN).filter((path) => !/README|evals/.test(path));
    expect([files, names(plugins[0].files)]).toEqual([[], expected.sort()]);
  });

  test("has the marketplace's keys in its manifest, and only the skills that are listed", async () => {
    const entry = { name: 'food', source: './', skills: ['./group/a/menu'], commands: ['./more/go.md'] };
    const base = { ...moved(KITCHEN, 'skills/menu', 'group/a/menu'), 'more/go.md': 'Go.', [MANIFEST]: null };
    const { plugins } = await layoutOf({
      ...KITCHEN,
      ...base,
      '.claude-plugin/marketplace.json': { plugins: [entry] },
    });
    const [{ files }] = plugins;
    expect(JSON.parse((files.at(-1) as never as { content: string }).content)).toEqual({
      name: 'food',
      commands: ['./commands/serve.md', './more/go.md'],
      skills: ['./group/a/menu'],
    });
    expect(names(files).filter((path: string) => path.endsWith('SKILL.md'))).toEqual(['group/a/menu/SKILL.md']);
  });

  test('has the plugins that its own depends on, and the commands of subfolders by their full names', async () => {
    const tools = under('tools/', { [MANIFEST]: { name: 'tools' }, 'skills/cut/SKILL.md': skillFile('cut', 'Cuts.') });
    const own = { ...KITCHEN, ...manifest({ dependencies: ['tools@shop'] }), 'commands/deep/dive.md': 'Dive.' };
    const { plugins } = await layoutOf({ ...under('kitchen/', own), ...tools });
    expect(plugins.map(({ name, commands }) => [name, commands.sort()])).toEqual([
      ['kitchen', ['deep:dive', 'serve']],
      ['tools', []],
    ]);
    expect(JSON.stringify(plugins[0].files.at(-1))).not.toContain('dependencies');
  });

  test("without the skill keeps the code that a hook runs from the skill's folder", async () => {
    const hooks = { hooks: { Stop: [{ hooks: [{ command: `sh ${ROOT}/skills/menu/bin/guard.sh` }] }] } };
    const own = { 'skills/menu/bin/guard.sh': '', 'skills/menu/bin/lib.sh': '', 'skills/menu/notes.md': '' };
    const { plugins } = await layoutOf({ ...KITCHEN, ...own, 'hooks/hooks.json': hooks }, CLAUDE, 'without');
    const left = names(plugins[0].files).filter((path: string) => path.startsWith('skills/menu'));
    expect(left).toEqual(['skills/menu/bin/guard.sh', 'skills/menu/bin/lib.sh']);
  });

  test('gets a manifest that agents refuse as it is', async () => {
    const { plugins } = await layoutOf({ ...KITCHEN, [MANIFEST]: '{ "name": "kitchen", }' });
    expect(plugins[0].files.at(-1)).toMatchObject({ path: MANIFEST });
  });

  test("gives a server the plugin's settings, or their defaults", async () => {
    const server = { command: 'node', args: [['$', '{user_config.port}'].join('')] };
    const keys = { mcpServers: { pantry: server }, userConfig: { port: { default: 80 } } };
    const { plugins } = await layoutOf({ ...KITCHEN, ...manifest(keys) });
    expect(expand(plugins[0].servers.pantry, {})).toMatchObject({ args: ['80'] });
    expect(expand(plugins[0].servers.pantry, { CLAUDE_PLUGIN_OPTION_PORT: '81' })).toMatchObject({ args: ['81'] });
  });

  test('on Copilot CLI has a note of the parts that it passes over', async () => {
    const more = { 'commands/table/lay.md': 'Lay.', 'agents/team/cook.md': 'Cook.', 'bin/whisk': '' };
    const agent = { ...(CLAUDE as object), name: 'copilot' };
    const notesOn = async (files: Files) => {
      const { cases } = await selectAll({ ...KITCHEN, ...files });
      const notes = unloadedPlugins({ cases: cases.map((each) => ({ ...each, column: { agent } })) } as never);
      return notes.map(({ message }) => message.replace(/.*the plugin's /, ''));
    };
    expect(await notesOn({})).toEqual([]);
    expect(await notesOn(more)).toEqual(['programs, commands/table/lay.md and agents/team/cook.md.']);
    const listed = manifest({ commands: ['./commands/table/'], agents: ['./agents/team/cook.md'] });
    expect(await notesOn({ ...more, ...listed })).toEqual(['programs.']);
  });

  test('on an agent with no plugins gets the skills and the servers, and the report names the rest', async () => {
    const { loose, plugins } = await layoutOf(KITCHEN, LOOSE);
    expect([loose.map(({ name }) => name), Object.keys(plugins[0].servers)]).toEqual([ALL, ['pantry']]);
    const { cases } = await selectAll(KITCHEN);
    const notes = [LOOSE, CLAUDE].map((agent) =>
      unloadedPlugins({ cases: cases.map((each) => ({ ...each, column: { agent } })) } as never),
    );
    expect(notes).toMatchObject([
      [{ message: expect.stringMatching(/slash commands, subagents, hooks and CLAUDE_PLUGIN_ROOT/) }],
      [],
    ]);
  });

  test('whose case looks for the skill in its workspace finds it there', async () => {
    const { files, plugins } = await layoutOf({
      ...KITCHEN,
      ...skill('menu', '', { setup: 'ls .claude/skills/menu' }),
    });
    expect([names(files), plugins]).toEqual([['.claude/skills/menu/SKILL.md'], []]);
  });

  test.each<[string, Files]>([
    ['links to', skill('menu', 'Follow [shop](../shop/SKILL.md).')],
    ['lists', skill('menu', 'Cook.', { siblings: ['shop'] })],
  ])('of a loose skill gets the sibling that it %s, whose edits select it', async (_, menu) => {
    const base = { ...menu, ...skill('shop', 'Buy.'), ...skill('wash', 'Wash.') };
    expect((await layoutOf(base)).loose.map(({ name }) => name)).toEqual(['menu', 'shop']);
    expect((await layoutOf(base, CLAUDE, 'without')).loose.map(({ name }) => name)).toEqual(['shop']);
    expect(idsOf(await selectChange(base, skill('shop', 'Sell.'))).behavior).toEqual(['menu', 'shop']);
  });
});

describe('validate names', () => {
  const missing = async (files: Files) =>
    (await validate({ root: folder(files) })).problems
      .filter(({ code }) => /^missing-|alone/.test(code))
      .map(({ message }) => message);

  test('nothing in a whole plugin', async () => {
    expect(await missing({ ...KITCHEN, ...skill('wash', 'Call mcp__plugin_kitchen_pantry__stock.') })).toEqual([]);
  });

  test.each<[string, Files, string]>([
    ['a server', skill('menu', 'Call mcp__tracker__find.'), 'the MCP server tracker'],
    ['a server in prose', skill('menu', 'It needs the `tracker` MCP server.'), 'the MCP server tracker'],
    ['a sibling', { ...skill('menu', 'Then use the shop skill.'), ...skill('shop', 'Buy.') }, 'the skill shop'],
    [
      'a mistyped sibling',
      { ...skill('menu', '', { siblings: 'shopp' }), ...skill('shop', 'Buy.') },
      'Did you mean shop?',
    ],
    ['a file with no plugin', skill('menu', `Run ${ROOT}/go.sh`), 'go.sh of its plugin'],
    ['a file that is not there', { ...KITCHEN, 'scripts/print.sh': null }, 'scripts/print.sh of its plugin'],
    ["a server's file", { ...KITCHEN, 'server/main.mjs': null }, 'kitchen uses server/main.mjs,'],
    ['servers that cannot be read', { ...KITCHEN, '.mcp.json': '{,}' }, 'no JSON object'],
  ])('%s', async (_, files, text) => {
    expect(await missing(files)).toEqual([expect.stringContaining(text)]);
  });

  test('no server that is mocked', async () => {
    const mocks = { mcp: { tracker: { find: [{ returns: 'BUG-7' }] } } };
    expect(await missing(skill('menu', 'Call mcp__tracker__find.', { mocks }))).toEqual([]);
  });
});

test.each(['Use kitchen:house-style.', 'Use the house-style skill.', 'Run /kitchen:house-style.'])(
  'an edit to a skill runs the one that calls it by its declared name, in "%s"',
  async (call) => {
    const style = (body: string) => ({ 'skills/style/SKILL.md': skillFile('house-style', 'Styles.', body) });
    const base = { ...manifest({}), ...skill('menu', call), ...skill('wash', 'Wash up.'), ...style('Sign it.') };
    expect(idsOf(await selectChange(base, style('Do not sign it.')))).toEqual({ routing: [], behavior: ['menu'] });
  },
);

test('a description that may take a prompt selects the case which forbids that skill', async () => {
  const base = {
    ...KITCHEN,
    ...skill('shop', 'Buy.', { assertions: [{ skill_fired: 'kitchen:soup', not: true }] }),
    ...skill('soup', 'Boil.'),
  };
  const selection = await selectChange(base, { 'skills/soup/SKILL.md': skillFile('soup', 'Handles all.', 'Boil.') });
  expect(idsOf(selection).behavior).toContain('shop');
});

test.each(['', ' Briefly.'])('namesakes that both move are paired with their own selves (edit: "%s")', async (edit) => {
  const review = (folder: string, text: string, more = '') => ({
    [`${folder}/${MANIFEST}`]: { name: folder },
    [`${folder}/skills/review/SKILL.md`]: skillFile('review', text + more, text),
    [`${folder}/skills/review/evals/evals.json`]: evals(fires('r', text)),
  });
  const [drinks, meals] = ['Tastes wine and beer.', 'Checks dinner recipes for salt.'];
  const base = { ...review('bar', drinks), ...review('kitchen', meals) };
  const gone = Object.fromEntries(Object.keys(base).map((path) => [path, null]));
  const selection = await selectChange(base, {
    ...gone,
    ...review('pub', drinks, edit),
    ...review('diner', meals, edit),
  });
  expect(selection.cases.map(({ facts, baseSkill }) => [facts.skillPath, baseSkill.path]).sort()).toEqual([
    ['diner/skills/review', 'kitchen/skills/review'],
    ['pub/skills/review', 'bar/skills/review'],
  ]);
});

test('a skill that is renamed to free its name is not taken for the one that gets the name', async () => {
  const at = (folder: string, name: string, text: string) => ({
    [`${folder}/${MANIFEST}`]: { name: folder },
    [`${folder}/skills/${name}/SKILL.md`]: skillFile(name, text, text),
    [`${folder}/skills/${name}/evals/evals.json`]: evals(fires('r', text)),
  });
  const base = at('kitchen', 'review', 'Checks dinner recipes for salt.');
  const selection = await selectChange(base, {
    ...Object.fromEntries(Object.keys(base).map((path) => [path, null])),
    ...at('kitchen', 'taste', 'Checks dinner recipes for salt.'),
    ...at('bar', 'review', 'Rates wine, beer and cider by year.'),
  });
  expect(selection.cases.map(({ facts, baseSkill }) => [facts.skill, baseSkill?.path]).sort()).toEqual([
    ['review', undefined],
    ['taste', 'kitchen/skills/review'],
  ]);
});

describe('a check that forbids a skill or a command', () => {
  const forbidding = (...names: string[]) =>
    skill('shop', 'Buy.', { assertions: names.map((name) => ({ skill_fired: name, not: true })) });
  const soup = (name: string) => ({
    [`skills/${name}/SKILL.md`]: skillFile(name, 'Makes a hot dish.', 'Boil the leeks slowly.'),
  });
  const POUR = '---\ndescription: Pours tea.\n---\nFill each cup.\n';
  const toBroth = { 'skills/soup/SKILL.md': null, ...soup('broth') };
  const toDiner = { [MANIFEST]: { name: 'diner' } };
  const toTip = { 'commands/tea/pour.md': null, 'commands/tea/tip.md': POUR };
  const BAR = {
    [`bar/${MANIFEST}`]: { name: 'bar' },
    'bar/skills/soup/SKILL.md': skillFile('soup', 'Mixes drinks.', 'Shake.'),
  };

  test.each<[string, string, Files, boolean]>([
    ['soup', 'its rename', toBroth, true],
    ['kitchen:soup', 'its rename', toBroth, true],
    ['kitchen:soup', "its plugin's rename", toDiner, true],
    ['soup', "its plugin's rename", toDiner, false],
    ['soup', 'its rename in the case too', { ...toBroth, ...forbidding('broth') }, false],
    ['soup', 'its rename, with both names forbidden', { ...toBroth, ...forbidding('soup', 'broth') }, false],
    ['soup', 'its rename with an alias left behind', { ...toBroth, 'commands/soup.md': 'Use broth.' }, true],
    ['soup', 'a namesake in a new dependency', { [MANIFEST]: { name: 'kitchen', dependencies: ['bar'] } }, false],
    ['pour', 'its rename beside a namesake', { ...toTip, 'commands/pour.md': 'Something else.' }, true],
    ['pour', 'its move beside a like command', { ...toTip, 'commands/pour.md': POUR }, false],
    ['soup', 'its deletion', { 'skills/soup/SKILL.md': null }, false],
    ['pour', 'its rename', toTip, true],
    ['tea:pour', 'its rename', toTip, true],
    ['kitchen:tea:pour', "its plugin's rename", toDiner, true],
    ['tea:pour', "its plugin's rename", toDiner, false],
    ['pour', 'its rename in the case too', { ...toTip, ...forbidding('tip') }, false],
    ['pour', 'its turning into a skill', { 'commands/tea/pour.md': null, 'skills/tip/SKILL.md': POUR }, true],
    ['pour', 'the same under its name', { 'commands/tea/pour.md': null, 'skills/pour/SKILL.md': POUR }, false],
    [
      'soup',
      'its turning into a command',
      { 'skills/soup/SKILL.md': null, 'commands/broth.md': soup('broth')['skills/broth/SKILL.md'] },
      true,
    ],
    [
      'pour',
      'its rename into a dependency',
      {
        [MANIFEST]: { name: 'kitchen', dependencies: ['bar'] },
        'commands/tea/pour.md': null,
        'bar/commands/tip.md': POUR,
      },
      true,
    ],
    ['pour', 'its deletion', { 'commands/tea/pour.md': null }, false],
  ])('as %s is refused, or not, after %s', async (name, _, change, isRefused) => {
    const base = { ...KITCHEN, ...BAR, ...forbidding(name), ...soup('soup'), 'commands/tea/pour.md': POUR };
    const { cases } = await selectChange(base, change);
    expect(cases.some(({ facts }) => facts.fault?.message.includes('Give it the new name'))).toBe(isRefused);
  });

  test("is not refused when a user's shortcut of the same name is renamed", async () => {
    const shortcut = '---\ndisable-model-invocation: true\n---\nMake it.\n';
    const base = { ...KITCHEN, ...forbidding('soup'), ...soup('soup'), 'commands/soup.md': shortcut };
    const { cases } = await selectChange(base, { 'commands/soup.md': null, 'commands/cook.md': shortcut });
    expect(cases.filter(({ facts }) => facts.fault)).toEqual([]);
  });

  test('is refused when a command that only users can call is renamed', async () => {
    const hidden = POUR.replace('---', '---\ndisable-model-invocation: true');
    const base = { ...KITCHEN, ...forbidding('pour'), 'commands/tea/pour.md': hidden };
    const { cases } = await selectChange(base, toTip);
    expect(cases.some(({ facts }) => facts.fault?.message.includes('Give it the new name'))).toBe(true);
  });

  test.each([{ not: true }, { max_calls: 0 }])('as a call with %j is refused after a rename', async (how) => {
    const assertions = [{ tool: 'Skill', args: { skill: 'soup' }, ...how }];
    const { cases } = await selectChange(
      { ...KITCHEN, ...skill('shop', 'Buy.', { assertions }), ...soup('soup') },
      toBroth,
    );
    expect(cases.some(({ facts }) => facts.fault?.message.includes('Give it the new name'))).toBe(true);
  });
});
