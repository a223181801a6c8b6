import type { Problem } from '../basics/problem.js';
import type { Document } from '../files/document.js';
import type { Settings } from '../options/schema.js';
import type { Skill } from '../skills/skill.js';
import type { Suite } from './case.js';

export interface ReadContext {
  root: string;
  skill?: Skill;
  /** All of the repository's. */
  skills: Skill[];
  settings: Settings;
  /** Any `error` makes the suite broken. Readers report every fault that they find and carry on. */
  report(problem: Problem): void;
}

/** What a reader supplies. The loader fills in the rest of a suite. */
export type SuiteContent = Pick<Suite, 'cases'> &
  Partial<Pick<Suite, 'owns' | 'concurrency' | 'target' | 'journal'>> & {
    /** The skill that its cases are about, for a suite whose place does not say. Null where it runs with none. */
    subject?: Skill | null;
  };

/** One eval file format, told by shape. `read` reports bad input and never throws on it. */
export interface Dialect {
  name: string;
  /** Its suites are read only when they are given by path. */
  byPathOnly?: boolean;
  recognises(document: Document): boolean;
  read(document: Document, context: ReadContext): SuiteContent;
}
