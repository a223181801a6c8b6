import type { AgentPackage } from '../install.js';
export declare const OPENCODE: AgentPackage;
/** OpenCode cannot load a skill without ripgrep, and would download it in every trial. */
export declare const RIPGREP: AgentPackage;
