import type { AgentPackage } from '../install.js';
export declare const CODEX: AgentPackage;
