import { describe, expect, test } from 'vitest';
import { type RunRecord, runRecordSchema } from '../../src/record/run-record.js';
import type { Trial } from '../../src/record/trial.js';
import { decide } from '../../src/verdict/decide.js';
import { outcomeOf } from '../../src/verdict/outcome.js';
import { COLUMN, draft, facts, gate, planned, type Scripted } from './cases.js';

const NEW = { change: 'new', comparable: false } as const;
const FIRE = { mode: 'routing', trigger: { expect: 'fire', skill: 'pdf' } } as const;
const QUIET = { mode: 'routing', trigger: { expect: 'quiet', skill: 'pdf' } } as const;
const IMPLIED = { ...FIRE, implied: true } as const;
const STRICT = { gate: 'strict' } as const;
const fault = (onBase: boolean): Scripted => ({ head: 'X', fault: { message: 'No fixture.', onBase } });
const changed = { name: 'pdf', path: 'skills/pdf', digest: '', changed: true, hasSuites: true, modes: [], why: '' };
const OTHER = { skill: 'docs', skillPath: 'skills/docs' };
const codes = ({ notes }: RunRecord) => notes.map(({ code }) => code);
const times = (count: number, scripted: Scripted): Scripted[] => Array(count).fill(scripted);

const RELIABLE = { comparable: false, past: { runs: [{ date: '2026-01-01', passed: 9, failed: 0 }], steers: false } };

