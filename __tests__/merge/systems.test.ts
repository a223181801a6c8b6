import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mergeRecords } from '../../src/merge/merge-records.js';
import { readRunRecord } from '../../src/record/read-record.js';
import { folder } from '../support/folders.js';
import { recordOf } from './shards.js';

const systems = ['Linux', 'Windows'];
const copyOn = (system: string, head = 'P') => recordOf([{ head }, {}], { index: 1, count: 2, system, systems });
const other = () => recordOf([{}, {}], { index: 2, count: 2 });

test('a regression on one system fails the run, in a column of its own, in any order of the records', async () => {
  const records = [await copyOn('Windows', 'F'), await other(), await copyOn('Linux')];
  const merged = mergeRecords(records);
  expect(merged.columns.map(({ system, verdict }) => [system, verdict])).toEqual([
    [undefined, 'pass'],
    ['Windows', 'fail'],
  ]);
  expect(merged).toMatchObject({ verdict: 'fail', reason: expect.stringContaining('Windows') });
  expect(mergeRecords(records.reverse())).toEqual(merged);
});

test.each([
  ['Linux', 'Windows'],
  ['Windows', 'Linux'],
])('the copy from %s does not stand in for the one from %s, even twice', async (present, absent) => {
  const records = [await copyOn(present), await other()];
  expect(mergeRecords(records).stopped?.message).toBe(`There is no record of shard 1/2 on ${absent}.`);
  expect(() => mergeRecords([...records, ...records.slice(0, 1)])).toThrow(`1/2 on ${present} was given twice`);
});

test.each([{ system: '../..', systems: ['Linux', '../..'] }, { system: 'macOS', systems }, { system: 'Linux' }])(
  'a record whose shard has %j is refused',
  async (shard) => {
    const root = folder({ 'run.json': await recordOf([{}], { index: 1, count: 1, ...shard }) });
    await expect(readRunRecord(join(root, 'run.json'))).rejects.toThrow('not a usable run record (shard');
  },
);
