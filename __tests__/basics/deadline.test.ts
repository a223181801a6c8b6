import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ServerTime, startTimer } from '../../src/basics/deadline.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('time spent waiting for a server is left out, once however many requests wait', () => {
  const [excused, expire] = [new ServerTime(), vi.fn()];
  startTimer(10, expire, excused);
  vi.advanceTimersByTime(4000);
  for (const waiting of [true, true, false]) excused.onWait(waiting);
  vi.advanceTimersByTime(600_000);
  excused.onWait(false);
  vi.advanceTimersByTime(5900);
  expect(expire).not.toHaveBeenCalled();
  vi.advanceTimersByTime(400);
  expect(expire).toHaveBeenCalledOnce();
});

test('a server that never finishes adds an hour at most', () => {
  const [excused, expire] = [new ServerTime(), vi.fn()];
  excused.onWait(true);
  startTimer(10, expire, excused);
  vi.advanceTimersByTime(3_609_000);
  expect(expire).not.toHaveBeenCalled();
  vi.advanceTimersByTime(2000);
  expect(expire).toHaveBeenCalledOnce();
});
