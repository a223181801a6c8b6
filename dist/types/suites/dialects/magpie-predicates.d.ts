import type { Predicate } from '../check.js';
import type { Source } from '../source.js';
/** Reads `assertions.json`. A predicate of a type that is not known maps to that type's name. */
export declare function readPredicates(file: Source): Map<string, Predicate | string>;