describe('a case under the regression gate', () => {
  // biome-ignore format: a table
  test.each<[string, Scripted, string, string, string]>([
    ['that passes', {}, 'passing', 'pass', '1 of 1'],
    ['that only the base passes', { head: 'F' }, 'regressed', 'fail', 'base 6 of 6, this change 0 of 6'],
    ['that only the base passes, with one trial lost to an outage', { head: 'FM|F' }, 'regressed', 'fail', 'base 6 of 6, this change 0 of 6'],
    ['that only the base passes, with half lost to an outage', { head: 'FM', base: 'PM' }, 'errored', 'inconclusive', 'base 6 of 6, this change 0 of 6; too few follow-up trials were graded to settle it'],
    ['that has drifted', { ...RELIABLE, head: 'F' }, 'regressed', 'fail', '0 of 10; 9 of 9 in earlier runs'],
    ['that seems to have drifted, with half lost to an outage', { ...RELIABLE, head: 'FM' }, 'errored', 'inconclusive', '0 of 10; too few follow-up trials were graded to settle it'],
    ['that fails once', { head: 'F|P' }, 'flaky', 'pass', 'base 3 of 3, this change 3 of 3; in the planned trials it failed'],
    ['that fails on both arms', { head: 'F', base: 'F' }, 'already-failing', 'pass', 'base 0 of 3, this change 0 of 3'],
    ['of a new skill that keeps failing', { ...NEW, head: 'F' }, 'new-failing', 'fail', '0 of 10; it fails more often than not'],
    ['of a new skill that fails once', { ...NEW, head: 'F|P' }, 'flaky', 'pass', '3 of 4'],
    ['that was edited and fails on both arms', { change: 'edited', head: 'F', base: 'F' }, 'new-failing', 'fail', 'base 0 of 3, this change 0 of 9; before the edit 5 of 5; it fails more often than not'],
    ['that failed before an edit, and fails on both arms after', { change: 'edited', head: 'F', base: 'F', before: 'F' }, 'already-failing', 'pass', 'base 0 of 3, this change 0 of 9; before the edit 0 of 5'],
    ['that was edited, where an outage hides what it did before', { change: 'edited', head: 'F', base: 'F', before: 'M' }, 'errored', 'inconclusive', 'base 0 of 3, this change 0 of 9; before the edit 5 errored; too few follow-up trials were graded to settle it'],
    ['that is new and that only the base passes', { change: 'new', head: 'F' }, 'regressed', 'fail', 'base 6 of 6, this change 0 of 6'],
    ['that times out only on the head', { head: 'T' }, 'regressed', 'fail', 'base 6 of 6, this change 6 timed out'],
    ['that times out where the base fails in time', { head: 'T', base: 'F' }, 'regressed', 'fail', 'base 0 of 6, this change 6 timed out'],
    ['that times out on both arms', { head: 'T', base: 'T' }, 'errored', 'inconclusive', 'base 3 timed out, this change 3 timed out'],
    ['that times out once', { head: 'T|P' }, 'flaky', 'pass', 'base 3 of 3, this change 3 of 3; in the planned trials it timed out'],
    ['that crashes once', { head: 'E|P' }, 'passing', 'pass', '1 of 1'],
    ['that keeps crashing', { head: 'E' }, 'errored', 'inconclusive', '1 errored'],
    ['that fails where the base crashes', { head: 'F', base: 'E' }, 'errored', 'inconclusive', 'base 3 errored, this change 0 of 3; too few follow-up trials were graded to settle it'],
    ['that fails where the base times out', { head: 'F', base: 'T' }, 'errored', 'inconclusive', 'base 3 timed out, this change 0 of 3; too few follow-up trials were graded to settle it'],
    ['that is new, fails, and then crashes', { ...NEW, head: 'F|E' }, 'errored', 'inconclusive', '0 of 1 (3 errored); too few follow-up trials were graded to settle it'],
    ['that nothing can decide', { head: 'U' }, 'ungraded', 'pass', '1 ungraded'],
    ['that cannot be staged', fault(false), 'errored', 'inconclusive', 'could not be staged'],
    ['that the base cannot stage either', fault(true), 'errored', 'pass', 'could not be staged; the base has the same fault'],
    ['of severity P0 that fails on both arms', { severity: 'P0', head: 'F', base: 'F' }, 'already-failing', 'fail', 'base 0 of 3, this change 0 of 3; a P0 case blocks whenever it fails'],
    ['of severity P1 that fails on both arms', { severity: 'P1', head: 'F', base: 'F' }, 'already-failing', 'pass', 'base 0 of 3, this change 0 of 3'],
    ['that tracks a capability and fails', { purpose: 'capability', severity: 'P0', head: 'F' }, 'failing', 'pass', '0 of 1; a capability case never blocks'],
    ['that tracks a capability and crashes', { purpose: 'capability', head: 'E' }, 'errored', 'pass', '1 errored'],
    ['that is implied and that only the base fires', { ...IMPLIED, head: 'F' }, 'regressed', 'fail', 'base 6 of 6, this change 0 of 6'],
    ['that is implied, new, P0 and fires on neither arm', { ...IMPLIED, change: 'new', severity: 'P0', head: 'F', base: 'F' }, 'already-failing', 'pass', 'base 0 of 3, this change 0 of 3'],
    ['that is implied and has no base', { ...IMPLIED, ...NEW, head: 'F' }, 'failing', 'pass', "0 of 1; a behavior case's prompt blocks routing only if it did better on the base"],
    ['that is implied and crashes', { ...IMPLIED, head: 'E' }, 'errored', 'inconclusive', '1 errored'],
  ])('%s', async (_, scripted, standing, verdict, evidence) => {
    const record = await gate([scripted, {}]);
    expect(record.cases[0]).toMatchObject({ standing, evidence, blocks: verdict === 'fail' });
    expect(record.verdict).toBe(verdict);
  });

  test("is fixed where the base's journal has it only failing", async () => {
    const cases = [0, 1].map((passed) => ({ id: `case-${passed}`, mode: 'behavior' as const, passed, graded: 4 }));
    const record = await gate([{}, {}, {}], {}, { history: [{ suite: facts().suite, runs: [], cases }] });
    expect(record.cases.map(({ standing }) => standing)).toEqual(['fixed', 'passing', 'passing']);
    expect(record.cases[0]?.evidence).toBe('base 0 of 4 in its journal, this change 1 of 1');
    expect(record.reason).toBe('No regression was found, and 3 of 3 cases passed.');
  });

  test('cannot pass on a failure that was never followed up', () => {
    expect(decide(draft([{ ...facts(), trials: planned('F') }])).verdict).toBe('inconclusive');
  });
});

describe("a case's outcome", () => {
  const half = { rule: { kind: 'trigger-rate', rate: 0.5 } } as const;
  test.each<[string, string, Scripted]>([
    ['PPP', 'passed', {}],
    ['PPF', 'failed', {}],
    ['PPE', 'errored', { rule: { kind: 'pass^k' } }],
    ['FEE', 'failed', {}],
    ['PU', 'passed', {}],
    ['UE', 'errored', {}],
    ['FFP', 'passed', { rule: { kind: 'pass@k' } }],
    ['EEP', 'passed', { rule: { kind: 'pass@k' } }],
    ['FFE', 'errored', { rule: { kind: 'pass@k' } }],
    ['FFF', 'failed', { rule: { kind: 'pass@k' } }],
    ['PF', 'passed', { ...FIRE, ...half }],
    ['PFF', 'failed', { ...FIRE, ...half }],
    ['PPE', 'passed', { ...FIRE, ...half }],
    ['PF', 'failed', { ...QUIET, ...half }],
    ['PPF', 'passed', { ...QUIET, ...half }],
    ['PTT', 'errored', { ...QUIET, ...half }],
  ])('of %s is %s for %j', (letters, outcome, more) => {
    expect(outcomeOf({ ...facts({ ...more, plannedTrials: letters.length }), trials: planned(letters) })).toBe(outcome);
  });
});

