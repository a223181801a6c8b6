// The corners of plugins in the real Claude Code, against a scripted model.
import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { call, fire, say } from '../../servers/model.js';
import { run, scriptedModel } from '../../support/cli.js';
import { folder } from '../../support/folders.js';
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
