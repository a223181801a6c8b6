import type { AgentPackage } from '../install.js';
export declare const CLAUDE_CODE: AgentPackage;
