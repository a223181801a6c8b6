import type { Findings } from '../../conversation/findings.js';
export interface BotRun extends Findings {
    durationMs: number;
}
interface About {
    bot: string;
    scenario: string;
    /** From 0. */
    attempt: number;
    /** By kind, relative to the run's folder. */
    artifacts: Record<string, string>;
    eventsSeen: string[];
}
export declare function appendResult(output: string, run: BotRun, about: About, redact: (text: string) => string): void;
export {};
