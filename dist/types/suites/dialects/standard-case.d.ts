import type { Case, Seed } from '../case.js';
import type { Source } from '../source.js';
import { type FileEntry } from './standard-schema.js';
/** What the cases of one file have in common. */
export interface Shared {
    file: Source;
    defaults: FileEntry;
    /** Where relative paths may start. */
    folders: string[];
    /** What is staged under a case's own `workspace`. */
    overlaysOf(id: string): Seed[];
}
/** Reads one case of the standard or of a relative. */
export declare function readStandardCase(source: Source, shared: Shared): Case[];
