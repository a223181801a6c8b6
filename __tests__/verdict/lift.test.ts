import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Outcome, Trial } from '../../src/record/trial.js';
import { NO_USAGE } from '../../src/record/usage.js';
import { liftOf } from '../../src/verdict/lift.js';
import { facts, gate, planned } from './cases.js';

const tried = (head: string, without: string) => ({
  ...facts(),
  trials: [...planned(head), ...planned(without, 'without')],
});

test('the lift and its paired interval match a worked example', () => {
  // 5 pairs won, 1 lost and 4 tied. With one added each way: 4/12 ± 1.96 √((8/12 − (4/12)²) / 12).
  expect(liftOf([tried('PPPPP', 'FFFFF'), tried('FPPFF', 'PPPFF')])).toMatchObject({
    pairs: 10,
    withSkill: 0.7,
    withoutSkill: 0.3,
    lift: { value: 0.4, low: expect.closeTo(-0.0884, 4), high: expect.closeTo(0.7551, 4) },
  });
});

test('the interval holds the lift, is never a point, and flips when the arms are swapped', () => {
  const property = fc.property(
    fc.array(fc.constantFrom('PP', 'PF', 'FP', 'FF'), { minLength: 1, maxLength: 60 }),
    (pairs) => {
      const [a = '', b = ''] = [0, 1].map((side) => pairs.map((pair) => pair[side]).join(''));
      const [lift, flipped] = [liftOf([tried(a, b)])?.lift, liftOf([tried(b, a)])?.lift];
      if (!lift || !flipped) throw new Error('There is no lift.');
      expect(lift.low).toBeLessThanOrEqual(lift.value);
      expect(lift.high).toBeGreaterThanOrEqual(lift.value);
      expect(lift.high).toBeGreaterThan(lift.low);
      expect(flipped.low).toBeCloseTo(-lift.high, 12);
    },
  );
  fc.assert(property, { seed: 4 });
});

test('a trial that errored on either arm takes its partner out', () => {
  expect(liftOf([tried('PEP', 'FFT')])).toMatchObject({ pairs: 1, lift: { value: 1 } });
  expect(liftOf([tried('P', 'E'), tried('P', '')])).toBeNull();
});

test("the skill's extra tokens and time are reported, and the checks that pass without it", async () => {
  const check = (text: string, outcome: Outcome) => ({ kind: 'judged', text, outcome });
  const each = ({ arm, index, metrics }: Trial): Partial<Trial> => ({
    metrics: {
      ...metrics,
      durationMs: arm === 'head' ? 900 : 1000,
      usage: { ...NO_USAGE, input: arm === 'head' ? 700 : 200 },
    },
    checks: [
      check('Is polite', 'passed'),
      check('Fills the form', arm === 'head' ? 'passed' : 'failed'),
      check('Saves it', arm === 'without' && index === 1 ? 'failed' : 'passed'),
      { ...check('Is brief', 'passed'), informational: true },
    ],
  });
  const { cases, verdict } = await gate([{ without: 'F', plannedTrials: 2, each }], { baseline: true });
  expect(verdict).toBe('pass');
  expect(liftOf(cases)).toMatchObject({
    extraTokens: 500,
    extraMs: -100,
    idleChecks: [{ id: 'case-0', text: 'Is polite' }],
  });
});
