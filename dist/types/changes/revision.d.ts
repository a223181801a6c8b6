import type { Revision } from '../record/run-record.js';
/**
 * The checkout's commit and branch (`HEAD` when detached), or null outside git and before the first commit. What an
 * earlier run appended to a journal or its table does not make it dirty.
 */
export declare function readRevision(root: string): Promise<Revision | null>;
