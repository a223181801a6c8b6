import type { Command } from '../../sandbox/sandbox.js';
import type { SessionSetting } from '../agent.js';
export declare const TITLE = "Gemini CLI";
export declare const BUNDLED_SKILLS: string[];
/** Gemini CLI's own default asks one model which other model to ask, so two trials might not share theirs. */
export declare const DEFAULT_MODEL = "gemini-3.1-pro-preview";
/** Writes what Gemini CLI reads from its home folder, and gives the command that starts it. */
export declare function prepareCommand(script: string, setting: SessionSetting): Promise<Command>;
