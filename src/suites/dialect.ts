import type { Problem } from '../basics/problem.js';
import type { Document } from '../files/document.js';
import type { Settings } from '../options/schema.js';
import type { Catalog, Skill } from '../skills/skill.js';
import type { Case, Suite } from './case.js';

export interface ReadContext {
  root: string;
  skill?: Skill;
  /** All of the repository's. */
  skills: Skill[];
  /** The same by name. A name that several have is the nearest one's. */
  byName: ReadonlyMap<string, Skill>;
  catalogs: Catalog[];
  settings: Settings;
  /** Any `error` makes the suite broken, unless it has a `caseId`. Readers report every fault that they find and carry on. */
  report(problem: Problem): void;
}

/** What a reader supplies. The loader fills in the rest of a suite. */
export interface SuiteContent extends Partial<Pick<Suite, 'owns' | 'concurrency' | 'target' | 'journal'>> {
  /** In a file that several skills share, each case has its own `skill`. */
  cases: (Case & { skill?: Skill })[];
  /** The skill that its cases are about, for a suite whose place does not say. Null where it runs with none. */
  subject?: Skill | null;
}

/** One eval file format, told by shape. `read` reports bad input and never throws on it. */
export interface Dialect {
  name: string;
  /** Its suites are read only when they are given by path. */
  byPathOnly?: boolean;
  /** Its shape is so common that other tools' files have it too. A file of which no case can be read is passed over. */
  isLoose?: boolean;
  recognises(document: Document, keys: Settings['keys']): boolean;
  read(document: Document, context: ReadContext): SuiteContent;
}
