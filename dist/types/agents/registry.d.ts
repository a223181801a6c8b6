import type { Agent } from './agent.js';
import type { AgentChoice, AgentPackage } from './install.js';
export declare const AGENTS: Map<string, {
    package: AgentPackage;
    create(choice: AgentChoice): Agent;
}>;
export declare const DEFAULT_AGENT = "claude-code";
export declare function agentNamed(name: string, choice: AgentChoice): Agent;
