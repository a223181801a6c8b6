import type { Command } from '../../sandbox/sandbox.js';
import type { SessionSetting } from '../agent.js';
export declare const TITLE = "Copilot CLI";
export declare const BUNDLED_SKILLS: string[];
/** Writes what Copilot CLI reads from its home folder, and gives the command that starts it. */
export declare function prepareCommand(file: string, program: string, setting: SessionSetting): Promise<Command>;
