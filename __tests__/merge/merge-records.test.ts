import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeRecords } from '../../src/merge/merge-records.js';
import type { RunRecord } from '../../src/record/run-record.js';
import type { Trial } from '../../src/record/trial.js';
import { NO_USAGE } from '../../src/record/usage.js';
import { COLUMN, type Scripted } from '../verdict/cases.js';
import { recordOf, shardsOf } from './shards.js';

const FIRE = { mode: 'routing', trigger: { expect: 'fire', skill: 'pdf' } } as const;
const ASKING: Scripted = {
  each: ({ metrics }: Trial) => ({ metrics: { ...metrics, usage: { ...NO_USAGE, requests: 1 } } }),
};

async function twoShards(cases: Scripted[] = [ASKING, ASKING]) {
  return (await shardsOf(cases, 2)) as [RunRecord, RunRecord];
}

test('shards in any number and order merge into the record of one machine', async () => {
  const answers = fc.constantFrom('P', 'P', 'F', 'F|P', 'FPP', 'E', 'T', 'U');
  const scripted = fc
    .tuple(fc.constantFrom<Scripted>({}, FIRE, { change: 'new' }), fc.record({ head: answers, base: answers }))
    .map(([kind, arms]) => ({ ...kind, ...arms }));
  const columns = [COLUMN, { ...COLUMN, model: 'other' }];
  const property = fc.asyncProperty(
    fc.array(scripted, { maxLength: 9 }),
    fc.integer({ min: 1, max: 5 }),
    async (cases, count) => {
      const merged = mergeRecords((await shardsOf(cases, count, { minAccuracy: 0.5 }, columns)).reverse());
      expect(merged).toEqual({ ...(await recordOf(cases, undefined, { minAccuracy: 0.5 }, columns)), id: merged.id });
    },
  );
  await fc.assert(property, { seed: 6, numRuns: 60 });
});

test('a broad drop that no shard can see fails the merged run', async () => {
  const shards = await shardsOf([...Array(4).fill({ head: 'F|FPP' }), ...Array(296).fill({})], 4);
  expect(shards.map(({ verdict }) => verdict)).toEqual(['pass', 'pass', 'pass', 'pass']);
  expect(mergeRecords(shards).reason).toContain('broad drop');
});

test('a missing shard, a missing case or a shard that stopped is inconclusive', async () => {
  const [first, second] = await twoShards();
  expect(mergeRecords([first])).toMatchObject({
    verdict: 'inconclusive',
    stopped: { cause: 'missing-shard', message: expect.stringContaining('shard 2/2') },
  });
  expect(mergeRecords([first, { ...second, cases: [] }]).stopped?.message).toContain('leave out 1 case');
  const stopped = { cause: 'budget', message: 'The cap was reached.' } as const;
  expect(mergeRecords([first, { ...second, stopped }])).toMatchObject({ verdict: 'inconclusive', stopped });
});

test("a record's own verdicts are not believed", async () => {
  const record = await recordOf([{ head: 'F' }]);
  const cases = record.cases.map(
    (result) => ({ ...result, outcome: 'passed', standing: 'passing', blocks: false }) as const,
  );
  expect(mergeRecords([{ ...record, verdict: 'pass', cases }])).toEqual(record);
});

test('a shard or a case that is given twice is refused', async () => {
  const [first, second] = await twoShards();
  expect(() => mergeRecords([first, second, first])).toThrow('The record of shard 1/2 was given twice.');
  expect(() => mergeRecords([first, { ...second, cases: first.cases }])).toThrow('not dealt from the same cases');
});

test.each<[string, (record: RunRecord) => Partial<RunRecord>]>([
  ['number of shards', () => ({ shard: { index: 2, count: 3 } })],
  ['number of shards', () => ({ shard: undefined })],
  ['commit', () => ({ revision: { commit: 'c'.repeat(40), branch: 'topic', dirty: false } })],
  ['base', () => ({ base: null })],
  ['version of skill-evals', () => ({ version: '9.0.0' })],
  ['gate', ({ policy }) => ({ policy: { ...policy, gate: 'off' } })],
  ['number of cases', ({ policy }) => ({ policy: { ...policy, caseCount: 3 } })],
  ['filters', ({ filters }) => ({ filters: { ...filters, only: ['a'] } })],
  ['use of the offline model', () => ({ estimate: true })],
  ['agents', ({ columns }) => ({ columns: [...columns, ...columns] })],
  ['effort in column 1', ({ columns }) => ({ columns: columns.map((column) => ({ ...column, effort: 'low' })) })],
  ['model in column 1', ({ columns }) => ({ columns: columns.map((column) => ({ ...column, model: 'other' })) })],
])('a shard that differs in the %s is refused', async (what, change) => {
  const [first, second] = await twoShards();
  expect(() => mergeRecords([first, { ...second, ...change(second) }])).toThrow(`They differ in the ${what}`);
});

