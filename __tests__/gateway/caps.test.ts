import { expect, test } from 'vitest';
import { NO_USAGE } from '../../src/record/usage.js';
import { scriptedModel } from '../support/cli.js';
import { ask, gatewayTo, MESSAGE, send, serverOf } from './setting.js';

/** Each reply is 1,000 tokens, which is one dollar. */
const dollarModel = (delayMs = 0) => scriptedModel(() => ({ text: 'Hi', delayMs, usage: { input: 900, output: 100 } }));

test.each([
  [{ maxCost: 4.5 }, 'priced', '$4.50. Raise `max-cost`'],
  [{ maxTokens: 4500, maxCost: 100 }, 'unpriced', '4,500 tokens. Raise `max-tokens`'],
])('%j holds with forty requests at once', async (settings, name, message) => {
  const model = await dollarModel(50);
  const { issueToken, halts, gateway } = await gatewayTo(model.env, settings);
  const tokens = Array.from({ length: 40 }, () => issueToken());
  await Promise.all(tokens.map((token) => ask(token, { ...MESSAGE, model: name })));
  expect([model.requests.length, gateway.spent().costUsd]).toEqual([4, name === 'priced' ? 4 : null]);
  expect(halts).toEqual([{ cause: 'budget', message: expect.stringContaining(message) }]);
  expect(tokens.filter((token) => token.read().error?.kind === 'stopped')).toHaveLength(36);
});

test.each([
  [{ maxCost: 0.03 }, undefined, 2],
  [{ maxBudgetUsd: 0.02 }, 0.02, 2],
  [{ maxCost: 0.02, maxTokens: 3500 }, undefined, 3],
  [{}, 0.02, 2],
  [{ maxTokens: 100_000 }, 0.02, 5],
])(
  'with no price, under %j and a trial cap of %s, %i of five requests go through',
  async (settings, maxCostUsd, sent) => {
    const { issueToken, gateway } = await gatewayTo((await dollarModel()).env, settings);
    const token = issueToken({ maxCostUsd });
    for (let each = 0; each < 5; each++) await ask(token, { ...MESSAGE, model: 'unpriced' });
    expect(gateway.spent()).toMatchObject({ requests: sent, costUsd: null });
  },
);

test('far from the cap, requests do not wait for each other', async () => {
  const model = await scriptedModel(() => ({ hang: true }));
  const { issueToken } = await gatewayTo(model.env, { maxCost: 100 });
  for (let each = 0; each < 20; each++) send(issueToken()).catch(() => {});
  await expect.poll(() => model.requests.length, { timeout: 20_000 }).toBe(20);
});

test('requests that prove dearer than they look make the later ones wait', async () => {
  const model = await scriptedModel(() => ({ text: 'Hi', delayMs: 50, usage: { input: 10, output: 19_990 } }));
  const { issueToken, gateway } = await gatewayTo(model.env, { maxCost: 70 });
  await ask(issueToken());
  await Promise.all(Array.from({ length: 20 }, () => ask(issueToken())));
  expect(gateway.spent().costUsd).toBeCloseTo(60);
});

test('a run that needs nothing more after passing its cap is not halted', async () => {
  const { issueToken, halts } = await gatewayTo((await dollarModel()).env, { maxCost: 0.01 });
  expect([(await ask(issueToken())).status, halts]).toEqual([200, []]);
});

test("a trial's cap costs that trial alone, and starts again with the next", async () => {
  const model = await dollarModel(20);
  const { issueToken, halts } = await gatewayTo(model.env);
  const token = issueToken({ maxCostUsd: 1.5 });
  await Promise.all([1, 2, 3, 4].map(() => ask(token)));
  const error = { kind: 'budget', message: expect.stringContaining('max-budget-usd') };
  expect(token.read()).toMatchObject({ usage: { costUsd: 2 }, error });
  expect([(await ask(token)).status, halts]).toEqual([200, []]);
});

test('a request that is given up makes room for the one that waits', async () => {
  const model = await scriptedModel(({ prompt }) => (prompt === 'Hello' ? { hang: true } : { text: 'Hi' }));
  const { issueToken } = await gatewayTo(model.env, { maxCost: 1.5 });
  const hung = issueToken();
  send(hung).catch(() => {});
  await expect.poll(() => model.requests.length, { timeout: 20_000 }).toBe(1);
  const waiting = ask(issueToken(), { ...MESSAGE, messages: [{ role: 'user', content: 'Next' }] });
  hung.revoke();
  expect((await waiting).status).toBe(200);
});

test('a server that counts nothing cannot run past the cap', async () => {
  const { url } = await serverOf((_, response) => response.end('{}'));
  const { issueToken, halts } = await gatewayTo({}, { maxTokens: 1500 });
  const token = issueToken({ upstream: { baseUrl: url } });
  expect([(await ask(token)).status, (await ask(token)).status, (await ask(token)).status]).toEqual([200, 200, 400]);
  expect(halts).toHaveLength(1);
});

test('a free endpoint costs nothing and is under no cap', async () => {
  const { issueToken, gateway } = await gatewayTo({}, { maxCost: 0.1, maxTokens: 10 });
  const token = issueToken({ upstream: { baseUrl: (await dollarModel()).url, free: true }, maxCostUsd: 0.1 });
  await ask(token);
  await ask(token);
  expect(gateway.spent()).toMatchObject({ requests: 2, input: 1800, costUsd: 0 });
});

test("a direct sign-in's own account counts towards the cap", async () => {
  const { issueToken, halts, gateway } = await gatewayTo({ CLAUDE_CODE_OAUTH_TOKEN: 'made-up' }, { maxCost: 1 });
  const token = issueToken();
  token.charge({ ...NO_USAGE, costUsd: 0.6 });
  expect([token.access.via, halts]).toEqual(['direct', []]);
  token.charge({ ...NO_USAGE, costUsd: 0.6 });
  expect([gateway.spent().costUsd, halts.length]).toEqual([1.2, 1]);
});

test('a direct sign-in is refused where the network is closed', async () => {
  const { issueToken } = await gatewayTo({ CLAUDE_CODE_OAUTH_TOKEN: 'made-up' }, { network: 'none' });
  expect(issueToken).toThrow('cannot go through it');
});
