import { expect, test } from 'vitest';
import { judge } from '../../servers/judge.js';
import { answering, outcomes, runningBot, scenario } from '../../support/bots.js';
import { run, scriptedModel } from '../../support/cli.js';
import { folder } from '../../support/folders.js';

test('a folder of scenarios runs against a running bot with no key, past a fragment and files that do not load', async () => {
  const bot = await runningBot(answering('Fine.'));
  const [own, given] = [await scriptedModel((request) => judge(request, () => false)), await scriptedModel(judge)];
  const root = folder({
    'talks/judged.yaml': `${scenario('judged', { eval: 'Is well' })}judge: !include judge.yaml\n`,
    'talks/judge.yaml': `eval: {endpoint: "${own.url}/v1", model: own}`,
    'talks/plain.yaml': scenario('plain', { text_contains: 'Fine' }),
    'talks/invalid.yaml': 'name: invalid\nturns: [{dtmf: x}]',
    'talks/unparsed.yaml': 'name: unparsed\nturns: [{',
  });
  const judging = ['--judge-url', `${given.url}/v1`, '--judge-model', 'given'];
  const { status, record, stdout, stderr } = await run(root, [
    'talks',
    '--bot-url',
    bot.url,
    '--stop-bot',
    '--verbose',
    ...judging,
  ]);
  expect(outcomes(record)).toEqual({
    judged: 'passed',
    plain: 'passed',
    'talks/invalid.yaml': 'errored',
    'talks/unparsed.yaml': 'errored',
  });
  expect(status).toBe(3);
  expect([own.requests.length, given.requests.map(({ body }) => body.model)]).toEqual([0, ['given']]);
  expect(stdout + stderr).toMatch(/plain: user: Hi[\s\S]*plain: reply: Fine\.[\s\S]*plain: turn 1 passed/);
  expect(await bot.exited).toEqual([0, null]);
});

test('a scenario that cannot run is a set-up error', async () => {
  const user = { modality: 'audio', speech: { service: 'kokoro' } };
  const { status, stderr } = await run(folder({ 'a.yaml': scenario('a', {}, { user }) }), ['a.yaml']);
  expect(status).toBe(2);
  expect(stderr).toMatch(/--bot-url[\s\S]*speech service kokoro/);
});
