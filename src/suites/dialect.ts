import type { Problem } from '../basics/problem.js';
import type { Settings } from '../options/schema.js';
import type { Skill } from '../skills/skill.js';
import type { Suite } from './case.js';

/** Keys and indexes that lead to a value in a document. */
export type Pointer = readonly PropertyKey[];

/** A parsed JSON, YAML or CSV file. */
export interface Document {
  /** Relative to the root, with forward slashes. */
  path: string;
  /** Decoded, with no byte-order mark and with LF line ends. */
  text: string;
  /** A YAML tag that only one dialect knows, such as `!include`, leaves its plain value here. */
  value: unknown;
  lineOf(pointer: Pointer): number | undefined;
}

export interface ReadContext {
  root: string;
  skill?: Skill;
  settings: Settings;
  /** Any `error` makes the suite broken. Readers report every fault that they find and carry on. */
  report(problem: Problem): void;
}

/** What a reader supplies. The loader fills in the rest of a suite. */
export type SuiteContent = Pick<Suite, 'cases'> & Partial<Pick<Suite, 'owns' | 'concurrency' | 'target'>>;

/** One eval file format, told by shape. `read` reports bad input and never throws on it. */
export interface Dialect {
  name: string;
  /** Its suites are read only when they are given by path. */
  byPathOnly?: boolean;
  recognises(document: Document): boolean;
  read(document: Document, context: ReadContext): SuiteContent;
}
