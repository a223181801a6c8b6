import type { ReadContext, SuiteContent } from '../dialect.js';
/** Reads one step's `fixtures` folder. `files` are the files under it. */
export declare function readMagpie(path: string, files: string[], context: ReadContext): SuiteContent;
