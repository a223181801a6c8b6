import type { Model } from '../../models/model.js';
import type { Gateway } from '../../sandbox/gateway.js';
import type { Case } from '../../suites/case.js';
import { type BotRun } from './results.js';
import type { Host } from './services.js';
import { WAITS } from './visit.js';
interface BotSetting extends Host {
    /** The run's folder. */
    output: string;
    gateway: Gateway;
    /** In place of each scenario's own. */
    judge?: Model;
    redact(text: string): string;
    verbose(text: string): void;
    waits?: Partial<typeof WAITS>;
}
interface Slot {
    /** The trial's folder. */
    folder: string;
    /** From 0. */
    attempt: number;
    /** Called when its turn has come. */
    started?(): void;
    signal: AbortSignal;
}
export interface Bots {
    /** Waits for its turn. Rejects with `SetupError` and on abort; a `TrialError` is among the findings. */
    run(scenario: Case, slot: Slot): Promise<BotRun>;
    /** Never rejects. */
    close(): Promise<void>;
}
/** Throws `SetupError`, with all that stops any of the cases from running. */
export declare function openBots(cases: Case[], setting: BotSetting): Bots;
export {};
