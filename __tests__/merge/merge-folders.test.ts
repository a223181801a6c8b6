import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mergeFolders } from '../../src/merge/merge-folders.js';
import { folder, writeFiles } from '../support/folders.js';
import { recordOf, shardsOf } from './shards.js';

const kept = (name: string) => ({ each: () => ({ folder: `trials/${name}/head-planned-1` }) });

/** Two shards, laid out as downloaded artifacts are. */
async function artifacts() {
  const [first = {}, second = {}] = await shardsOf([kept('a'), kept('b')], 2);
  return folder({
    'one/run.json': first,
    'one/report.html': 'The first shard alone.',
    'one/trials/a/head-planned-1/files/run.json': 'Made by the agent.',
    'two/out/run.json': `\uFEFF${JSON.stringify(second, null, 2).replaceAll('\n', '\r\n')}`,
    'two/out/trials/b/head-planned-1/raw.jsonl': 'Second.',
  });
}

const filesIn = (root: string) =>
  readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map(({ name }) => name)
    .sort();

test("shards are found below a folder, and their trials' files are kept where the record says", async () => {
  const [root, output] = [await artifacts(), join(folder(), 'new', 'merged')];
  const record = await mergeFolders([root], output);
  expect(record.verdict).toBe('pass');
  expect(JSON.parse(readFileSync(join(output, 'run.json'), 'utf8'))).toEqual(record);
  expect(readFileSync(join(output, record.cases[1]?.trials[0]?.folder ?? '', 'raw.jsonl'), 'utf8')).toBe('Second.');
  expect(filesIn(output)).toEqual(['raw.jsonl', 'run.json', 'run.json']);
});

test('merging again into a folder beside the shards gives the same record', async () => {
  const root = await artifacts();
  expect(await mergeFolders([root], join(root, 'merged'))).toEqual(await mergeFolders([root], join(root, 'merged')));
});

test('a shard that left no record is missing, and no record at all is an error', async () => {
  const root = await artifacts();
  rmSync(join(root, 'one/run.json'));
  const record = await mergeFolders(
    ['one', 'two', 'three'].map((name) => join(root, name)),
    folder(),
  );
  expect(record).toMatchObject({ verdict: 'inconclusive', stopped: { cause: 'missing-shard' } });
  await expect(mergeFolders([join(root, 'one')], folder())).rejects.toThrow('There is no run.json in');
});

test('a shard is not overwritten by the result', async () => {
  const root = await artifacts();
  await expect(mergeFolders([root], join(root, 'one'))).rejects.toThrow('Give --output a folder of its own.');
  expect(existsSync(join(root, 'one/run.json'))).toBe(true);
});

test('a merge that fails leaves no earlier verdict behind', async () => {
  const [root, output] = [await artifacts(), folder()];
  await mergeFolders([root], output);
  await expect(mergeFolders([root, root], output)).rejects.toThrow('given twice');
  expect(existsSync(join(output, 'run.json'))).toBe(false);
});

test.skipIf(process.platform === 'win32')('no link is followed or copied', async () => {
  const [root, output] = [await artifacts(), folder()];
  const outside = folder({ 'head-planned-1/private.txt': 'Private.', 'run.json': await recordOf([{}]) });
  symlinkSync(join(outside, 'head-planned-1/private.txt'), join(root, 'one/trials/a/head-planned-1/raw.jsonl'));
  symlinkSync(outside, join(root, 'one/trials/a/head-planned-1/more'));
  rmSync(join(root, 'two/out/trials/b'), { recursive: true });
  symlinkSync(outside, join(root, 'two/out/trials/b'));
  symlinkSync(outside, join(root, 'three'));
  await mergeFolders([root], output);
  expect(filesIn(output)).toEqual(['run.json', 'run.json']);

  const linked = folder();
  symlinkSync(join(outside, 'run.json'), join(linked, 'run.json'));
  await expect(mergeFolders([linked], output)).rejects.toThrow('it is not a plain file');
});

test.each(['../x', '/x', 'trials/../../x', 'trials/..\\..\\x', 'trials/', 'trials/.', 'C:/x', 'report.html'])(
  "a trial's folder of %s is refused",
  async (path) => {
    const root = folder({ 'run.json': await recordOf([{ each: () => ({ folder: path }) }]) });
    await expect(mergeFolders([root], folder())).rejects.toThrow('cases.0.trials.0.folder');
  },
);

test.each<[string, object | string]>([
  ['JSON', '{"schema": 1, "id"'],
  ['the top level', '[]'],
  ['schema', { schema: 2 }],
  ['startedAt', { startedAt: 'yesterday' }],
  ['durationMs', { durationMs: 1e300 }],
  ['shard.count', { shard: { index: 1, count: 1e12 } }],
  ['shard', { shard: { index: 3, count: 2 } }],
  ['cases.0.column', { columns: [] }],
  ['suites.0.journal', { suites: [{ path: 'a', dialect: 'evals', skillPath: null, journal: '../runs.jsonl' }] }],
  ['suites.0.journal', { suites: [{ path: 'a', dialect: 'evals', skillPath: null, journal: 'README.md' }] }],
])('a record with a bad %s is refused by file and key', async (key, change) => {
  const root = folder();
  writeFiles(root, { 'run.json': typeof change === 'string' ? change : { ...(await recordOf([{}])), ...change } });
  await expect(mergeFolders([root], folder())).rejects.toThrow(
    new RegExp(`run\\.json: This is not a usable run record .*${key}`),
  );
});
