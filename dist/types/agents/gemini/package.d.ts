import type { AgentPackage } from '../install.js';
export declare const GEMINI: AgentPackage;
