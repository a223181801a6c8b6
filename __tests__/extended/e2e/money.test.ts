import { expect, test } from 'vitest';
import { call, say } from '../../servers/model.js';
import { cli, run, scriptedModel } from '../../support/cli.js';
import { folder } from '../../support/folders.js';
import { negative, positive, skill, suite } from '../../support/library.js';

const many = (count) =>
  folder(skill('pdf', suite(...Array.from({ length: count }, (_, at) => negative(`case-${at}`)))));

test('plan shows trials, tokens, cost and reasons with no key, and an unknown price as unknown', async () => {
  const root = many(100);
  const plan = JSON.parse((await cli(root, ['plan', '--trials', '3', '--json'])).stdout);
  expect(plan).toMatchObject({
    cases: 100,
    trials: 300,
    cached: 0,
    gate: 'strict',
    skills: [{ name: 'pdf', why: expect.any(String) }],
  });
  expect(plan.tokens).toBeGreaterThan(300 * 10_000);
  expect(plan.costUsd).toBeGreaterThan(0);
  expect((await cli(root, ['plan', '--model', 'house-model'])).stdout).toMatch(/unknown/);
});

test('three hundred trials do not start unasked, and the cost is shown first', async () => {
  const model = await scriptedModel(() => say('Done.'));
  const { status, stdout, stderr } = await cli(many(100), ['run', '--trials', '3'], model.env);
  expect([status, model.requests.length]).toEqual([2, 0]);
  expect(stdout).toMatch(/100 cases × 3 trials[\s\S]*\$\d/);
  expect(stderr).toContain('--yes');
});

test('a cap on the run holds, and leaves an inconclusive record of the results so far', async () => {
  const model = await scriptedModel(() => ({ text: 'Done.', usage: { input: 20_000, output: 100 }, delayMs: 50 }));
  const { record, status } = await run(many(100), ['--trials', '3', '--max-cost', '0.5'], model.env);
  expect([status, record.verdict, record.stopped.cause]).toEqual([3, 'inconclusive', 'budget']);
  expect(record.usage.costUsd).toBeLessThanOrEqual(0.5);
  expect(
    record.cases.flatMap(({ trials }) => trials).filter(({ outcome }) => outcome === 'passed').length,
  ).toBeGreaterThan(1);
});

test('a trial that reaches its own cap is errored, and not tried again', async () => {
  const model = await scriptedModel(() => ({
    ...call('Bash', { command: 'ls' }),
    usage: { input: 150_000, output: 10 },
  }));
  const { record, status } = await run(many(1), [], model.env);
  expect(record.cases[0].trials).toMatchObject([{ outcome: 'errored', error: { kind: 'budget' } }]);
  expect(model.requests.length).toBeLessThanOrEqual(2);
  expect(status).toBe(3);
});

test('a conversation is forecast by its turns', async () => {
  const tokensFor = async (turns) => {
    const evals = suite({ id: 'talk', turns: Array(turns).fill({ user: 'Go on', expect: [{ text_contains: 'ok' }] }) });
    return JSON.parse((await cli(folder(skill('pdf', evals)), ['plan', '--json'])).stdout).tokens;
  };
  expect(await tokensFor(3)).toBe(3 * (await tokensFor(1)));
});

test('the forecast has the tokens of a should-not-trigger case that works until it is stopped', async () => {
  // The scripted model counts four bytes to a token, and writes as much as the forecast supposes.
  const model = await scriptedModel(({ raw }) => ({
    ...call('Bash', { command: 'ls' }),
    text: 'Next '.repeat(800),
    usage: { input: Math.round(raw.length / 4), output: 1000 },
  }));
  const root = many(1);
  const plan = JSON.parse((await cli(root, ['plan', '--json'])).stdout);
  const { usage } = (await run(root, [], model.env)).record;
  expect(usage.requests).toBe(5);
  expect(plan.tokens / (usage.input + usage.output)).toBeCloseTo(1, 1);
});

test('the forecast has the first trial write the prompt cache, and later ones read it', async () => {
  const tokensWritten = async (trials) => {
    const root = folder({
      ...skill('pdf', suite(positive('fires'))),
      'skill-evals.yaml': 'prices: { house: { input: 0, output: 0, cache-write: 1000000 } }',
    });
    return JSON.parse((await cli(root, ['plan', '--model', 'house', '--trials', trials, '--json'])).stdout).costUsd;
  };
  const [one, two] = [await tokensWritten('1'), await tokensWritten('2')];
  expect(one).toBeGreaterThan(15_000);
  expect(two - one).toBeLessThan(1_100);
});