describe('a broad drop', () => {
  const shaky = { head: 'FPPP' };

  test('fails the run although no case does, and names the cases', async () => {
    const record = await gate([...times(4, { head: 'F|FPP' }), {}], { caseCount: 300 });
    expect(record.cases.some(({ blocks }) => blocks)).toBe(false);
    expect(record).toMatchObject({ verdict: 'fail', reason: 'There is a broad drop against the base across 4 cases.' });
    expect(record.notes[0]?.message).toContain('base 96 of 96, this change 64 of 96. Look first at pdf/case-0,');
  });

  test('is not claimed for one broken case among flaky ones', async () => {
    const record = await gate([{ head: 'F' }, ...times(3, shaky)]);
    expect([record.reason, codes(record)]).toEqual(['1 case regressed.', []]);
  });

  test('is not claimed for one case that leans worse, which gets a note', async () => {
    const record = await gate([{ head: 'F|FFPPP' }], { caseCount: 5000 });
    expect([record.verdict, codes(record)]).toEqual(['pass', ['possible-regression']]);
  });
});

describe('the policy', () => {
  test('strict needs every case to pass, but for capability and implied cases', async () => {
    const spared = [{ purpose: 'capability', head: 'F' } as const, { ...IMPLIED, head: 'F' }, {}];
    expect(await gate(spared, STRICT)).toMatchObject({ verdict: 'pass', reason: '1 of 2 cases passed (1 failing).' });
    const record = await gate([{ head: 'F|P' }, { head: 'E' }], STRICT);
    expect(record).toMatchObject({ verdict: 'fail', reason: '1 case failed.' });
    expect(record.cases[0]).toMatchObject({ standing: 'failing', blocks: true });
  });

  test('a minimum accuracy is a floor under either gate, and excuses no case', async () => {
    const cases = [...times(3, FIRE), { ...FIRE, head: 'F', base: 'F' }, { ...IMPLIED, head: 'F', base: 'F' }];
    expect((await gate(cases, { minAccuracy: 0.75 })).verdict).toBe('pass');
    expect((await gate(cases, { minAccuracy: 0.8 })).reason).toBe(
      'Routing accuracy (3 of 4) is under the minimum of 0.8.',
    );
    expect((await gate(cases, { ...STRICT, minAccuracy: 0.5 })).reason).toBe('1 case failed.');
    expect((await gate(cases, { ...STRICT, minAccuracy: 0.8 })).reason).toMatch(/^1 case failed and routing accuracy/);
    expect((await gate([FIRE, { ...FIRE, purpose: 'capability', head: 'F' }], { minAccuracy: 1 })).verdict).toBe(
      'pass',
    );
  });

  test('off passes unless nothing could be graded', async () => {
    const off = { gate: 'off', minAccuracy: 1 } as const;
    const record = await gate([{ ...FIRE, severity: 'P0', head: 'F' }, { head: 'E' }], off);
    expect(record).toMatchObject({
      verdict: 'pass',
      reason: 'The gate is off, and nothing blocks among 2 cases (1 failing, 1 errored).',
    });
    expect(codes(record)).toEqual(['nothing-fired', 'p0-failed']);
    expect((await gate([{ head: 'E' }, { head: 'U' }], off)).reason).toBe('No case could be graded.');
  });

  test('an error on the arm without the skill changes no verdict', async () => {
    expect((await gate([{ without: 'E' }], { baseline: true })).verdict).toBe('pass');
  });
});

