import type { Settings } from '../../options/schema.js';
import { TrialError } from '../../record/trial.js';
import { type Usage } from '../../record/usage.js';
import type { Halt, Reading } from '../gateway.js';
import { type Tokens } from '../prices.js';
import { Cap } from './cap.js';
export type Limits = Pick<Settings, 'maxCost' | 'maxTokens' | 'maxBudgetUsd' | 'prices'>;
/** One trial's share of the traffic: what a pass has counted since it was last read. */
export interface Account extends Reading {
    cap?: Cap;
    /** Whether a request has shown its listing of skills. */
    listed?: boolean;
    /** A reply that broke off. It is forgotten if the agent asks again and gets one. */
    broken?: TrialError;
}
/** One request's entry in the ledger. */
export interface Entry {
    /** The vendor has taken the request, and will bill for it. */
    accept(): void;
    /** Takes the reply's total so far. */
    count(tokens: Tokens): void;
    close(): void;
}
/** What the whole run has spent, and whether it may go on. */
export declare class Ledger {
    private readonly settings;
    private readonly onHalt;
    spent: {
        requests: number;
        input: number;
        output: number;
        cacheRead: number;
        cacheWrite: number;
        costUsd: number | null;
    };
    /** What every request is refused with once the run has halted. */
    refusal?: TrialError;
    private readonly caps;
    constructor(settings: Limits, onHalt: (halt: Halt) => void);
    openAccount(maxCostUsd: number | undefined): Account;
    /** Only the first halt is told. */
    halt(halt: Halt): TrialError;
    /** For spending that did not pass through the gateway. */
    charge(usage: Usage): void;
    /** Waits for room under every cap. Throws `TrialError` where one is reached. */
    enter(account: Account, request: {
        model: string;
        bytes: number;
        free: boolean;
    }, signal: AbortSignal): Promise<Entry>;
    /** A cap that the user chose must hold for a model with no price too, unless one on tokens does the job. */
    private inDollars;
    private hold;
}
