// The fixtures were written by version 0.1.0 against a scripted model. Never edit them: every later version must read them.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseJournal } from '../../src/journal/read.js';
import { additionsOf } from '../../src/journal/record-run.js';
import { renderingOf } from '../../src/journal/render.js';
import { runRecordSchema } from '../../src/record/run-record.js';
import { renderMarkdown } from '../../src/report/markdown.js';
import { PROJECT } from '../support/paths.js';
import { read, recordsIn } from './runs.js';

const fixture = (name: string) => read(join(PROJECT, '__tests__/fixtures/format-1'), name);

test('a journal of format 1 is read whole, and renders to the table that was made from it', () => {
  const { records, problems, rows, update } = renderingOf('runs.jsonl', fixture('runs.jsonl'), fixture('README.md'));
  expect([records.length, rows.length, problems, update]).toEqual([3, 3, [], undefined]);
  const { results } = parseJournal(fixture('runs.jsonl'), 'runs.jsonl').records[2] ?? {};
  expect(results?.[0]?.arms).toMatchObject({ head: { passed: 0 }, base: { passed: 6 } });
});

test('a run record of format 1 is read, reported, and journaled with every key that its line had', () => {
  const record = runRecordSchema.parse(JSON.parse(fixture('run.json')));
  expect(renderMarkdown(record, { maxBytes: 60_000 })).toContain('base 6 of 6');
  const [addition] = additionsOf(record, { root: '.', journal: true, journalNote: 'Scripted model' });
  expect(JSON.parse(addition?.lines[0] ?? '')).toMatchObject(recordsIn(fixture('runs.jsonl'))[2]);
});