describe('a run', () => {
  test('with no cases is skipped', () => {
    for (const columns of [[], [COLUMN]]) {
      expect(decide(draft([], { columns }))).toMatchObject({
        verdict: 'skipped',
        reason: 'There was nothing to evaluate.',
      });
    }
  });

  test.each(['interrupted', 'budget', 'no-key', 'missing-shard'] as const)(
    'that stopped (%s) is inconclusive',
    async (cause) => {
      const stopped = { cause, message: 'Stopped.' };
      for (const cases of [[], [{}], [{ head: 'F' }]]) {
        expect(await gate(cases, {}, { stopped })).toMatchObject({
          verdict: 'inconclusive',
          columns: [{ verdict: 'inconclusive' }],
        });
      }
      expect((await gate([{ head: 'F' }], {}, { stopped })).reason).toMatch(/, and 1 case would already fail it\.$/);
    },
  );

  test('fails on a proven failure although other cases errored', async () => {
    expect((await gate([{ head: 'E' }, { head: 'F' }])).verdict).toBe('fail');
  });

  test('is inconclusive where a changed skill had none of its cases graded, though it fires', async () => {
    const cases = [{ head: 'U' }, IMPLIED, OTHER];
    const record = await gate(cases, {}, { skills: [changed] });
    expect(record.verdict).toBe('inconclusive');
    expect(record.reason).toBe('"pdf" changed, and none of the selected cases could be graded.');
    expect((await gate(cases, {}, { skills: [{ ...changed, changed: false }] })).verdict).toBe('pass');
    expect((await gate([...cases, {}], {}, { skills: [changed] })).verdict).toBe('pass');
    expect((await gate([OTHER], {}, { skills: [changed] })).verdict).toBe('pass');
  });

  test('does not pass where no skill fired on either arm, and says what may be broken', async () => {
    const silent = { head: 'F', base: 'F' };
    const record = await gate([{ ...FIRE, ...silent }, QUIET]);
    expect([record.verdict, codes(record)]).toEqual(['inconclusive', ['nothing-fired']]);
    expect(record.reason).toContain('installation or detection may be broken');
    expect((await gate([{ ...IMPLIED, ...silent }, QUIET])).verdict).toBe('inconclusive');
    expect((await gate([{ ...FIRE, ...silent }, FIRE])).verdict).toBe('pass');
    expect(codes(await gate([{ ...FIRE, head: 'F' }]))).toEqual([]);
    const stolen = (): Partial<Trial> => ({ routing: { result: 'wrong-skill', fired: 'docs' } });
    expect((await gate([{ ...FIRE, ...silent, each: stolen }])).verdict).toBe('pass');
  });

  test('flags a case that passed without the skill ever loading', async () => {
    const { notes } = await gate([
      { each: () => ({ skillLoaded: false }) },
      { plannedTrials: 2, each: ({ index }) => ({ skillLoaded: index === 1 }) },
      {},
    ]);
    const message = '1 case passed every check although the agent never loaded the skill: pdf/case-0.';
    expect(notes).toEqual([{ code: 'skill-not-loaded', message }]);
  });

  test('on the offline model passes or fails, and says that it is an estimate', async () => {
    const estimate = { estimate: true, skills: [changed] };
    expect(await gate([FIRE, { head: 'U' }], STRICT, estimate)).toMatchObject({
      verdict: 'pass',
      reason: 'By an offline estimate, which is not an evaluation, 1 of 2 cases passed (1 ungraded).',
      notes: [{ code: 'ungraded-cases' }],
    });
    expect((await gate([{ ...FIRE, head: 'F' }], {}, estimate)).reason).toMatch(/estimate.*1 case regressed/);
    expect((await gate([{ head: 'U' }], {}, estimate)).verdict).toBe('inconclusive');
  });

  test('that is one shard leaves to the merge what only all cases can show', async () => {
    const shard = { shard: { index: 2, count: 4 }, skills: [{ ...changed, path: 'skills/docs' }] };
    const cases = [
      { ...FIRE, head: 'F', base: 'F' },
      { ...OTHER, head: 'U' },
    ];
    const record = await gate(cases, { minAccuracy: 0.9 }, shard);
    expect([record.verdict, record.reason]).toEqual(['pass', expect.stringMatching(/^In shard 2 of 4 alone, /)]);
    expect((await gate([{ head: 'F' }], {}, shard)).verdict).toBe('fail');
  });

  test('gates each column on its own, and takes the worst verdict', async () => {
    const columns = ['small', 'medium', 'large', 'idle'].map((model) => ({ ...COLUMN, model }));
    const record = await gate([{ head: 'E' }, { column: 1, head: 'F' }, { column: 2 }], {}, { columns });
    expect(record.columns.map(({ verdict }) => verdict)).toEqual(['inconclusive', 'fail', 'pass', 'skipped']);
    expect(record).toMatchObject({ verdict: 'fail', reason: 'With claude-code / medium, 1 case regressed.' });
  });

  test('comes out the same when its stored record is decided again', async () => {
    const notes = [{ code: 'held-out', message: 'Kept.' }];
    const record = await gate([{ head: 'F', severity: 'P0' }, { head: 'U' }], {}, { notes });
    expect(codes(record)).toEqual(['p0-failed', 'ungraded-cases', 'held-out']);
    expect(decide(runRecordSchema.parse(JSON.parse(JSON.stringify(record))))).toEqual(record);
  });
});

test('with no base, a failing case is not called new or edited', async () => {
  const failing = [{ ...NEW, head: 'F' }];
  expect((await gate(failing)).reason).toBe('1 new or edited case failed more often than not.');
  expect((await gate(failing, {}, { base: null })).reason).toBe('1 case failed more often than not.');
});
