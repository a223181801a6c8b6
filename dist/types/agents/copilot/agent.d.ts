import type { Agent } from '../agent.js';
import { type AgentChoice } from '../install.js';
export declare function copilot(choice: AgentChoice): Agent;
