import type { Agent } from '../agent.js';
import { type AgentChoice } from '../install.js';
export declare function opencode(choice: AgentChoice): Agent;
