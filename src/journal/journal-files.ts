import { constants, readSync } from 'node:fs';
import { type FileHandle, lstat, mkdir, open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import { decodeText } from '../basics/decode-text.js';
import { SetupError } from '../basics/problem.js';
import { insideRoot } from './locations.js';

const { O_APPEND, O_CREAT, O_NONBLOCK = 0, O_NOFOLLOW = 0, O_RDONLY, O_RDWR } = constants;
const PIECE_BYTES = 65_536;
const START_BYTES = 64;

function unsafePathError(file: string, why: string): SetupError {
  const remedy = 'Keep journals and their tables in plain files inside the repository.';
  return new SetupError([{ level: 'error', code: 'journal-path', file, message: `Refused, since ${why}.`, remedy }]);
}

/**
 * The absolute path of a journal or table. A pull request chooses what lies there, so this refuses a link at any step,
 * and whatever is outside the repository or in git's own folder.
 */
export async function safePath(root: string, path: string): Promise<string> {
  const segments = insideRoot(root, path)?.split('/');
  if (!segments) throw unsafePathError(path, 'it lies outside the repository');
  if (segments.some((segment) => segment.toLowerCase() === '.git'))
    throw unsafePathError(path, "it lies in git's own folder");
  for (let depth = 1; depth <= segments.length; depth++) {
    const step = segments.slice(0, depth);
    const found = await lstat(join(root, ...step)).catch(() => undefined);
    if (found?.isSymbolicLink()) throw unsafePathError(path, `${step.join('/')} is a symbolic link`);
    if (found && depth === segments.length && !found.isFile()) throw unsafePathError(path, 'it is not a file');
  }
  return join(root, ...segments);
}

export function notUtf8Error(file: string): SetupError {
  const message = 'This file is in UTF-16, and journals and their tables are kept in UTF-8. It was left as it is.';
  return new SetupError([{ level: 'error', code: 'journal-encoding', file, message, remedy: 'Save it as UTF-8.' }]);
}

/** Our lines would be mixed into such a file. Zero bytes that are still there as text are damage to one line. */
async function requireUtf8(file: FileHandle, path: string): Promise<void> {
  const { buffer, bytesRead } = await file.read(Buffer.alloc(START_BYTES), 0, START_BYTES, 0);
  const start = buffer.subarray(0, bytesRead);
  if (start.includes(0) && !decodeText(start).includes('\0')) throw notUtf8Error(path);
}

async function withFile<T>(
  root: string,
  path: string,
  flags: number,
  use: (file: FileHandle) => Promise<T>,
): Promise<T> {
  const file = await safePath(root, path);
  if (flags & O_CREAT) await mkdir(dirname(file), { recursive: true });
  const handle = await open(file, flags | O_NOFOLLOW | O_NONBLOCK);
  try {
    return await use(handle);
  } finally {
    await handle.close();
  }
}

function ifMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
  return undefined;
}

/** Empty where there is no such file. */
export async function readText(root: string, path: string): Promise<string> {
  return (await withFile(root, path, O_RDONLY, (file) => file.readFile('utf8')).catch(ifMissing)) ?? '';
}

function* linesOf(file: FileHandle): Generator<string> {
  const [piece, decoder] = [Buffer.alloc(PIECE_BYTES), new StringDecoder()];
  let open = '';
  for (let size = readSync(file.fd, piece); size > 0; size = readSync(file.fd, piece)) {
    const lines = decoder.write(piece.subarray(0, size)).split('\n');
    lines[0] = open + lines[0];
    open = lines.pop() ?? '';
    yield* lines;
  }
  yield open + decoder.end();
}

/** Gives `use` the lines of a file without ever holding all of it. A missing file has none. */
export async function withLines<T>(root: string, path: string, use: (lines: Iterable<string>) => T): Promise<T> {
  const read = (file: FileHandle): Promise<T> => requireUtf8(file, path).then(() => use(linesOf(file)));
  return (await withFile(root, path, O_RDONLY, read).catch(ifMissing)) ?? use([]);
}

export async function writeText(root: string, path: string, text: string): Promise<void> {
  await withFile(root, path, O_RDWR | O_CREAT, async (file) => {
    await requireUtf8(file, path);
    await file.truncate();
    await file.writeFile(text);
  });
}

/** One write to a file opened for appending, so that several writers' lines never mix. */
export async function appendLines(root: string, path: string, lines: string[]): Promise<void> {
  await withFile(root, path, O_RDWR | O_APPEND | O_CREAT, async (file) => {
    await requireUtf8(file, path);
    const { size } = await file.stat();
    const last = Buffer.from('\n');
    if (size > 0) await file.read(last, 0, 1, size - 1);
    const bytes = Buffer.from(`${last.toString() === '\n' ? '' : '\n'}${lines.join('\n')}\n`);
    const { bytesWritten } = await file.write(bytes);
    if (bytesWritten < bytes.length) throw new Error(`Only part of a record fitted in ${path}. Is the disk full?`);
  });
}
