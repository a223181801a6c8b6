import type { Document, SuiteContent } from '../dialect.js';
import type { Source } from '../source.js';
import { type Shared } from './standard-case.js';
/** The objects in a document's list of cases, for telling its dialect. */
export declare function entriesIn(document: Document): Record<string, unknown>[];
/** Whether an entry has a prompt and one of these keys. */
export declare function isCaseWith(entry: unknown, keys: readonly string[]): boolean;
/** Reads a list of cases, or a file that is one case. */
export declare function readCaseList(file: Source, staging?: Pick<Shared, 'folders' | 'overlaysOf'>): SuiteContent;
