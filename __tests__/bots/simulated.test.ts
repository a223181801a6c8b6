import { expect, test } from 'vitest';
import { evidenceOf, isJudging, judge } from '../servers/judge.js';
import { call, say } from '../servers/model.js';
import { speechServer } from '../servers/speech.js';
import { callBot } from '../support/bots.js';
import { scriptedModel } from '../support/cli.js';

async function simulate(script: object, keys = {}, settings = {}, hearing = {}) {
  const model = await scriptedModel((request) => {
    if (isJudging(request)) return judge(request);
    return /Booked/.test(request.prompt)
      ? call('end_call', { success: true, reason: 'Got it.' })
      : say('A table, please.');
  });
  const at = (name: string) => ({ endpoint: `${model.url}/v1`, model: name });
  const scenario = {
    persona: 'Hungry',
    goal: 'Book',
    success: 'Booked',
    simulator: at('actor'),
    judge: { eval: at('critic'), ...hearing },
  };
  return { model, ...(await callBot(script, { ...scenario, ...keys }, { settings })) };
}

test('a simulated user hears the greeting and the whole reply, and the judge sees calls without results', async () => {
  const steps = [
    'One moment.',
    { call: 'hold', open: true },
    { pause: 400 },
    { cancel: 'hold' },
    { call: 'book', args: { size: 2 } },
    'Booked.',
  ];
  const metrics = [
    { measure: 'function_calls', calls: [{ name: 'book', args: { size: 2 } }] },
    { measure: 'latency', max_value: 60 },
    { name: 'kind', criterion: 'Is kind', min_score: 1 },
  ];
  const { run, model } = await simulate({ greeting: 'Welcome.', rules: [{ when: 'table', steps }] }, { metrics });
  expect(run.checks.map((check) => check.outcome)).toEqual(['passed', 'passed', 'passed', 'passed']);
  expect(run.checks[3].reason).toBe('2 of 2 replies met it.');
  expect(model.requests.map(({ body }) => body.model)).toEqual(['actor', 'actor', 'critic']);
  expect(model.requests.slice(0, 2).map(({ prompt }) => prompt)).toEqual(['Welcome.', 'One moment.\nBooked.']);
  expect(evidenceOf(model.requests[2])).toContain('"name":"book"');
  expect(model.requests[2].raw).not.toContain('backend row');
});

test('in audio a simulated user speaks aloud, and hears what the bot is heard to say', async () => {
  const { url, spoken } = await speechServer({ heard: 'Booked aloud.' });
  const user = { modality: 'audio', speech: { service: 'voice' } };
  const settings = { speech: { voice: { url } }, transcription: { ears: { url } } };
  const script = { hears: ['table'], rules: [{ when: 'table', steps: ['Written only.'] }] };
  const { run, sent } = await simulate(script, { user }, settings, {
    modality: 'audio',
    transcription: { service: 'ears' },
  });
  expect(run).toMatchObject({ outcome: 'passed', conversation: { turns: [{ reply: 'Booked aloud.' }] } });
  expect(spoken).toMatchObject([{ body: { input: 'A table, please.' } }]);
  expect(sent.at(-1).type).toBe('raw-audio');
});

test('a bot that never answers ends the run at the cap on silence', async () => {
  const { run, sent } = await simulate({}, { max_silence_s: 0.2 });
  expect(run).toMatchObject({ outcome: 'failed', failures: ['max_silence'] });
  expect(sent.at(-1).data.content).toBe('A table, please.');
});

test.each([
  [{ hangUp: 'Bye' }, 'passed', 'The bot hung up.'],
  [{ crash: true }, 'errored', 'The bot hung up (code 1006).'],
])('a bot that ends the call by %j has %s', async (step, outcome, ending) => {
  const { run } = await simulate({ rules: [{ when: '.', steps: ['All set, goodbye.', step] }] });
  expect(run).toMatchObject({ outcome, conversation: { ending } });
});
