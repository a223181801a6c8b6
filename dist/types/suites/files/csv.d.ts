import type { Document } from '../dialect.js';
/** Reads a table as a list of objects, keyed by the header's names in snake case. Throws `SetupError`. */
export declare function parseCsv(path: string, text: string): Document;
