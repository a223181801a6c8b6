// One contract for MCP servers, held by the five real CLIs. The model is scripted.
import { describe, expect, it, onTestFinished } from 'vitest';
import type { Ruling, SessionSetting } from '../../../src/agents/agent.js';
import { callsOf } from '../../../src/agents/transcript.js';
import { startTracker } from '../../servers/mcp.js';
import { call } from '../../servers/model.js';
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
    const outputs = ['BUG-7 is open', expect.stringContaining('The tracker is down.'), 'BUG-7 is old'];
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

  it('does not go on without a server that is gone', async () => {
    const tracker = await startTracker();
    await tracker.close();
    const setting = { vendor: real.vendor, servers: [{ name: 'tracker', url: tracker.url }] };
    const trial = openSession(await install(real), setting).then(({ send }) => send('Go.'));
    await expect(trial).rejects.toThrow(/tracker/);
  });
});
