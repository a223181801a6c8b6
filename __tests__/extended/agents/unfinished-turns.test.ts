// What the five real CLIs had done when their turn was cut off. The model is scripted.
import { expect, it } from 'vitest';
import type { Session } from '../../../src/agents/agent.js';
import { pausingAtQuestions } from '../../../src/agents/questions.js';
import { callsOf, type Step } from '../../../src/agents/transcript.js';
import { call, type ModelReply, type Script } from '../../servers/model.js';
import { openSession } from './open-session.js';
import { install, REAL_AGENTS } from './real-agents.js';

/** Cuts a turn off once the model has given these replies, and gives its calls. */
async function cutOff(session: Session, model: { script: Script }, replies: ModelReply[]) {
  const stop = new AbortController();
  const left = [...replies];
  model.script = () => {
    if (left.length === 0) setTimeout(() => stop.abort(new Error('Cut off.')), 1_000);
    return left.shift() ?? { hang: true };
  };
  let stepsSoFar = (): Step[] => [];
  const follow = (given: () => Step[]) => {
    stepsSoFar = given;
  };
  await expect(session.send({ prompt: 'Go.', signal: stop.signal, log: () => {}, follow })).rejects.toThrow('Cut off.');
  return callsOf(stepsSoFar());
}

it.each(REAL_AGENTS)('$name gives the calls of a turn that never ended', async (real) => {
  const { session, model } = await openSession(await install(real), { vendor: real.vendor, mode: 'behavior' });
  const calls = await cutOff(session, model, [real.actions.shell('echo $((6 * 7))'), real.actions.shell('true')]);
  expect(calls).toMatchObject([{ name: 'shell', output: expect.stringContaining('42') }, { name: 'shell' }]);
});

it('leaves out what was given with an earlier question', async () => {
  const [real] = REAL_AGENTS;
  const { session, model } = await openSession(await install(real), { vendor: real.vendor, mode: 'behavior' });
  const options = ['A', 'B'].map((label) => ({ label, description: label }));
  const questions = [{ question: 'Which?', header: 'Kind', multiSelect: false, options }];
  model.script = () => call('AskUserQuestion', { questions });
  const paused = pausingAtQuestions(session);
  const first = await paused.send({ prompt: 'Ask.', signal: AbortSignal.timeout(60_000), log: () => {} });
  expect(first.awaitsAnswer).toBe(true);
  expect(await cutOff(paused, model, [real.actions.shell('true')])).toMatchObject([{ name: 'shell' }]);
});
