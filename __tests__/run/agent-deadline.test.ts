import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import type { ModelDelays } from '../../src/basics/model-delays.js';
import { TrialError } from '../../src/record/trial.js';
import { withAgentDeadline } from '../../src/run/agent-deadline.js';
import { TrialLog } from '../../src/run/trial-log.js';
import { resultOf } from '../../src/run/trial-result.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const FOR_EVER = 10_000;
const pass = (seconds: number) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

async function request(delays: ModelDelays, { backOff = 0, silent = 1, streams = 0 }) {
  const watch = delays.watch();
  if (backOff) watch.failed();
  await pass(backOff);
  watch.sent();
  await pass(silent);
  for (let second = 0; second < streams; second++) await pass(1).then(watch.heard);
  watch.end();
}

async function repeat(delays: ModelDelays, each: Parameters<typeof request>[1]) {
  for (let count = 0; count < 1000; count++) await request(delays, each);
}

test.each<[string, (delays: ModelDelays, log: TrialLog) => Promise<unknown>, string]>([
  ['a command that never ends', () => pass(FOR_EVER), 'timeout'],
  ['requests without end', (delays) => repeat(delays, { silent: 4 }), 'timeout'],
  ['a reply without end', (delays) => request(delays, { streams: FOR_EVER }), 'timeout'],
  ['one back-off, then no end', (delays) => request(delays, { backOff: 5 }).then(() => pass(FOR_EVER)), 'timeout'],
  ['one back-off, then nearly all its time', (delays) => request(delays, { backOff: 9 }).then(() => pass(95)), 'done'],
  ['a hang', (delays) => request(delays, { silent: FOR_EVER }), 'model'],
  ['a hang in the last second', (delays) => pass(99).then(() => request(delays, { silent: FOR_EVER })), 'model'],
  ['a back-off before every request', (delays) => repeat(delays, { backOff: 2 }), 'model'],
  ['a stall before every reply', (delays) => repeat(delays, { silent: 40 }), 'model'],
  [
    'a request that failed for good, then no end',
    (_, log) => {
      log.modelError = new TrialError('model', 'Down.');
      return pass(FOR_EVER);
    },
    'model',
  ],
])('with 100 s, %s', async (_, work, ending) => {
  const [log, late] = [new TrialLog(), new TrialError('timeout', 'Late.')];
  const { signal } = new AbortController();
  const ended = withAgentDeadline({ seconds: 100, signal, late, log }, () => work(log.delays, log)).then(
    () => 'done',
    (error) => error.kind,
  );
  await vi.advanceTimersByTimeAsync(155_000);
  expect(await Promise.race([ended, 'still running'])).toBe(ending);
});

test('work that a back-off has stretched is not kept for grading by other checks', async () => {
  const log = new TrialLog();
  log.work = { files: [], deleted: [] };
  const kept = () => resultOf({ position: { arm: 'head', stage: 'planned', index: 0 }, log }, { outcome: 'passed' });
  await Promise.all([request(log.delays, { silent: 5 }), vi.advanceTimersByTimeAsync(10_000)]);
  expect(kept().deleted).toEqual([]);
  await Promise.all([request(log.delays, { backOff: 5 }), vi.advanceTimersByTimeAsync(10_000)]);
  expect(kept().deleted).toBeUndefined();
});
