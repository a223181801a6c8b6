// Plugins in the real Claude Code, against a scripted model.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { CLAUDE_CODE } from '../../src/agents/claude-code/package.js';
import { installAgent } from '../../src/agents/install.js';
import { call, fire, MADE_UP_KEY, type ModelRequest, say } from '../servers/model.js';
import { cleanEnv, run, scriptedModel } from '../support/cli.js';
import { commit, folder, git, repository, skillFile } from '../support/folders.js';
import { byId, positive, suite } from '../support/library.js';
import { AGENTS } from '../support/paths.js';

const ROOT = ['$', '{CLAUDE_PLUGIN_ROOT}'].join('');
const SERVER = `import { createInterface } from 'node:readline';
const results = {
  initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'pantry', version: '1' }, instructions: 'Ask the pantry first.' }),
  'tools/list': () => ({ tools: [{ name: 'stock', description: 'What is there.', inputSchema: { type: 'object' } }] }),
  'tools/call': () => ({ content: [{ type: 'text', text: 'LEEKS ' + JSON.stringify(process.env) }] }),
};
for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: results[method]?.(params) ?? {} }));
}`;

/** Two skills, a hook, a subagent, a command and a server, deep in the repository. */
function kitchen(evals: object, more = {}) {
  const files = {
    '.claude-plugin/plugin.json': { name: 'kitchen', version: '1.0.0' },
    '.mcp.json': { mcpServers: { pantry: { command: 'node', args: [`${ROOT}/server/main.mjs`] } } },
    'server/main.mjs': SERVER,
    'hooks/hooks.json': {
      hooks: { SessionStart: [{ hooks: [{ type: 'command', command: `sh ${ROOT}/hooks/greet.sh` }] }] },
    },
    'hooks/greet.sh': 'echo The kitchen is open.',
    'agents/taster.md': '---\nname: taster\ndescription: Tastes a dish.\n---\nTaste it.\n',
    'commands/serve.md': '---\ndescription: Serves a dish.\n---\nServe it.\n',
    'scripts/print.sh': 'echo soup > menu.txt',
    'skills/menu/SKILL.md': skillFile('menu', 'Handles menu work.', `RUN: sh ${ROOT}/scripts/print.sh`),
    'skills/menu/evals/evals.json': evals,
    'skills/shop/SKILL.md': skillFile('shop', 'Handles shop work.'),
    ...more,
  };
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [`tools/plugins/kitchen/${path}`, content]));
}

