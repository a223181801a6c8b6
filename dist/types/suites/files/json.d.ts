import type { Document } from '../dialect.js';
/** Reads JSON, with comments and trailing commas. Throws `SetupError`. */
export declare function parseJson(path: string, text: string): Document;
