import type { Dialect } from '../dialect.js';
import { Source } from '../source.js';
import type { Shared } from './standard-case.js';
type Staging = Pick<Shared, 'folders' | 'overlaysOf'>;
/** BMAD's second generation: `{id, input, rubric}`. Its workspace starts empty. */
export declare const bmad: Dialect;
/** The first generation has the standard's shape, and shows only in the folders around the file. */
export declare function firstGenerationStaging(file: Source): Staging | undefined;
export {};
