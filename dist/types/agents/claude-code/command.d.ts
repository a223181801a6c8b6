import type { Command } from '../../sandbox/sandbox.js';
import type { SessionSetting } from '../agent.js';
/** Writes what Claude Code reads from its home folder, and gives the command that starts it. */
export declare function prepareCommand(file: string, setting: SessionSetting): Promise<Command>;
