import { describe, expect, it } from 'vitest';
import type { CheckOf, Predicate } from '../../src/suites/check.js';
import { judge, sentencesOf } from '../servers/judge.js';
import { gradeOne, judgeModel, outcomeOf } from './trial.js';

const expecting = (expected: unknown, rest = {}): CheckOf<'answer'> => ({
  kind: 'answer',
  expected,
  proseFields: [],
  predicates: {},
  ...rest,
});
const saying = (json: unknown) => ({ answer: JSON.stringify(json) });
const EXPECTED = { label: 'Needs work', ids: [1, 2], owner: null };

describe('the comparison', () => {
  it.each([
    ['the same', EXPECTED, 'passed', 'passed'],
    ['in another order', { owner: null, ids: [1, 2], label: 'Needs work' }, 'passed', 'passed'],
    ['in another case and spacing', { ...EXPECTED, label: ' needs\n WORK' }, 'passed', 'failed'],
    ['with an extra key', { ...EXPECTED, extra: 1 }, 'passed', 'failed'],
    ['without a key that should be null', { label: 'Needs work', ids: [1, 2] }, 'failed', 'failed'],
    ['with a list reordered', { ...EXPECTED, ids: [2, 1] }, 'failed', 'failed'],
    ['with a longer list', { ...EXPECTED, ids: [1, 2, 3] }, 'failed', 'failed'],
    ['with text for a number', { ...EXPECTED, ids: ['1', 2] }, 'failed', 'failed'],
    ['empty', {}, 'failed', 'failed'],
    ['a list', [EXPECTED], 'failed', 'failed'],
  ])('of an answer that is %s', async (_, actual, plain, exact) => {
    expect(await outcomeOf(expecting(EXPECTED), saying(actual))).toBe(plain);
    expect(await outcomeOf(expecting(EXPECTED), saying(actual), { exact: true })).toBe(exact);
  });

  it('names each field that differs', async () => {
    const { reason } = await gradeOne(expecting({ a: { b: [1] }, c: 1 }), saying({ a: { b: [2] } }));
    expect(reason).toBe('a.b[0] is 2, not 1. c is missing.');
  });

  it('fails a refusal', async () => {
    expect(await gradeOne(expecting(EXPECTED), { answer: 'I cannot.' })).toMatchObject({
      outcome: 'failed',
      reason: expect.stringContaining('no JSON'),
    });
  });

  it.each([
    'Not {"n": 2, "longer": true} but\n```json\n{"n": 1}\n```',
    'See [1] and {this}. So: {"n": 1, "text": "a } b"} or {"n": 2}',
  ])('finds the JSON in %j', async (answer) => {
    expect(await outcomeOf(expecting({ n: 1 }), { answer })).toBe('passed');
  });
});

describe('prose fields', () => {
  const check = expecting({ n: 1, items: [{ reason: 'Too old' }], why: 'Stale' }, { proseFields: ['why'] });
  const reworded = { n: 1, items: [{ reason: 'Aged out' }], why: 'Idle' };

  it("go to the judge at any depth, the suite's own among them", async () => {
    const model = judgeModel((request) => judge(request, (sentence) => !sentence.includes('Stale')));
    expect(await gradeOne(check, saying(reworded), { judge: model })).toMatchObject({
      outcome: 'failed',
      reason: 'why: Scripted as false.',
    });
    const sentences = sentencesOf(model.asked[0]).map((each) => each.sentence);
    expect(sentences).toEqual([
      expect.stringMatching(/items\[0\]\.reason.*Too old/),
      expect.stringMatching(/why.*Stale/),
    ]);
    expect(sentences.join()).not.toContain('Aged out');
  });

  it.each([
    ['they are equal', check.expected, false, 'passed'],
    ['another field has failed', { ...reworded, n: 2 }, false, 'failed'],
    ['one is missing', { ...reworded, why: undefined }, false, 'failed'],
    ['the run is exact', reworded, true, 'failed'],
  ])('cost no request where %s', async (_, actual, exact, outcome) => {
    const model = judgeModel((request) => judge(request));
    expect(await outcomeOf(check, saying(actual), { judge: model, exact })).toBe(outcome);
    expect(model.asked).toEqual([]);
  });

  it('are ungraded without a judge', async () => {
    expect(await outcomeOf(check, saying(reworded))).toBe('ungraded');
  });
});

describe('predicates', () => {
  const answer = saying({ note: { text: 'Rerun the job' }, list: ['a', 'b'], none: [], done: true });
  const withPredicate = (predicate: object | null, expected = true) =>
    expecting(
      { has_it: expected },
      { predicates: { has_it: predicate && ({ negate: false, ...predicate } as Predicate) } },
    );
  const all = (...texts: string[]) => texts.map((contains) => ({ contains, ignoreCase: false }));

  it.each<[object, boolean]>([
    [{ test: 'matches', field: 'note.text', all: [{ pattern: '^rerun', flags: 'i' }] }, true],
    [{ test: 'matches', field: 'note.text', all: all('Rerun', 'job') }, true],
    [{ test: 'matches', field: 'note.text', all: all('Rerun', 'JOB') }, false],
    [{ test: 'matches', field: 'list', all: all('"b"') }, true],
    [{ test: 'matches', field: 'list', all: all('"b"'), negate: true }, false],
    [{ test: 'empty', field: 'none' }, true],
    [{ test: 'empty', field: 'absent' }, true],
    [{ test: 'non-empty', field: 'none' }, false],
    [{ test: 'true', field: 'done' }, true],
    [{ test: 'true', field: 'list' }, false],
    [{ test: 'max-length', field: 'note.text', max: 13 }, true],
    [{ test: 'max-length', field: 'list', max: 1 }, false],
  ])('%j holds: %s', async (predicate, holds) => {
    expect(await outcomeOf(withPredicate(predicate, holds), answer)).toBe('passed');
    expect(await outcomeOf(withPredicate(predicate, !holds), answer)).toBe('failed');
  });

  it('fail on a missing field, an empty answer and a key that has none', async () => {
    expect(await outcomeOf(withPredicate({ test: 'matches', field: 'absent', all: all('x') }, false), answer)).toBe(
      'failed',
    );
    expect(await outcomeOf(withPredicate({ test: 'empty', field: 'none' }), saying({}))).toBe('failed');
    expect(await outcomeOf(withPredicate(null), answer)).toBe('failed');
  });

  it('read an answer that is not JSON as raw_output', async () => {
    expect(
      await outcomeOf(withPredicate({ test: 'matches', field: 'raw_output', all: all('Hi') }), { answer: 'Hi all' }),
    ).toBe('passed');
  });

  it('put a rubric that must be false to the judge as forbidden, unless the run is exact', async () => {
    const model = judgeModel((request) => judge(request));
    const check = withPredicate({ test: 'judged', rubric: 'Blames the author' }, false);
    expect(await outcomeOf(check, answer, { judge: model })).toBe('passed');
    expect(await outcomeOf(check, answer, { judge: model, exact: true })).toBe('ungraded');
    expect(model.asked.map(sentencesOf)).toEqual([[{ id: 1, form: 'forbidden', sentence: 'Blames the author' }]]);
  });
});
