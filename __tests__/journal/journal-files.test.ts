import { expect, test } from 'vitest';
import { withLines } from '../../src/journal/journal-files.js';
import { folder } from '../support/folders.js';

const linesOf = (text) => withLines(folder({ 'runs.jsonl': text ?? null }), 'runs.jsonl', (lines) => [...lines]);

test.each([0, 1, 2])('lines and characters that span the pieces of a read stay whole, from byte %i', async (shift) => {
  const lines = ['x'.repeat(shift) + '€'.repeat(100_000), '', ...Array(20_000).fill('é€\r'), 'no newline'];
  expect(await linesOf(lines.join('\n'))).toEqual(lines);
});

test('a missing journal has no lines', async () => {
  expect(await linesOf(undefined)).toEqual([]);
});