test('outside a clean commit, shards must have seen the same skill files', async () => {
  const skill = { name: 'pdf', path: 'skills/pdf', changed: false, hasSuites: true, modes: [], why: '' };
  const shards = (await twoShards()).map((record) => ({ ...record, skills: [{ ...skill, digest: record.id }] }));
  expect(mergeRecords(shards).verdict).toBe('pass');
  expect(() => mergeRecords(shards.map((record) => ({ ...record, revision: null })))).toThrow('files of skills/pdf');
});

test('a shard that made no request does not know the resolved model, and is no stranger for it', async () => {
  const [first, second] = await twoShards([{}, ASKING]);
  const columns = first.columns.map((column) => ({ ...column, model: 'alias', agentVersion: null }));
  expect(mergeRecords([{ ...first, columns }, second]).columns).toMatchObject([COLUMN]);
});

test('the merged run spans its shards, names the weakest sandbox and says each note once', async () => {
  const [first, second] = await twoShards();
  const notes = [{ code: 'held-out', message: 'Two cases were held out.' }];
  const shards: RunRecord[] = [
    { ...first, notes, sandbox: 'bubblewrap', startedAt: '2026-01-01T00:00:05.000Z' },
    { ...second, notes },
  ];
  const merged = mergeRecords(shards);
  expect(merged).toMatchObject({ startedAt: second.startedAt, durationMs: 6000, sandbox: 'none', notes });
  expect(mergeRecords(shards.toReversed()).id).toBe(merged.id);
});

test("a suite's history is joined from the shards, so that each fixed case stays fixed", async () => {
  const shards = (await twoShards()).map((record) => ({
    ...record,
    history: record.cases.map(({ suite, id, mode }) => ({
      suite,
      runs: [],
      cases: [{ id, mode, passed: 0, graded: 2 }],
    })),
  }));
  expect(mergeRecords(shards).cases.map(({ standing }) => standing)).toEqual(['fixed', 'fixed']);
});

test('a shard that made no request is still refused if another model was asked of it', async () => {
  const shards = (await twoShards([{}, ASKING])).map((record, index) => ({
    ...record,
    columns: record.columns.map((column) => ({ ...column, asked: [`model-${index}`, null, null] })),
  }));
  expect(() => mergeRecords(shards)).toThrow('model, effort or judge asked for');
});

test("a cached shard's results are not credited to the model that answered another shard", async () => {
  const [first, second] = await twoShards();
  const cases = first.cases.map((each) => ({
    ...each,
    trials: each.trials.map((trial) => ({ ...trial, cached: true })),
  }));
  const columns = first.columns.map((column) => ({ ...column, model: 'earlier' }));
  expect(() => mergeRecords([{ ...first, cases, columns }, second])).toThrow(/differ in the model.*--no-cache/s);
});

const ANSWERED = { ...NO_USAGE, requests: 1 };
const JUDGED: Scripted = {
  each: ({ metrics }: Trial) => ({ metrics: { ...metrics, usage: ANSWERED, judgeUsage: ANSWERED } }),
};

/** One shard for each name. */
async function shardsNaming(key: string, names: string[], cases = names.map(() => JUDGED)) {
  const shards = await shardsOf(cases, names.length);
  return shards.map((record, at) => ({ ...record, columns: [{ ...COLUMN, [key]: names[at] }] }));
}

test.each(['model', 'judge'])("the %s may go by several of a vendor's names, as in one run", async (key) => {
  const merged = async (...names: string[]) => mergeRecords(await shardsNaming(key, names));
  const [plain, march, november] = ['claude-x', 'claude-x-20260301', 'claude-x-20261101'];
  expect((await merged(march, `us.anthropic.${march}-v1:0`, plain)).columns).toMatchObject([{ [key]: march }]);
  await expect(merged(plain, march, november)).rejects.toThrow(`shard 2/3 has "${march}", and shard 3/3`);
  await expect(merged('old/tiny.gguf', 'new/tiny.gguf')).rejects.toThrow(`differ in the ${key}`);
});

test.each(['model', 'judge'])('a shard whose trials all errored says nothing of the %s', async (key) => {
  const shards = await shardsNaming(key, ['alias', 'real'], [{ ...JUDGED, head: 'M' }, JUDGED]);
  expect(mergeRecords(shards)).toMatchObject({ verdict: 'inconclusive', columns: [{ [key]: 'real' }] });
});
