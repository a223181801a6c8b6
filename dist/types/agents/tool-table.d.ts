import type { ToolCall } from './transcript.js';
/** By the agent's name for a tool: our name, and the agent's names for those of our arguments that it calls otherwise. */
export type ToolTable = Record<string, [name: string, renamed?: Record<string, string>]>;
/** Gives a call the names that are the same for every agent. Paths become absolute. */
export declare function normalise(table: ToolTable, nativeName: string, given: unknown, workspace: string): ToolCall[];
