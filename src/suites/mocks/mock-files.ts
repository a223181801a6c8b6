import { posix } from 'node:path';
import { memoize, memoizeWeakly } from '../../basics/memoize.js';
import { problemsOf } from '../../basics/problem.js';
import type { Document } from '../../files/document.js';
import { cleanPath, leaves, locate } from '../../files/location.js';
import { parseDocument } from '../../files/read-document.js';
import { readBytes, textOf } from '../../files/read-text.js';
import { startingFolders } from '../seeds.js';
import { Source } from '../source.js';

/** Many cases of a suite may name one recording. */
const parserOf = memoizeWeakly((suite: Source['context']) =>
  memoize((from: string) =>
    memoize((path: string): Document => parseDocument(path, textOf(readBytes(suite.root, path, from)))),
  ),
);

/** Reads the files that the mocks of one suite or case name, and remembers which they were. */
export class MockFiles {
  readonly paths = new Set<string>();

  /** `suite` is the suite's path. */
  constructor(private readonly suite: string) {}

  /** Undefined, with an error reported, where the file cannot be had. */
  bytes(source: Source): Buffer | undefined {
    return this.read(source, (path) => readBytes(source.context.root, path, this.suite));
  }

  /** The same for a file of mocks. */
  document(source: Source): Source | undefined {
    const { context } = source;
    return this.read(source, (path) => new Source(parserOf(context)(this.suite)(path), context));
  }

  private read<T>(source: Source, read: (path: string) => T): T | undefined {
    const { context } = source;
    const written = cleanPath(String(source.value));
    const isAbsolute = leaves(written) && !written.startsWith('..');
    const tried = (isAbsolute ? [] : startingFolders(source, ['suite', 'skill', 'root']))
      .map((folder) => posix.join(folder, written))
      .map((path) => ({ path, location: locate(context.root, path, this.suite) }))
      .filter(({ location }) => location !== 'outside');
    const path = tried.find(({ location }) => location === 'file')?.path;
    if (path === undefined) {
      const places = tried.map((each) => each.path).join(' or ');
      if (places) source.error('missing-file', `The mock's file ${written} is missing.`, `Add it as ${places}.`);
      else source.error('outside-repository', `The mock's file ${written} is outside the repository.`, 'Move it in.');
      return undefined;
    }
    this.paths.add(path);
    try {
      return read(path);
    } catch (error) {
      for (const problem of problemsOf(error)) context.report(problem);
      return undefined;
    }
  }
}
