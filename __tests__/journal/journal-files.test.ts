import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { appendLines, withLines, writeText } from '../../src/journal/journal-files.js';
import { folder } from '../support/folders.js';

const linesOf = (text) => withLines(folder({ 'runs.jsonl': text ?? null }), 'runs.jsonl', (lines) => [...lines]);

test.each([0, 1, 2])('lines and characters that span the pieces of a read stay whole, from byte %i', async (shift) => {
  const lines = ['x'.repeat(shift) + '€'.repeat(100_000), '', ...Array(20_000).fill('é€\r'), 'no newline'];
  expect(await linesOf(lines.join('\n'))).toEqual(lines);
});

test('a missing journal has no lines', async () => {
  expect(await linesOf(undefined)).toEqual([]);
});

test.each([
  Buffer.from('\ufeff{"schema":1}\n', 'utf16le'),
  Buffer.from('\ufeff{"schema":1}\n', 'utf16le').swap16(),
  Buffer.from('{"schema":1}\n', 'utf16le'),
])('a file in UTF-16 is refused, and left as it is (%#)', async (bytes) => {
  const root = folder({ 'runs.jsonl': bytes });
  const refusal = { problems: [{ code: 'journal-encoding', file: 'runs.jsonl', remedy: 'Save it as UTF-8.' }] };
  await expect(linesOf(bytes)).rejects.toMatchObject(refusal);
  await expect(appendLines(root, 'runs.jsonl', ['{}'])).rejects.toMatchObject(refusal);
  await expect(writeText(root, 'runs.jsonl', '{}')).rejects.toMatchObject(refusal);
  expect(readFileSync(join(root, 'runs.jsonl'))).toEqual(bytes);
});

test('zero bytes that a crash left cost only their line', async () => {
  expect(await linesOf('\0\0\0\n{}')).toEqual(['\0\0\0', '{}']);
});
