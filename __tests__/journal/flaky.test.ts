import { expect, test } from 'vitest';
import { rankFlaky } from '../../src/journal/flaky.js';
import { parseJournal } from '../../src/journal/read.js';
import { additionsOf } from '../../src/journal/record-run.js';
import type { TriedCase } from '../../src/record/case-result.js';
import type { UndecidedRecord } from '../../src/verdict/decide.js';
import { COLUMN, planned } from '../verdict/cases.js';
import { line, runOf, tried } from './runs.js';

const ran = (cases: TriedCase[], more?: Partial<UndecidedRecord>) =>
  additionsOf(runOf(cases, more), { root: '.', journal: true })[0]?.lines[0] ?? '';

function rank(...lines: string[]) {
  const { flaky, broken } = rankFlaky(new Map([['j', parseJournal(lines.join('\n'), 'j').records]]));
  return { flaky: flaky.map((c) => `${c.case} ${c.failedRuns}/${c.runs}`), broken: broken.map((c) => c.case) };
}

test('cases rank by how often they failed over the runs that graded them, and one that always fails is broken', () => {
  const ranking = rank(
    ran([tried('rare', 'F'), tried('often', 'F'), tried('never', 'P'), tried('always', 'F')]),
    ran([tried('rare', 'P'), tried('often', 'P'), tried('never', 'E'), tried('always', 'F')]),
    ran([tried('rare', 'P'), tried('often', 'E')]),
    ran([tried('rare', 'P')]),
  );
  expect(ranking).toEqual({ flaky: ['often 1/2', 'rare 1/4'], broken: ['always'] });
});

test('a pass and a failure within one run are flaky, and a pass on the base arm is not', () => {
  const regressed = tried('b', 'F', { trials: [...planned('F'), ...planned('P', 'base')] });
  expect(rank(ran([tried('a', 'PF'), regressed]))).toEqual({ flaky: ['a 1/1'], broken: ['b'] });
});

test('a case that passes after its skill, its own text or the model changed was fixed, not flaky', () => {
  const failed = ran([tried('a', 'F')]);
  const skills = runOf([]).skills.map((skill) => ({ ...skill, digest: 'd2' }));
  const later = [
    ran([tried('a', 'P')], { skills }),
    ran([tried('a', 'P', { digest: 'other' })]),
    ran([tried('a', 'P')], { columns: [{ ...COLUMN, model: 'other' }] }),
  ];
  for (const passed of later) expect(rank(failed, passed)).toEqual({ flaky: [], broken: [] });
});

test('each model of the last run has its own broken cases', () => {
  const columns = [COLUMN, { ...COLUMN, model: 'other' }];
  const cases = [tried('a', 'F'), tried('b', 'P'), tried('a', 'P', { column: 1 }), tried('b', 'F', { column: 1 })];
  const lines = additionsOf(runOf(cases, { columns }), { root: '.', journal: true })[0]?.lines ?? [];
  expect(rank(...lines)).toEqual({ flaky: [], broken: ['a', 'b'] });
});

test("Magpie's lines have the same content where they have the same clean commit", () => {
  const failed = line({ graded_cases: ['a'], failed_cases: ['a'] });
  expect(rank(failed, line({ graded_cases: ['a'] }), line({ graded_cases: ['b'] }), line()).flaky).toEqual(['a 1/3']);
  expect(rank(failed, line({ graded_cases: ['a'], ref: 'other' })).flaky).toEqual([]);
  expect(rank(failed, line({ graded_cases: ['a'], dirty: true })).flaky).toEqual([]);
});
