import { calcPrice } from '@pydantic/genai-prices';
import { expect, test } from 'vitest';
import { priceOf, tariffOf } from '../../src/sandbox/prices.js';

const MILLIONS = { input: 1e6, output: 1e6, cacheRead: 1e6, cacheWrite: 1e6 };

test('a listed model is priced by kind of token, and a total of many requests at the ordinary rate', async () => {
  expect(await priceOf('claude-sonnet-4-5', MILLIONS, {})).toBeCloseTo(3 + 15 + 0.3 + 3.75);
  expect(await priceOf('claude-sonnet-4-5[1m]', MILLIONS, {})).toBeCloseTo(3 + 15 + 0.3 + 3.75);
});

test.each([20_000, 300_000])('one request of %i tokens is priced at the rate for its length', async (input) => {
  const listed = calcPrice({ input_tokens: input + 500, cache_read_tokens: 500, output_tokens: 70 }, 'gemini-2.5-pro');
  const tariff = await tariffOf('gemini-2.5-pro', {});
  expect(tariff({ input, output: 70, cacheRead: 500, cacheWrite: 0 })).toBeCloseTo(listed.total_price, 8);
});

test('the configuration wins, and its cached tokens cost as input unless it says otherwise', async () => {
  const prices = { 'claude-sonnet-4-5': { input: 1, output: 10, 'cache-read': 0.5 } };
  expect(await priceOf('claude-sonnet-4-5', MILLIONS, prices)).toBeCloseTo(12.5);
});

test.each(['our-own-model', 'constructor', ''])('the price of %j is unknown, and not zero', async (model) => {
  expect(await priceOf(model, MILLIONS, {})).toBeNull();
});
