// A command that outlasts its call, whose output the model collects with another tool. The model is scripted.
import { expect, it } from 'vitest';
import { callsOf } from '../../../src/agents/transcript.js';
import { call, say } from '../../servers/model.js';
import { openSession } from './open-session.js';
import { install, inTurn, REAL_AGENTS } from './real-agents.js';

const [, , gemini, copilot] = REAL_AGENTS;
const LATE = 'sleep 1; echo $((6 * 7)) failed; exit 1';

it('gives a command on Copilot CLI what was read of it later, and its exit status', async () => {
  const { model, send } = await openSession(await install(copilot), { vendor: 'anthropic', mode: 'behavior' });
  const start = (shellId: string, command: string) =>
    call('bash', { command, description: 'Run it', mode: 'async', shellId });
  const read = (shellId: string) => call('read_bash', { shellId, delay: 20 });
  model.script = inTurn(start('a', LATE), start('b', 'sleep 1; echo fine'), read('a'), read('b'), read('unknown'));
  const [first, second] = callsOf((await send('Go.')).steps);
  expect(first).toMatchObject({ name: 'shell', output: expect.stringContaining('42 failed'), failed: true });
  expect(second.output).toContain('fine');
  expect(second.output).not.toContain('42');
  expect(second.failed).toBeUndefined();
});

it('does so for a command that Copilot CLI itself stopped waiting for', async () => {
  const { model, send } = await openSession(await install(copilot), { vendor: 'anthropic', mode: 'behavior' });
  const command = `echo early; until [ -e go ]; do sleep 0.1; done; ${LATE}`;
  const read = call('read_bash', { shellId: '0', delay: 20 });
  const start = call('bash', { command, description: 'Run it', initial_wait: 1 });
  model.script = inTurn(start, copilot.actions.shell('touch go'), read);
  const [first, second] = callsOf((await send('Go.')).steps);
  expect(first).toMatchObject({ output: expect.stringMatching(/early.*42 failed/s), failed: true });
  expect(second.output).not.toContain('42 failed');
});

it('gives a command on Gemini CLI what was read of it later', async () => {
  const { model, send } = await openSession(await install(gemini), { vendor: 'google', mode: 'behavior' });
  model.script = ({ step, results }) => {
    const pid = Number(/PID: (\d+)/.exec(results.join())?.[1]);
    const start = call('run_shell_command', { command: LATE, is_background: true });
    return [start, call('read_background_output', { pid, delay_ms: 4_000 })][step] ?? say('Done.');
  };
  const [first] = callsOf((await send('Go.')).steps);
  expect(first).toMatchObject({ name: 'shell', output: expect.stringContaining('42 failed') });
});
