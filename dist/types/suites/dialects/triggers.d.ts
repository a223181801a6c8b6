import type { Dialect } from '../dialect.js';
/** Prompts on which the skill should or should not fire, as skill-creator and its followers write them. */
export declare const triggers: Dialect;
