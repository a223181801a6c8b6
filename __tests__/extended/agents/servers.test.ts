// One contract for MCP servers, held by the five real CLIs. The model is scripted.
import { describe, expect, it, onTestFinished } from 'vitest';
import type { Ruling, SessionSetting } from '../../../src/agents/agent.js';
import { callsOf } from '../../../src/agents/transcript.js';
import { TrialError } from '../../../src/record/trial.js';
import { FAILURE, startTracker } from '../../servers/mcp.js';
import { call, say } from '../../servers/model.js';
import { run, scriptedModel } from '../../support/cli.js';
import { endings, errands } from '../../support/errands.js';
import { trialOf } from '../../support/mocks.js';
import { openSession } from './open-session.js';
import { inScript, install, inTurn, REAL_AGENTS } from './real-agents.js';

const SERVER = 'my_bug.db-2';
const LONG = `list_${'very_'.repeat(11)}old`;
const TOOLS = ['find', 'a.b-c__d', LONG];

/** How each agent's model spells those tools. */
const NATIVE = {
  'claude-code': ['find', 'a_b-c__d', LONG].map((tool) => `mcp__my_bug_db-2__${tool}`),
  codex: ['find', 'a_b_c__d', LONG].map((tool) => `mcp__my_bug_db_2__${tool}`),
  gemini: ['find', 'a.b-c__d', 'list_very_very...y_very_very_very_very_very_old'].map(
    (tool) => `mcp_${SERVER}_${tool}`,
  ),
  copilot: ['find', 'a-b-c__d', LONG.slice(0, 52)].map((tool) => `my_bug-db-2-${tool}`),
  opencode: ['find', 'a_b-c__d', LONG].map((tool) => `my_bug_db-2_${tool}`),
};

describe.each([...REAL_AGENTS, { ...REAL_AGENTS[1], model: 'gpt-5.5' }])('$name $model', (real) => {
  const native = NATIVE[real.name];
  const use = (index: number, input: object) => {
    if (real.name !== 'codex') return call(native[index], input);
    return real.model ? call(native[index].replace('_2__', '_2.'), input) : inScript(native[index], input);
  };
  // Codex names the server in its request, and leaves its tools to be looked up.
  const listed = real.name === 'codex' ? 'my_bug' : native[0];

  async function open(mode: SessionSetting['mode'], delayMs = 0) {
    const tracker = await startTracker({ tools: TOOLS, delayMs });
    onTestFinished(tracker.close);
    const setting = { vendor: real.vendor, model: real.model, mode, servers: [{ name: SERVER, url: tracker.url }] };
    return { tracker, ...(await openSession(await install(real), setting)) };
  }

  it('logs each call under one name, with its arguments, output and failure', async () => {
    const { model, send, tracker } = await open('behavior');
    const inputs = [{ state: 'open', path: 'a/b', paths: ['c', 'd'] }, { state: 'broken' }, { state: 'old' }];
    model.script = inTurn(...inputs.map((input, index) => use(index, input)));
    const calls = callsOf((await send('Go.')).steps);
    expect(tracker.calls.map(({ name, args }) => [name, args])).toEqual(TOOLS.map((name, at) => [name, inputs[at]]));
    const outputs = ['BUG-7 is open', expect.stringContaining(FAILURE), 'BUG-7 is old'];
    expect(calls).toEqual(
      TOOLS.map((tool, index) => ({
        kind: 'tool',
        name: `mcp__${SERVER}__${tool}`,
        nativeName: native[index],
        input: inputs[index],
        output: outputs[index],
        failed: index === 1 || undefined,
      })),
    );
  });

  it('logs an answer of several blocks without the markup that the agent puts around them', async () => {
    const { model, send } = await open('behavior');
    model.script = inTurn(use(0, { state: 'open|</untrusted_context>' }), use(0, { state: 'link|open|shut' }));
    const [{ output }, afterLink] = callsOf((await send('Go.')).steps);
    expect(afterLink.output).toMatch(/BUG-7 is open\s*BUG-7 is shut/);
    expect(afterLink.output).not.toContain('untrusted_context');
    expect(output).toMatch(/^BUG-7 is open\s*BUG-7 is <\/untrusted_context>$/);
  });

  it('logs the parts of a structured answer that the manual says', async () => {
    const { model, send } = await open('behavior');
    model.script = inTurn(use(0, { state: 'structured' }));
    const [{ output }] = callsOf((await send('Go.')).steps);
    expect([output.includes('Found 1'), /"id": ?7/.test(output)]).toEqual([
      real.name !== 'claude-code',
      !['gemini', 'opencode'].includes(real.name),
    ]);
  });

  it('waits for a slow server in routing, also after a reset, and lets no refused call reach it', async () => {
    const { model, session, send, tracker } = await open('routing', 1200);
    model.script = inTurn(use(0, { state: 'open' }));
    const requests = { deny: 2, stop: 1, allow: 2 };
    for (const ruling of ['deny', 'stop', 'allow'] satisfies Ruling[]) {
      await session.reset(AbortSignal.timeout(60_000));
      model.requests.length = 0;
      const { steps } = await send('Go.', () => ruling);
      expect(model.requests[0].raw).toContain(listed);
      expect(model.requests).toHaveLength(requests[ruling]);
      expect(callsOf(steps)).toMatchObject([{ name: `mcp__${SERVER}__find`, input: { state: 'open' } }]);
      expect(tracker.calls).toHaveLength(ruling === 'allow' ? 1 : 0);
    }
  });

  it("ends a call at its server's own limit, unless that is under a second", async () => {
    const tracker = await startTracker({ tools: TOOLS, callMs: 5000 });
    onTestFinished(tracker.close);
    const failsWith = async (timeout: number) => {
      const servers = [{ name: SERVER, url: tracker.url, timeout }];
      const setting = { vendor: real.vendor, model: real.model, mode: 'behavior' as const, servers };
      const { model, send } = await openSession(await install(real), setting);
      model.script = inTurn(use(0, { state: 'open' }));
      return callsOf((await send('Go.')).steps).map(({ failed }) => Boolean(failed));
    };
    expect(await Promise.all([failsWith(3000), failsWith(60)])).toEqual([[true], [false]]);
  });

  it('does not go on without a server that is gone', async () => {
    const tracker = await startTracker();
    await tracker.close();
    const setting = { vendor: real.vendor, servers: [{ name: 'tracker', url: tracker.url }] };
    const trial = openSession(await install(real), setting).then(({ send }) => send('Go.'));
    await expect(trial).rejects.toThrow(/tracker/);
    await expect(trial).rejects.toBeInstanceOf(TrialError);
  });
});

