import type { Source } from '../source.js';
/** The user's message, from the step's template or the built-in one. */
export declare function userPrompt(template: string | undefined, report: string, corpus?: Source, roster?: Source): string;
