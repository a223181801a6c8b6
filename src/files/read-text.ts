import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { messageOf } from '../basics/problem.js';
import { fileFault, problemsOf } from './fault.js';
import { MAX_BYTES } from './limits.js';
import { locate } from './location.js';

/** A file's text, with no byte-order mark and with LF line ends. `suite` is as for `locate`. Throws `SetupError`. */
export function readText(root: string, path: string, suite?: string): string {
  const location = locate(root, path, suite);
  if (location === 'outside') {
    throw fileFault(path, 'outside-repository', 'This path leads outside the repository.', 'Move the file into it.');
  }
  if (location !== 'file') throw fileFault(path, 'missing-file', 'There is no such file.', 'Check the path.');
  const bytes = readBytes(root, path);
  if (!bytes) throw fileFault(path, 'too-large', 'The file is larger than the limit of 10 MB.', 'Split it.');
  return decode(bytes)
    .replace(/^\uFEFF+/, '')
    .replace(/\r\r?\n|\r/g, '\n');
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

function readBytes(root: string, path: string): Buffer | undefined {
  const file = resolve(root, path);
  try {
    return statSync(file).size > MAX_BYTES ? undefined : readFileSync(file);
  } catch (error) {
    throw fileFault(path, 'unreadable', `The file cannot be read: ${messageOf(error)}.`, 'Check its permissions.');
  }
}

function decode(bytes: Buffer): string {
  const [first, second] = bytes;
  // Without a mark, UTF-16 shows in the zero half of its first character.
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return new TextDecoder('utf-16le').decode(bytes);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return new TextDecoder('utf-16be').decode(bytes);
  if (isUtf8(bytes)) return bytes.toString('utf8');
  // Some Node versions decode Windows-1252 as Latin-1 unless they are streaming, and lose its quotes and dashes.
  return new TextDecoder('windows-1252').decode(bytes, { stream: true });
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