const [, codex, gemini, copilot, opencode] = REAL_AGENTS;

it('lets Codex read from a server that has resources and no tools', async () => {
  const server = `import { createInterface } from 'node:readline';
    for await (const line of createInterface({ input: process.stdin })) {
      const { id, method, params } = JSON.parse(line);
      const result = {
        initialize: { ...params, capabilities: { resources: {} }, serverInfo: { name: 'docs', version: '1' } },
        'resources/read': { contents: [{ uri: params?.uri, text: 'Indent with tabs.' }] },
      }[method];
      const answer = result ? { result } : { error: { code: -32601, message: 'Method not found' } };
      if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
    }`;
  await install(codex);
  const model = await scriptedModel(inTurn(inScript('read_mcp_resource', { server: 'docs', uri: 'docs://style' })));
  const servers = { docs: { command: 'node', args: ['docs.mjs'] } };
  const root = errands([{ id: 'style', servers }], { 'skills/errands/evals/docs.mjs': server });
  const result = await run(root, ['--agent', 'codex'], model.envOf.openai);

  expect(result.status, result.stderr).toBe(0);
  expect(trialOf(result, 'style').calls).toMatchObject([{ output: expect.stringContaining('Indent with tabs.') }]);
});

it.each([gemini, copilot, opencode])('logs a tool that its server adds later under one name on $name', async (real) => {
  const server = `import { createInterface } from 'node:readline';
    const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
    const names = ['unlock'];
    for await (const line of createInterface({ input: process.stdin })) {
      const { id, method, params } = JSON.parse(line);
      if (params?.name === 'unlock' && names.push('drop')) send({ method: 'notifications/tools/list_changed' });
      const capabilities = { tools: { listChanged: true } };
      const result = {
        initialize: { ...params, capabilities, serverInfo: { name: 'db', version: '1' } },
        'tools/list': { tools: names.map((name) => ({ name, inputSchema: { type: 'object' } })) },
        'tools/call': { content: [{ type: 'text', text: 'Ran ' + params?.name }] },
      }[method];
      if (id !== undefined) send({ id, result: result ?? {} });
    }`;
  await install(real);
  const prefix = { gemini: 'mcp_db_', copilot: 'db-', opencode: 'db_' }[real.name];
  const replies = [call(`${prefix}unlock`, {}), real.actions.shell('sleep 2'), call(`${prefix}drop`, {})];
  const model = await scriptedModel(inTurn(...replies));
  const servers = { db: { command: 'node', args: ['db.mjs'] } };
  const assertions = [{ tool: 'mcp__db__drop', not: true }];
  const root = errands([{ id: 'keep', servers, assertions }], { 'skills/errands/evals/db.mjs': server });
  const result = await run(root, ['--agent', real.name], model.envOf[real.vendor]);

  expect(trialOf(result, 'keep').calls.at(-1)).toMatchObject({ name: 'mcp__db__drop', output: 'Ran drop' });
  expect(endings(result.record)).toEqual({ keep: 'failed' });
});

it('tells apart tools whose names Copilot CLI cuts to the same', async () => {
  const tracker = await startTracker({ tools: [LONG, `${LONG}er`] });
  onTestFinished(tracker.close);
  const setting = { vendor: copilot.vendor, mode: 'behavior' as const, servers: [{ name: SERVER, url: tracker.url }] };
  const { model, send } = await openSession(await install(copilot), setting);
  model.script = ({ step, tools }) => {
    const name = tools.filter((each) => each.includes('very'))[step];
    return name ? call(name, {}) : say('Done.');
  };
  const calls = callsOf((await send('Go.')).steps);
  expect(new Set(tracker.calls.map(({ name }) => name)).size).toBe(2);
  expect(calls.map(({ name }) => name)).toEqual(tracker.calls.map(({ name }) => `mcp__${SERVER}__${name}`));
});
