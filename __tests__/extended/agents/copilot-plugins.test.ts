// Plugins in the real Copilot CLI. The model is scripted.
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import type { Ruling } from '../../../src/agents/agent.js';
import { callsOf } from '../../../src/agents/transcript.js';
import { startTracker } from '../../servers/mcp.js';
import { call } from '../../servers/model.js';
import { BODY } from './open-session.js';
import { ALLOW, openWithPlugin, runs, stopAtSkill } from './open-with-plugin.js';
import { install, inTurn, REAL_AGENTS } from './real-agents.js';

const copilot = REAL_AGENTS[3];
const { fire, shell } = copilot.actions;
let agent: Awaited<ReturnType<typeof install>>;
beforeAll(async () => {
  agent = await install(copilot);
});

const declaring = (mcpServers: object) => ({ '.mcp.json': { mcpServers } });

it("logs a skill under its folder's name, whether the model or the prompt calls it", async () => {
  const { model, session, send } = await openWithPlugin(agent);
  const logged = async (prompt: string, ...replies) => {
    await session.reset(AbortSignal.timeout(60_000));
    model.script = inTurn(...replies);
    const { steps } = await send(prompt, stopAtSkill);
    return callsOf(steps).map(({ input }) => (input.bundled ? 'bundled' : input.name));
  };
  expect(await logged('Go.', fire('tide-table'))).toEqual(['tides']);
  expect(await logged('Go.', fire('clear'))).toEqual(['bundled']);
  for (const prompt of ['/sea:tides now', '/tide-table now', agent.callByName('tides', 'now')]) {
    expect(await logged(prompt)).toEqual(['tides']);
  }
  expect(await logged('/clear')).toEqual([]);
  expect(model.requests.at(-1).raw).toContain('TEXT-OF-THE-COMMAND');
});

it('runs its hooks in routing, in a process for each trial, and only the calls that we allow', async () => {
  const hooks = {
    SessionStart: runs(`echo '{"additionalContext":"FROM-THE-START-HOOK"}'`),
    PreToolUse: [...ALLOW.PreToolUse, ...runs(`echo '{"permissionDecision":"allow"}'`)],
    PermissionRequest: runs(`echo '{"behavior":"allow"}'`),
  };
  const { model, session, send, at } = await openWithPlugin(agent, { hooks });
  model.script = inTurn(shell('touch denied'), shell('touch allowed'), shell('touch stopped'));
  const rulings: Ruling[] = ['deny', 'allow'];
  await send('Go.', () => rulings.shift() ?? 'stop');
  expect(model.requests[0].raw).toContain('FROM-THE-START-HOOK');
  expect(['denied', 'allowed', 'stopped'].filter((name) => existsSync(at(name)))).toEqual(['allowed']);
  expect(session.reset).toBeUndefined();
});

it("uses our server in place of the plugin's, and goes on without one that wants a sign-in", async () => {
  const tracker = await startTracker();
  const locked = createServer((_, response) => response.writeHead(401, { 'www-authenticate': 'Bearer' }).end());
  await new Promise<void>((resolve) => locked.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void locked.close().closeAllConnections());
  onTestFinished(tracker.close);
  const own = declaring({
    db: { type: 'http', url: `${tracker.url}/own` },
    locked: { type: 'http', url: `http://127.0.0.1:${(locked.address() as { port: number }).port}` },
  });
  const servers = [{ name: 'db', plugin: 'sea', url: `${tracker.url}/ours` }];
  const { model, send } = await openWithPlugin(agent, { mode: 'behavior', own, servers });
  model.script = inTurn(fire('knots'), call('db-find', { state: 'open' }));
  const { steps } = await send('Go.');
  expect(callsOf(steps)).toMatchObject([
    { input: { name: 'knots' } },
    { name: 'mcp__db__find', output: 'BUG-7 is open' },
  ]);
  expect(model.requests[1].raw).toContain(BODY);
  expect([...tracker.paths]).toEqual(['/ours']);
});

it('gives no result where it has connected to a server of the plugin by itself', async () => {
  const tracker = await startTracker();
  onTestFinished(tracker.close);
  const own = declaring({ db: { type: 'http', url: tracker.url } });
  const { send } = await openWithPlugin(agent, { own, servers: [] });
  await expect(send('Go.')).rejects.toThrow(/started the plugin's MCP server db by itself/);
});

it('prefers the manifests in the order that we give', async () => {
  for (const skipped of [0, 1]) {
    const manifests = agent.pluginManifests.map((path, index) => [path, { name: `sea${index}` }]).slice(skipped);
    const own = { ...Object.fromEntries(manifests), 'agents/mate.md': '---\ndescription: Helps.\n---\nHelp.' };
    const { model, send } = await openWithPlugin(agent, { own });
    await send('Go.');
    expect(model.requests[0].raw).toContain(`sea${skipped}:mate`);
  }
});

it.each([
  ['.claude-plugin/plugin.json', /^Failed to parse plugin manifest/],
  ['hooks/hooks.json', /^Invalid hooks config for plugin "sea"/],
])("shows Copilot CLI's error for a broken %s as each skill's refusal", async (path, error) => {
  const { send } = await openWithPlugin(agent, { mode: 'behavior', own: { [path]: '{"name":' } });
  const refusal = { name: 'skill', failed: true, output: expect.stringMatching(error), input: { plugin: 'sea' } };
  expect(callsOf((await send('Go.')).steps)).toMatchObject([refusal, refusal]);
  expect(callsOf((await send('Go on.')).steps)).toEqual([]);
});
