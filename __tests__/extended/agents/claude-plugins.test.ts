// Plugins in the real Claude Code. The model is scripted.
import { existsSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import type { Ruling } from '../../../src/agents/agent.js';
import { claudeCode } from '../../../src/agents/claude-code/agent.js';
import { callsOf } from '../../../src/agents/transcript.js';
import { undescribedIn } from '../../../src/gateway/skill-listing.js';
import { startOfflineModel } from '../../../src/models/offline.js';
import { INSTRUCTIONS, startTracker } from '../../servers/mcp.js';
import { call, fire } from '../../servers/model.js';
import { AGENTS } from '../../support/paths.js';
import { BODY } from './open-session.js';
import { ALLOW, openWithPlugin, runs, START, says, stopAtSkill } from './open-with-plugin.js';
import { inTurn } from './real-agents.js';

const agent = claudeCode({ env: { SKILL_EVALS_AGENTS: AGENTS } });
const withPlugin = (options?: Parameters<typeof openWithPlugin>[1]) => openWithPlugin(agent, options);
const reset = (session) => session.reset(AbortSignal.timeout(60_000));
const withoutIds = ({ body }) => ({ ...body, metadata: undefined });

describe('names', () => {
  it("logs a skill under its folder's name, and a command as the agent's own", async () => {
    const { model, session, send } = await withPlugin();
    const logged = {};
    for (const name of ['sea:tides', 'sea:tide-table', 'tide-table', 'knots', 'sea:clear', 'sea:reefs']) {
      await reset(session);
      model.script = inTurn(fire(name));
      const [{ input }] = callsOf((await send('Go.', stopAtSkill)).steps);
      logged[name] = input.bundled ? 'bundled' : input.name;
    }
    expect(logged).toEqual({
      'sea:tides': 'tides',
      'sea:tide-table': 'tides',
      'tide-table': 'tides',
      knots: 'knots',
      'sea:clear': 'bundled',
      'sea:reefs': 'sea:reefs',
    });
  });

  it('loads a skill or a command that the prompt calls, with or without the prefix', async () => {
    const { model, session, send } = await withPlugin({ mode: 'behavior' });
    for (const prompt of [
      '/sea:tides now',
      '/sea:tide-table now',
      '/tide-table now',
      agent.callByName('tides', 'now'),
    ]) {
      await reset(session);
      const { steps } = await send(prompt);
      expect(callsOf(steps).map(({ input }) => input)).toEqual([{ name: 'tides', byUser: true }]);
      expect(model.requests.at(-1).raw).toContain(BODY);
    }
    for (const prompt of ['/sea:clear', '/clear']) {
      await reset(session);
      expect(callsOf((await send(prompt)).steps)).toEqual([]);
      expect(model.requests.at(-1).raw).toContain('TEXT-OF-THE-COMMAND');
    }
  });

  it('finds the skills that a listing over its budget leaves without a description', async () => {
    const alter = (command) => ({ ...command, env: { ...command.env, SLASH_COMMAND_TOOL_CHAR_BUDGET: '1' } });
    const found = [];
    for (const { model, send } of [await withPlugin(), await withPlugin({ alter })]) {
      await send('Go.');
      found.push(undescribedIn(model.requests[0].body, ['tides', 'knots']));
    }
    expect(found).toEqual([[], ['tides', 'knots']]);
  });

  it("lets the offline model choose a plugin's skill", async () => {
    const { model, send } = await withPlugin({ hooks: says('UserPromptSubmit', { additionalContext: 'Tie knots.' }) });
    await send('When are the high and low tides?');
    const offline = await startOfflineModel();
    onTestFinished(offline.close);
    const response = await fetch(offline.url, { method: 'POST', body: model.requests[0].raw });
    expect(await response.text()).toContain('sea:tides');
  });
});

describe('hooks in routing', () => {
  it("runs the plugin's, and not the workspace's", async () => {
    const hooks = { ...START, UserPromptSubmit: runs('echo FROM-THE-PROMPT-HOOK') };
    const files = { '.claude/settings.json': { hooks: { UserPromptSubmit: runs('echo FROM-THE-WORKSPACE') } } };
    const seen = {};
    for (const mode of ['routing', 'behavior'] as const) {
      const { model, send } = await withPlugin({ mode, hooks, files });
      await send('Go.');
      seen[mode] = model.requests[0].raw.match(/FROM-THE-[A-Z]+/g).sort();
    }
    expect(seen).toEqual({
      routing: ['FROM-THE-PROMPT', 'FROM-THE-START'],
      behavior: ['FROM-THE-PROMPT', 'FROM-THE-START', 'FROM-THE-WORKSPACE'],
    });
  });

  it('runs only the calls that we allow, whatever a hook says', async () => {
    const { model, send, at } = await withPlugin({ hooks: ALLOW });
    const touch = (name: string) => call('Bash', { command: `touch ${name}` });
    // A stop is held back until the reply has ended, which gives a hook the time to answer first.
    const last = { calls: [touch('stopped'), fire('sea:knots')].flatMap(({ calls }) => calls), paceMs: 100 };
    model.script = inTurn(touch('denied'), touch('allowed'), last);
    const rulings: Ruling[] = ['deny', 'allow'];
    const { steps } = await send('Go.', () => rulings.shift() ?? 'stop');
    expect(['denied', 'allowed', 'stopped'].filter((name) => existsSync(at(name)))).toEqual(['allowed']);
    expect(callsOf(steps).map(({ name }) => name)).toEqual(['shell', 'shell', 'shell', 'skill']);
    expect(model.requests).toHaveLength(3);
  });

  it.each([
    ['only at the start', START, 1],
    ['that remembers', { UserPromptSubmit: runs('mkdir "$HOME/seen" && echo FROM-THE-FIRST-PROMPT') }, 3],
  ])('sends the same request after a reset, with a hook %s', async (_, hooks, processes) => {
    let started = 0;
    const alter = (command) => {
      started++;
      return command;
    };
    const { model, session, send } = await withPlugin({ hooks, alter });
    model.script = inTurn(fire('sea:tides'));
    for (let trial = 0; trial < 3; trial++) {
      await reset(session);
      await send('Go.', stopAtSkill);
    }
    const [first] = model.requests;
    expect(first.raw).toContain('FROM-THE-');
    expect(model.requests.map(withoutIds)).toEqual([first, first, first].map(withoutIds));
    expect(started).toBe(processes);
  });
});

it("gives a plugin's server the name that Claude Code would, and leaves the plugin's own unstarted", async () => {
  const tracker = await startTracker();
  onTestFinished(tracker.close);
  const own = { '.mcp.json': { mcpServers: { 'bug.db': { type: 'http', url: `${tracker.url}/own` } } } };
  const servers = [{ name: 'bug.db', plugin: 'sea', url: `${tracker.url}/ours` }];
  const { model, send } = await withPlugin({ mode: 'behavior', own, servers });
  const nativeName = 'mcp__plugin_sea_bug_db__find';
  model.script = inTurn(call(nativeName, { state: 'open' }));
  const { steps } = await send('Go.');
  expect(model.requests[0].raw).toContain(`## plugin:sea:bug.db\\n${INSTRUCTIONS}`);
  expect(callsOf(steps)).toMatchObject([{ name: 'mcp__bug.db__find', nativeName, output: 'BUG-7 is open' }]);
  expect([...tracker.paths]).toEqual(['/ours']);
});

it.each([
  ['.claude-plugin/plugin.json', /corrupt manifest/],
  ['hooks/hooks.json', /Hook load failed/],
])("shows Claude Code's error for a broken %s as each skill's refusal", async (path, error) => {
  const { send } = await withPlugin({ mode: 'behavior', own: { [path]: '{"name":' } });
  const refusal = { name: 'skill', failed: true, output: expect.stringMatching(error) };
  expect(callsOf((await send('Go.')).steps)).toMatchObject([
    { ...refusal, input: { name: 'tides', plugin: 'sea' } },
    { ...refusal, input: { name: 'knots', plugin: 'sea' } },
  ]);
  expect(callsOf((await send('Go on.')).steps)).toEqual([]);
});

it('sends the first request that `claude -p --plugin-dir` sends when it starts the server itself', async () => {
  const tracker = await startTracker();
  onTestFinished(tracker.close);
  const hooks = { ...START, UserPromptSubmit: runs('echo FROM-THE-PROMPT-HOOK') };
  const own = {
    '.mcp.json': { mcpServers: { db: { type: 'http', url: `${tracker.url}/own` } } },
    'agents/mate.md': '---\nname: mate\ndescription: Helps on deck.\n---\nHelp.',
  };
  const servers = [{ name: 'db', plugin: 'sea', url: `${tracker.url}/ours` }];
  const byHand = (command) => ({
    ...command,
    args: [
      ...['-p', '--verbose', '--input-format=stream-json', '--output-format=stream-json'],
      ...['--permission-mode=default', '--permission-prompt-tool=stdio'],
      ...command.args.filter((arg) => arg.startsWith('--plugin-dir')),
    ],
  });
  async function firstRequest(options: Parameters<typeof withPlugin>[0]) {
    const { model, send, workspace, home } = await withPlugin({ hooks, own, servers, bundledSkills: true, ...options });
    await send('Go.');
    const raw = model.requests[0].raw.replaceAll(workspace, 'WORKSPACE').replaceAll(home, 'HOME');
    return withoutIds({ body: JSON.parse(raw) });
  }
  const theirs = await firstRequest({ mode: 'behavior', alter: byHand });
  expect([...tracker.paths]).toEqual(['/own']);
  for (const part of ['sea:knots', 'sea:mate', 'mcp__plugin_sea_db__find', INSTRUCTIONS, 'FROM-THE-START-HOOK']) {
    expect(JSON.stringify(theirs)).toContain(part);
  }
  expect(await firstRequest({ mode: 'behavior' })).toEqual(theirs);
  expect(await firstRequest({ mode: 'routing' })).toEqual(theirs);
});

describe('hooks that rule on a request for permission', () => {
  const deciding = (decision: object) => {
    const output = { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision } };
    return runs(`grep -q RULED || exit 0; sleep 0.3; echo '${JSON.stringify(output)}'`);
  };

  it.each([
    [{ behavior: 'deny', message: 'NOT-THAT' }, 'NOT-THAT'],
    [{ behavior: 'allow', updatedInput: { command: 'echo INSTEAD' } }, 'INSTEAD'],
  ])('are heard before the call is granted: %j', async (decision, output) => {
    const hooks = { PermissionRequest: [...runs('true'), ...deciding(decision)] };
    const { model, send } = await withPlugin({ mode: 'behavior', hooks });
    model.script = inTurn(...['RULED', 'FREE'].map((name) => call('Bash', { command: `touch ${name}; ls` })));
    const [ruled, free] = callsOf((await send('Go.')).steps);
    expect(ruled.output).toContain(output);
    expect(free.output).toContain('FREE');
    expect(free.output).not.toContain('RULED');
  });

  it('are not waited for without end', async () => {
    const { model, send } = await withPlugin({ mode: 'behavior', hooks: { PermissionRequest: runs('sleep 500') } });
    model.script = inTurn(call('Bash', { command: 'touch FREE; ls' }));
    expect(callsOf((await send('Go.')).steps)[0].output).toContain('FREE');
  });
});
