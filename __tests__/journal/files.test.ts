import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { withLines } from '../../src/journal/files.js';

function linesOf(text) {
  const root = mkdtempSync(join(tmpdir(), 'lines-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  if (text !== undefined) writeFileSync(join(root, 'runs.jsonl'), text);
  return withLines(root, 'runs.jsonl', (lines) => [...lines]);
}

test.each([0, 1, 2])('lines and characters that span the pieces of a read stay whole, from byte %i', async (shift) => {
  const lines = ['x'.repeat(shift) + '€'.repeat(100_000), '', ...Array(20_000).fill('é€\r'), 'no newline'];
  expect(await linesOf(lines.join('\n'))).toEqual(lines);
});

test('a missing journal has no lines', async () => {
  expect(await linesOf(undefined)).toEqual([]);
});
