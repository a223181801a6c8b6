import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Pool } from '../../../src/run/routing/pool.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Runs trials on two processors, on a clock of our own. */
async function simulate(keys, trialMs, limit, fails = (_index) => false) {
  const pool = new Pool(limit, 2);
  const workers = [];
  let most = 0;
  const start = (key) => async () => {
    await wait(400);
    const worker = { key, closed: false, close: async () => void Object.assign(worker, { closed: true }) };
    workers.push(worker);
    most = Math.max(most, workers.filter(({ closed }) => !closed).length);
    return worker;
  };
  const trials = keys.map((key, index) =>
    pool
      .use(
        key,
        start(key),
        async (worker) => {
          await wait(trialMs);
          if (fails(index)) throw new Error('crashed');
          return worker.closed ? 'closed' : worker.key;
        },
        () => true,
      )
      .catch(() => 'failed'),
  );
  await vi.runAllTimersAsync();
  const served = await Promise.all(trials);
  await pool.close();
  expect(workers.filter(({ closed }) => !closed)).toEqual([]);
  return { started: workers.length, most, served };
}

test('quick trials get a process for each processor, and slow ones as many as the limit', async () => {
  expect((await simulate(Array(100).fill('a'), 60, 16)).started).toBe(2);
  expect((await simulate(Array(100).fill('a'), 5000, 16)).started).toBe(16);
});

test('a trial gets a process of its own arm, within one limit for all arms', async () => {
  const keys = [...'aaabbbabab'];
  expect(await simulate(keys, 1000, 2)).toMatchObject({ served: keys, most: 2 });
});

test('a process whose trial failed serves no other', async () => {
  expect(await simulate([...'aaa'], 60, 1, (index) => index === 0)).toMatchObject({
    started: 2,
    served: ['failed', 'a', 'a'],
  });
});