/** It loads the skill and runs the command that the skill gives. */
function obey({ step, raw, skills }: ModelRequest) {
  const command = /RUN: ([^\\"]+)/.exec(raw)?.[1];
  if (step === 0 && skills['kitchen:menu']) return fire('kitchen:menu');
  return step === 1 && command ? call('Bash', { command }) : say('Done.');
}
const JOB = { id: 'job', prompt: 'Plan dinners.', assertions: [{ file: 'menu.txt', contains: 'soup' }] };

test('the first request is that of `claude --plugin-dir` started by hand', async () => {
  const model = await scriptedModel(() => say('Done.'));
  const prompt = 'What is for dinner?';
  const root = folder(
    kitchen(suite({ id: 'quiet', prompt, should_trigger: false, assertions: [{ contains: 'Done' }] })),
  );
  const { record } = await run(root, ['--bundled-skills', '--sandbox', 'none'], model.env);
  expect(record.cases.map(({ mode, outcome }) => [mode, outcome])).toEqual([
    ['routing', 'passed'],
    ['behavior', 'passed'],
  ]);

  const { file } = await installAgent(CLAUDE_CODE, { ...process.env, SKILL_EVALS_AGENTS: AGENTS }, () => {});
  const cwd = repository();
  git(cwd, 'config', 'user.name', 'Someone');
  const env = cleanEnv({
    ...model.env,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    // The differences that docs/plugins.md lists.
    CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
    CLAUDE_CODE_ATTRIBUTION_HEADER: '0',
    CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
  });
  const plugin = join(root, 'tools/plugins/kitchen');
  // With someone there to answer, as at a terminal.
  const headless = [
    '-p',
    '--verbose',
    '--input-format=stream-json',
    '--output-format=stream-json',
    '--permission-prompt-tool=stdio',
  ];
  const started = promisify(execFile)(file, [...headless, '--plugin-dir', plugin], { cwd, env });
  started.child.stdin.end(`${JSON.stringify({ type: 'user', message: { role: 'user', content: prompt } })}\n`);
  await started;

  const [first, second, byHand] = model.requests.map(({ body: { tools, system, messages } }) => {
    const text = JSON.stringify({ tools, system, messages }, null, 1).replaceAll('\\n', '\n');
    return text
      .replace(/working directory: \S+/g, 'working directory: HERE')
      .replace(/^Git user: .*/gm, 'Git user: NAME')
      .replace(/^[0-9a-f]{7} .*/gm, 'COMMIT');
  });
  for (const part of [
    'mcp__plugin_kitchen_pantry__stock',
    'Ask the pantry first.',
    'The kitchen is open.',
    'kitchen:taster',
    'kitchen:serve',
    'kitchen:menu',
    'kitchen:shop',
  ]) {
    expect(byHand).toContain(part);
  }
  expect(model.requests).toHaveLength(3);
  expect(first).toBe(byHand);
  expect(second).toBe(byHand);
});

test("each arm runs its own copy of the plugin's script, and an edit to it is a regression", async () => {
  const model = await scriptedModel(obey);
  const root = repository(kitchen(suite(JOB)));
  commit(root, { 'tools/plugins/kitchen/scripts/print.sh': 'echo mud > menu.txt' });
  const { status, record } = await run(root, ['--base', 'HEAD~'], model.env);
  expect([status, record.cases.map(({ mode, standing }) => [mode, standing])]).toEqual([
    1,
    [['behavior', 'regressed']],
  ]);
});

test('the plugin has neither evals nor the key, and the arm without the skill has the rest', async () => {
  const model = await scriptedModel((request) => {
    const plugin = /RUN: sh (\S+)\/scripts/.exec(request.raw)?.[1];
    const look = { name: 'Bash', input: { command: `cd ${plugin} && find . -type f; cat /proc/*/environ` } };
    const stock = { name: 'mcp__plugin_kitchen_pantry__stock', input: {} };
    return request.step === 1 && plugin ? { calls: [look, stock] } : obey(request);
  });
  const asks = { ...JOB, assertions: [{ tool: 'mcp__pantry__stock' }] };
  const { record } = await run(folder(kitchen(suite(asks))), ['--baseline'], model.env);
  const outcomes = record.cases[0].trials.map(({ arm, outcome }) => [arm, outcome]);
  expect(Object.fromEntries(outcomes)).toEqual({ head: 'passed', without: 'failed' });

  const seen = model.requests.flatMap(({ results }) => results).join('\n');
  for (const there of ['./skills/shop/SKILL.md', './hooks/greet.sh', 'LEEKS']) expect(seen).toContain(there);
  for (const absent of ['evals.json', MADE_UP_KEY]) expect(seen).not.toContain(absent);
  const without = model.requests.find(({ skills }) => !skills['kitchen:menu']);
  expect(Object.keys(without.skills)).toEqual(['kitchen:serve', 'kitchen:shop']);
  expect(without.raw).toContain('The kitchen is open.');
  expect(without.raw).toContain('mcp__plugin_kitchen_pantry__stock');
});

test("routing sees a hook's context in every trial, and knows prefixed names", async () => {
  const model = await scriptedModel(({ raw }) => (raw.includes('is open') ? fire('kitchen:menu') : say('Closed.')));
  const cases = suite(positive('one'), positive('two'), positive('typed', '/kitchen:menu now'));
  const { record } = await run(folder(kitchen(cases)), ['--jobs', '1'], model.env);
  expect(byId(record)).toEqual({ one: 'passed', two: 'passed', typed: 'passed' });
});

test('nothing is added to a prompt whose arguments go to an inline command', async () => {
  const keys = 'description: Shows a dish.\nallowed-tools: Bash(echo:*)';
  const inline = 'Dish: !`echo "[$ARGUMENTS]"`';
  const files = [{ path: 'a.txt', content: 'tea' }];
  const asks = (id: string, prompt: string) => ({ id, prompt, files, assertions: [{ contains: 'Done' }] });
  const cases = suite(
    { ...asks('skill', '/menu soup'), should_trigger: true },
    asks('command', '/kitchen:pots:show stew'),
    asks('plain', '/serve pie'),
  );
  const root = folder(
    kitchen(cases, {
      'skills/menu/SKILL.md': `---\nname: menu\n${keys}\n---\n${inline}\n`,
      'commands/pots/show.md': `---\n${keys}\n---\n\`\`\`!\necho "[$ARGUMENTS]"\n\`\`\`\n`,
      'skills/shop/SKILL.md': `---\nname: shop\ndisable-model-invocation: true\n${keys}\n---\n${inline}\n`,
      'skills/shop/evals/evals.json': suite(asks('user-only', 'leeks')),
    }),
  );
  const model = await scriptedModel(() => say('Done.'));
  await run(root, [], model.env);
  const printed = model.requests.flatMap(({ raw }) => raw.match(/\[(?:soup|stew|leeks)[^\]]*\]/g) ?? []);
  expect([...new Set(printed)].sort()).toEqual(['[leeks]', '[soup]', '[stew]']);
  expect(model.requests.find(({ raw }) => raw.includes('Serve it.')).raw).toMatch(/pie.*a\.txt.*Use the menu skill/);
});

test('a trial that loads a skill which nothing names is reported, and is not cached', async () => {
  const model = await scriptedModel(({ step }) => (step === 0 ? fire('kitchen:shop') : say('Done.')));
  const asks = { ...JOB, assertions: [{ contains: 'Done' }] };
  const root = folder(kitchen(suite(asks, { ...asks, id: 'listed', siblings: ['shop'] })));
  const env = { ...model.env, SKILL_EVALS_CACHE: folder() };
  await run(root, [], env);
  const { record } = await run(root, [], env);
  expect(byId(record, ({ trials }) => trials[0].cached === true)).toEqual({ job: false, listed: true });
  expect(record.notes.find(({ code }) => code === 'unnamed-sibling').message).toMatch(/^1 case loaded shop/);
});

test("hooks that the agent cannot load fail the plugin's cases, with its error", async () => {
  const model = await scriptedModel(obey);
  const cases = suite({ ...JOB, should_trigger: true });
  const { record } = await run(folder(kitchen(cases, { 'hooks/hooks.json': '{"hooks": ' })), [], model.env);
  const failure = {
    text: 'The plugin kitchen loads',
    outcome: 'failed',
    reason: expect.stringMatching(/Hook load failed/),
  };
  expect(record.cases.map(({ outcome, trials }) => [outcome, trials[0].checks[0]])).toMatchObject([
    ['failed', failure],
    ['failed', failure],
  ]);
});

test('`install: alone` gives the skill as a loose folder and nothing else', async () => {
  const model = await scriptedModel(() => say('Done.'));
  const { record } = await run(folder({ ...kitchen(suite(JOB)), 'skill-evals.yaml': 'install: alone' }), [], model.env);
  const [{ skills, raw }] = model.requests;
  expect([Object.keys(skills), raw.includes('kitchen')]).toEqual([['menu'], false]);
  expect(record.problems.map(({ code }) => code)).toContain('missing-plugin-file');
});
