import type { SystemPrompt } from './case.js';
/** A case's system prompt, as one tree of files has it. Rejects with `SetupError` where its section is not there. */
export declare function readSystemPrompt(root: string, system: SystemPrompt): Promise<string>;
/** From the heading up to the next of the same or a higher level. Throws `SetupError`. */
export declare function readSection(root: string, file: string, heading: string): string;
