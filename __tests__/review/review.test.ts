import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { type RunRecord, runRecordSchema } from '../../src/record/run-record.js';
import { review } from '../../src/review/review.js';
import { behavior, gate, judged, record, routing, trial } from '../report/records.js';
import { folder } from '../support/folders.js';

const strict = (...cases: Parameters<typeof record>[0]) => record(cases, gate('strict'));
const failing = (id: string) => behavior(id, { planned: 'F' });

async function reviewed(run: RunRecord, marks: object[]) {
  const output = folder({ 'run.json': run, 'marks.json': { schema: 1, run: run.id, marks } });
  const said = await review(join(output, 'marks.json'), undefined, folder());
  const read = (name: string) => readFileSync(join(output, name), 'utf8');
  return { said, read, copy: runRecordSchema.parse(JSON.parse(read('reviewed.json'))) };
}

test("the agent's mistake stays a failure, the grader's becomes a pass, and the case's is ungraded", async () => {
  const run = strict(failing('a'), failing('b'), failing('c'));
  const marks = ['agent', 'grader', 'case'].map((mistake, index) => ({
    case: index,
    trial: 0,
    mistake,
    note: 'Seen.',
  }));
  const { copy, said, read } = await reviewed(run, marks);
  expect(copy.cases.map((result) => result.outcome)).toEqual(['failed', 'passed', 'ungraded']);
  expect(copy.cases[1]?.trials[0]?.review).toEqual({ mistake: 'grader', note: 'Seen.' });
  expect(said).toContain('The judge agreed with you on 1 of 2 of its decisions');
  expect(copy.reviewed).toBe(true);
  expect(read('reviewed.html')).toContain('Skill evals failed (reviewed)');
  expect(JSON.parse(read('run.json'))).toEqual(run);
});

test('the gate decides again, and routing counts the corrected trial', async () => {
  const { copy, said } = await reviewed(strict(routing('a', { planned: 'F' })), [
    { case: 0, trial: 0, mistake: 'grader' },
  ]);
  expect(said).toContain('Verdict as run: fail. As reviewed: pass.');
  expect(said).toContain('no agreement to report');
  expect(copy.cases[0]?.trials[0]?.routing).toEqual({ result: 'correct-trigger', fired: 'notes' });
});

test("deciding an ungraded check grades its trial, and is no part of the judge's agreement", async () => {
  const run = strict(behavior('a', { planned: 'U' }), behavior('b'));
  const marks = [0, 1].map((index) => ({ case: index, trial: 0, checks: [{ check: 0, outcome: 'failed' }] }));
  const { copy, said } = await reviewed(run, marks);
  expect(copy.cases.map((result) => result.outcome)).toEqual(['failed', 'failed']);
  expect(said).toContain('on 0 of 1 of its decisions');
});

test('a decision on one check wins over the mark on its trial', async () => {
  const trials = [trial({ outcome: 'failed', checks: [judged('failed'), judged('failed')] })];
  const mark = { case: 0, trial: 0, mistake: 'grader', checks: [{ check: 1, outcome: 'failed' }] };
  const { copy } = await reviewed(strict(behavior('a', {}, { trials })), [mark]);
  expect(copy.cases[0]?.trials[0]).toMatchObject({
    outcome: 'failed',
    checks: [{ outcome: 'passed' }, { outcome: 'failed' }],
  });
});

test('no mark turns a trial that errored into a pass', async () => {
  const trials = [
    trial({ outcome: 'errored', error: { kind: 'hook', message: 'It crashed.' }, checks: [judged('ungraded')] }),
  ];
  const mark = { case: 0, trial: 0, checks: [{ check: 0, outcome: 'passed' }] };
  expect((await reviewed(strict(behavior('a', {}, { trials })), [mark])).copy.verdict).toBe('inconclusive');
});

test('marks that do not fit are all named', async () => {
  const marks = [
    { case: 9, trial: 0 },
    { case: 0, trial: 0, mistake: 'agent' },
    { case: 0, trial: 0, checks: [{ check: 4, outcome: 'passed' }] },
  ];
  await expect(reviewed(strict(behavior('a')), marks)).rejects.toThrow(
    /marks\.0: the run has no trial.*marks\.1: only a failed trial.*marks\.2: this trial is marked twice.*marks\.2: check 4/s,
  );
  await expect(reviewed(strict(failing('a')), [{ case: 0, trial: 0, mistake: 'judge' }])).rejects.toThrow(
    'marks.0.mistake',
  );
});

test("the run is found by its id under the root, and another run's folder is refused", async () => {
  const run = strict(failing('a'));
  const root = folder({
    '.skill-evals/runs/2026-01-02T03-04-05-0a1b2c3d/run.json': run,
    'other/run.json': { ...run, id: 'other' },
    'downloads/marks.json': `\ufeff${JSON.stringify({ schema: 1, run: run.id, marks: [] })}\r\n`,
  });
  const file = join(root, 'downloads/marks.json');
  expect(await review(file, undefined, root)).toContain(join('2026-01-02T03-04-05-0a1b2c3d', 'reviewed.json'));
  await expect(review(file, join(root, 'other'), root)).rejects.toThrow(`The marks are for the run ${run.id}`);
  await expect(review(join(root, 'none.json'), undefined, root)).rejects.toThrow('none.json: There is no such file');
});

test('a corrected failure is no pass while a check is undecided or a turn never ran', async () => {
  const conversation = { ending: 'Turn 1 of 2 failed.', turns: [{ status: 'not-run' as const, durationMs: 0 }] };
  const run = strict(
    behavior('a', {}, { trials: [trial({ outcome: 'failed', checks: [judged('failed'), judged('ungraded')] })] }),
    behavior('b', {}, { trials: [trial({ outcome: 'failed', checks: [judged('failed')], conversation })] }),
  );
  const marks = [0, 1].map((index) => ({ case: index, trial: 0, mistake: 'grader' }));
  expect((await reviewed(run, marks)).copy.cases.map((result) => result.outcome)).toEqual(['ungraded', 'ungraded']);
});
