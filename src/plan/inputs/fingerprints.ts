import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { digestOf, sha256 } from '../../basics/digest.js';
import { memoize } from '../../basics/memoize.js';
import { tryOr } from '../../basics/try-or.js';
import { JOURNAL_FILE, TABLE_FILE } from '../../journal/locations.js';
import { withoutTable } from '../../journal/readme.js';

/** A copy, at `to`, of the absolute path `from`, which is `path` in its tree. */
export interface CopiedFile {
  to: string;
  from: string;
  path: string;
  /** Where a link can stand for the copy: its target, from the folder of `to`. */
  link?: string;
}
export type StagedFile = CopiedFile | { to: string; content: string; executable?: boolean };
export type Files = readonly StagedFile[];

export const isExecutable = (file: string): boolean => (statSync(file).mode & 0o100) !== 0;

/** Differs after any write to the file. */
function stampOf(file: string): string {
  const { ino, size, mode, ctimeMs } = statSync(file);
  return [ino, size, mode, ctimeMs].join();
}

/** Tells files apart by their bytes and their mode. Each file and each list is read once. */
export class Fingerprints {
  private readonly ofCopy = new Map<string, { stamp: string; print: string | undefined }>();

  constructor(private readonly isJournal: (path: string) => boolean) {}

  readonly ofList = memoize((files: Files): string => {
    const prints = files.map((file) => [file.to, this.of(file)]);
    return digestOf(prints.filter(([, print]) => print !== undefined));
  });

  /** Undefined for a file that holds only a journal's history table, which a run writes by itself. */
  of(file: StagedFile): string | undefined {
    if ('content' in file) return (file.executable ? 'x' : '-') + sha256(file.content);
    if (!this.ofCopy.has(file.from)) this.ofCopy.set(file.from, { stamp: stampOf(file.from), print: this.read(file) });
    return this.ofCopy.get(file.from)?.print;
  }

  /** Whether a file that has been read is now another, or gone. */
  hasChanged(file: CopiedFile): boolean {
    const known = this.ofCopy.get(file.from);
    if (!known) return false;
    return !tryOr(() => stampOf(file.from) === known.stamp || this.read(file) === known.print, false);
  }

  /** Whether the file is a README that a journal keeps its table in. */
  hasTable({ from, path }: CopiedFile): boolean {
    if (posix.basename(path) !== TABLE_FILE) return false;
    return this.isJournal(posix.join(path, '..', JOURNAL_FILE)) && existsSync(join(dirname(from), JOURNAL_FILE));
  }

  private read(file: CopiedFile): string | undefined {
    const bytes = readFileSync(file.from);
    const content = this.hasTable(file) ? withoutTable(bytes.toString()) : bytes;
    return content === '' ? undefined : (isExecutable(file.from) ? 'x' : '-') + sha256(content);
  }
}
