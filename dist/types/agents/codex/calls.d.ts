import type { SessionSetting } from '../agent.js';
import type { ToolCall } from '../transcript.js';
import type { CommandItem } from './events.js';
export declare const SKILLS_FOLDER = ".agents/skills";
type Place = Pick<SessionSetting, 'workspace' | 'home' | 'bundledSkills'>;
export declare function callsOfCommand(item: CommandItem, place: Place): ToolCall[];
export {};
