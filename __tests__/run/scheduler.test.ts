import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Policy } from '../../src/record/run-record.js';
import { type RunTrial, schedule } from '../../src/run/scheduler.js';
import { factsOf, gate, lettered, type Scripted, scriptedAgent } from '../verdict/cases.js';

const POLICY: Policy = { gate: 'regression', baseline: false, caseCount: 10 };

/** How many attempts each arm and stage got. */
async function spent(scripted: Scripted, policy: Partial<Policy> = {}) {
  const counts: Record<string, number> = {};
  for (const { arm, stage } of (await gate([scripted], { ...POLICY, ...policy })).cases[0]?.trials ?? []) {
    counts[`${arm} ${stage}`] = (counts[`${arm} ${stage}`] ?? 0) + 1;
  }
  return counts;
}

const paired = (count: number) => ({ 'head follow-up': count, 'base follow-up': count });

test('a case that passes gets its planned trials and no more', async () => {
  expect(await spent({ plannedTrials: 3 })).toEqual({ 'head planned': 3 });
  expect(await spent({ plannedTrials: 3, head: 'FFP', rule: { kind: 'pass@k' } })).toEqual({ 'head planned': 3 });
});

test('a case that fails gets fresh trials on both arms until it is settled', async () => {
  expect(await spent({ head: 'F|P' })).toEqual({ 'head planned': 1, ...paired(3) });
  expect(await spent({ head: 'F', base: 'F' })).toEqual({ 'head planned': 1, ...paired(3) });
  expect(await spent({ head: 'F' })).toEqual({ 'head planned': 1, ...paired(6) });
});

test('a larger run asks for more evidence, up to a cap', async () => {
  expect(await spent({ head: 'F' }, { caseCount: 300 })).toMatchObject(paired(9));
  expect(await spent({ head: 'FPP' }, { caseCount: 300 })).toMatchObject(paired(24));
  expect(await spent({ head: 'FFP', comparable: false }, { caseCount: 300 })).toMatchObject({ 'head follow-up': 48 });
});

test('a case whose skill the base lacks is never run on the base', async () => {
  expect(await spent({ head: 'F', comparable: false, change: 'new' })).toEqual({
    'head planned': 1,
    'head follow-up': 13,
  });
});

test('there are no follow-up trials where none could block', async () => {
  for (const gate of ['strict', 'off'] as const)
    expect(await spent({ head: 'F' }, { gate })).toEqual({ 'head planned': 1 });
  expect(await spent({ head: 'F', purpose: 'capability' })).toEqual({ 'head planned': 1 });
  expect(await spent({ head: 'F', implied: true, comparable: false, change: 'new' })).toEqual({ 'head planned': 1 });
  expect(await spent({ head: 'U' })).toEqual({ 'head planned': 1 });
});

test('a baseline adds the arm without the skill to behavior cases that have a skill', async () => {
  const baseline = { baseline: true };
  expect(await spent({ plannedTrials: 2, without: 'F' }, baseline)).toEqual({
    'head planned': 2,
    'without planned': 2,
  });
  expect(await spent({ mode: 'routing' }, baseline)).toEqual({ 'head planned': 1 });
  expect(await spent({ skill: null }, baseline)).toEqual({ 'head planned': 1 });
});

test.each([
  ['E|P', 2],
  ['E', 3],
  ['T', 2],
  ['X', 1],
  ['B', 1],
  ['S', 1],
])('a trial that answers %s is attempted %i times', async (head, attempts) => {
  expect(await spent({ head }, { gate: 'strict' })).toEqual({ 'head planned': attempts });
});

test('a case that cannot be staged gets one trial', async () => {
  const fault = { message: 'No fixture.', onBase: false };
  expect(await spent({ head: 'X', plannedTrials: 5, fault }, { baseline: true })).toEqual({ 'head planned': 1 });
});

