import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { memoize } from '../../basics/memoize.js';
import { lineOfFolders } from '../../basics/paths.js';
import { withoutTable } from '../../journal/readme.js';
import type { Contents } from './contents.js';
import type { Files, StagedFile } from './fingerprints.js';
import type { Part, PartName, TrialInputs } from './trial-inputs.js';

/** Gives a test for whether a file or folder holds any of `files`, or lies in a submodule that is among them. */
export function touchedBy(files: string[]): (path: string) => boolean {
  const exact = new Set(files);
  const holders = new Set(files.flatMap(lineOfFolders));
  return (path) => holders.has(path) || lineOfFolders(path).some((folder) => exact.has(folder));
}

/** Compares what the head gives a trial with what the base does. Only files that the change touches are read. */
export class InputComparer {
  private readonly compared = memoize((now: Files) => memoize((then: Files) => this.compareLists(now, then)));

  constructor(
    private readonly head: Contents,
    private readonly base: Contents,
    readonly touches: (path: string) => boolean,
  ) {}

  differing<Name extends PartName>(names: readonly Name[], now: TrialInputs, then: TrialInputs): Name[] {
    return names.filter((name) => !this.samePart(now.parts[name], then.parts[name]));
  }

  samePart({ values, files = [] }: Part = {}, { values: oldValues, files: oldFiles = [] }: Part = {}): boolean {
    if (!isDeepStrictEqual(values, oldValues)) return false;
    const lists = Array.from({ length: Math.max(files.length, oldFiles.length) }, (_, index) => index);
    return lists.every((index) => this.sameFiles(files[index] ?? [], oldFiles[index] ?? []));
  }

  sameFiles(now: Files, then: Files): boolean {
    return now === then || now.length + then.length === 0 || this.compared(now)(then);
  }

  private compareLists(now: Files, then: Files): boolean {
    const byPlace = (files: Files): Map<string, StagedFile> => new Map(files.map((file) => [file.to, file]));
    const [ours, theirs] = [byPlace(now), byPlace(then)];
    return [...new Set([...ours.keys(), ...theirs.keys()])].every((to) => this.sameFile(ours.get(to), theirs.get(to)));
  }

  private sameFile(now: StagedFile | undefined, then: StagedFile | undefined): boolean {
    if (now && 'from' in now) {
      const isUntouched = !this.touches(now.path);
      if (isUntouched && then && 'from' in then && then.path === now.path) return true;
      // A file that git ignores is no part of the change.
      if (isUntouched && !then && !this.head.references.isListed(now.path)) return true;
      // The journal may be new, and the base then does not know the table for one.
      if (then && 'from' in then && this.head.fingerprints.hasTable(now)) {
        return withoutTable(readFileSync(now.from, 'utf8')) === withoutTable(readFileSync(then.from, 'utf8'));
      }
    }
    return (now && this.head.fingerprints.of(now)) === (then && this.base.fingerprints.of(then));
  }
}
