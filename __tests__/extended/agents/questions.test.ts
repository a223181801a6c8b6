// The real Codex asks without waiting, and gets its answer as a later message. The model is scripted.
import { expect, it } from 'vitest';
import { NO_ANSWER, pausingAtQuestions } from '../../../src/agents/questions.js';
import { callsOf } from '../../../src/agents/transcript.js';
import { replyOf } from '../../../src/conversation/conversation-log.js';
import { call, say } from '../../servers/model.js';
import { openSession } from './open-session.js';
import { install, REAL_AGENTS } from './real-agents.js';

const [, codex] = REAL_AGENTS;
const ask = call('request_user_input_async', { questions: [{ title: 'Which?', options: ['A', 'B'] }] });
const sleep = call('clock.sleep', { duration_ms: 600_000 });
const QUESTION = 'Which?\n- A\n- B';

async function open(...replies) {
  const opened = await openSession(await install(codex), { vendor: 'openai', mode: 'behavior' });
  opened.model.script = ({ prompt, step }) => (prompt === 'Go.' ? replies[step] : say(`Heard: ${prompt}`));
  const paused = pausingAtQuestions(opened.session);
  const converse = (prompt: string) => paused.send({ prompt, signal: AbortSignal.timeout(60_000), log: () => {} });
  return { ...opened, converse };
}

it('gets the fixed answer where there is no user', async () => {
  const { steps, answer } = await (await open(ask, sleep)).send('Go.');
  expect(steps[0]).toMatchObject({ name: 'ask', input: { question: QUESTION }, output: NO_ANSWER });
  expect(answer).toBe(`Heard: ${NO_ANSWER}`);
});

it("gets the user's answer once it waits, and what it did until then was done without one", async () => {
  const { converse } = await open(ask, codex.actions.shell('touch early'), sleep);
  const first = await converse('Go.');
  expect([first.awaitsAnswer, replyOf(first.steps)]).toEqual([true, QUESTION]);
  expect(callsOf(first.steps).map(({ name }) => name)).toEqual(['ask', 'shell']);
  expect((await converse('B, please.')).answer).toBe('Heard: B, please.');
  expect(first.steps[0].output).toBe('B, please.');
});

it('gets the next prompt as the answer if its turn has ended', async () => {
  const { converse } = await open(ask, say('Tell me.'));
  expect(replyOf((await converse('Go.')).steps)).toBe(`${QUESTION}\nTell me.`);
  expect((await converse('B, please.')).answer).toBe('Heard: B, please.');
});