test('a time-out is compared with the base first, and retried only if the base does no better', async () => {
  expect(await spent({ head: 'T' })).toEqual({ 'head planned': 1, ...paired(6) });
  expect(await spent({ head: 'T', base: 'T' })).toEqual({ 'head planned': 1, ...paired(3) });
  expect(await spent({ head: 'T|P' })).toEqual({ 'head planned': 2, ...paired(3) });
});

test('follow-ups end when a whole round is lost to errors', async () => {
  expect(await spent({ head: 'F', base: 'E' })).toEqual({
    'head planned': 1,
    'head follow-up': 3,
    'base follow-up': 9,
  });
});

test('all cases start at once, and so does each round of follow-ups', async () => {
  const cases = [{ head: 'F' }, {}, {}];
  const agent = scriptedAgent(cases);
  const waves: number[] = [];
  let waiting: (() => void)[] = [];
  const release = () => {
    waves.push(waiting.length);
    for (const resume of waiting) resume();
    waiting = [];
  };
  await schedule(factsOf(cases), POLICY, async (...slot) => {
    await new Promise<void>((resume) => waiting.push(resume) === 1 && setImmediate(release));
    return agent(...slot);
  });
  expect(waves).toEqual([3, 6, 6]);
});

test('nothing more is asked after an abort, or after a trial says that the run has stopped', async () => {
  const controller = new AbortController();
  const agent = scriptedAgent([{ head: 'F' }]);
  const aborting: RunTrial = (...slot) => agent(...slot).finally(() => controller.abort());
  expect((await schedule(factsOf([{}]), POLICY, aborting, controller.signal))[0]?.trials).toHaveLength(1);
  const { cases } = await gate([{ head: 'S' }, { head: 'F' }, { head: 'E' }]);
  expect(cases.map(({ trials }) => trials.length)).toEqual([1, 1, 1]);
});

test('an error that ends the run is passed on, and no other case goes on spending', async () => {
  let asked = 0;
  const running = schedule(factsOf([{}, {}]), POLICY, async (caseIndex, arm, stage, index) => {
    asked++;
    if (caseIndex === 0) throw new Error('The key was refused.');
    await new Promise(setImmediate);
    return lettered('F', { arm, stage, index });
  });
  await expect(running).rejects.toThrow('The key was refused.');
  await new Promise((resolve) => setTimeout(resolve, 10));
  expect(asked).toBe(2);
});

test("whatever the agent answers, a case's trials are bounded and depend on no other case and no timing", async () => {
  const answers = fc.string({ unit: fc.constantFrom(...'PPFFFETUB'), minLength: 1, maxLength: 12 });
  const scripted = fc.record({
    head: answers,
    base: answers,
    comparable: fc.boolean(),
    change: fc.constantFrom('new', 'unchanged'),
    plannedTrials: fc.integer({ min: 1, max: 3 }),
  });
  /** Answers by the trial's identity, as a cache would, after a varying wait. */
  const replaying = (cases: Scripted[], waits: number[]): RunTrial => {
    const attempts = new Map<string, number>();
    return async (caseIndex, arm, stage, index) => {
      const key = [caseIndex, arm, stage, index].join();
      attempts.set(key, (attempts.get(key) ?? 0) + 1);
      for (let tick = waits.pop() ?? 0; tick > 0; tick--) await Promise.resolve();
      const letters = cases[caseIndex]?.[arm] ?? 'P';
      return lettered(letters.charAt((index + stage.length + (attempts.get(key) ?? 0)) % letters.length), {
        arm,
        stage,
        index,
      });
    };
  };
  const property = fc.asyncProperty(
    scripted,
    fc.array(scripted, { maxLength: 3 }),
    fc.array(fc.nat(20)),
    async (own, others, waits) => {
      const [alone] = await schedule(factsOf([own]), POLICY, replaying([own], []));
      const [among] = await schedule(factsOf([own, ...others]), POLICY, replaying([own, ...others], waits));
      expect(among).toEqual(alone);
      expect(alone?.trials.length).toBeLessThanOrEqual(3 * (3 + 48 + 24));
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 150 });
});
