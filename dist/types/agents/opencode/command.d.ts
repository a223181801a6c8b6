import type { Command } from '../../sandbox/sandbox.js';
import type { SessionSetting } from '../agent.js';
export declare const TITLE = "OpenCode";
export declare const BUNDLED_SKILLS: string[];
/** Writes what OpenCode reads from its home folder, and gives the command that starts it. */
export declare function prepareCommand(file: string, ripgrep: string, setting: SessionSetting): Promise<Command>;
