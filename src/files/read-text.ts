import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { decodeText } from '../basics/decode-text.js';
import { messageOf, problemsOf } from '../basics/problem.js';
import { fileFault } from './fault.js';
import { MAX_BYTES } from './limits.js';
import { locate } from './location.js';

/** A file's text, with no byte-order mark and with LF line ends. `suite` is as for `locate`. Throws `SetupError`. */
export function readText(root: string, path: string, suite?: string): string {
  return textOf(readBytes(root, path, suite));
}

/** With no byte-order mark and with LF line ends. */
export function textOf(bytes: Buffer): string {
  return decodeText(bytes)
    .replace(/^\uFEFF+/, '')
    .replace(/\r\r?\n|\r/g, '\n');
}

/** `suite` is as for `locate`. Throws `SetupError`. */
export function readBytes(root: string, path: string, suite?: string): Buffer {
  const location = locate(root, path, suite);
  if (location === 'outside') {
    throw fileFault(path, 'outside-repository', 'This path leads outside the repository.', 'Move the file into it.');
  }
  if (location !== 'file') throw fileFault(path, 'missing-file', 'There is no such file.', 'Check the path.');
  const bytes = bytesWithinLimit(root, path);
  if (!bytes) throw fileFault(path, 'too-large', 'The file is larger than the limit of 10 MB.', 'Split it.');
  return bytes;
}

/** For a file whose faults do not matter, or are reported elsewhere. */
export function readTextIfAble(root: string, path: string): string | undefined {
  try {
    return readText(root, path);
  } catch (error) {
    problemsOf(error);
    return undefined;
  }
}

function bytesWithinLimit(root: string, path: string): Buffer | undefined {
  const file = resolve(root, path);
  try {
    return statSync(file).size > MAX_BYTES ? undefined : readFileSync(file);
  } catch (error) {
    throw fileFault(path, 'unreadable', `The file cannot be read: ${messageOf(error)}.`, 'Check its permissions.');
  }
}

/** Finds the line and column, both from 1, of an offset in the text. */
export function positionsIn(text: string): (offset: number) => { line: number; column: number } {
  const starts = [0];
  for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) starts.push(end + 1);
  return (offset) => {
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
  };
}
