import type { Document } from '../dialect.js';
/** The name of a format that is known and not run, so that it is never skipped in silence. */
export declare function unsupportedFormat({ value }: Document): string | undefined;
