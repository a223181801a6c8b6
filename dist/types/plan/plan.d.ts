import type { Agent } from '../agents/agent.js';
import type { ModelChoice } from '../models/choice.js';
import type { Settings } from '../options/schema.js';
import type { CaseFacts } from '../record/case-result.js';
import type { Vendor } from '../sandbox/gateway.js';
import type { SelectedCase } from './selection.js';
export declare const OFFLINE = "offline";
/** One agent with one model. */
export interface PlannedColumn {
    agent: Agent;
    /** As asked for; undefined leaves it to the agent. */
    model?: string;
    /** The API that it will use, if any. */
    vendor?: Vendor;
    judge?: ModelChoice;
    /** It runs outside the sandbox: a command, an endpoint or a bot. */
    onHost: boolean;
}
export interface PlannedCase extends Omit<SelectedCase, 'facts'> {
    facts: CaseFacts;
    column: PlannedColumn;
}
export interface Plan {
    columns: PlannedColumn[];
    /** Column by column. */
    cases: PlannedCase[];
}
/** The model that a column is expected to ask for. */
export declare function modelOf({ agent, model, vendor }: PlannedColumn): string | undefined;
export declare function labelOf(column: PlannedColumn): string;
/** Whether a trial of this case may ask the judge. A hook can, and the judge also plays a simulated user. */
export declare function mayBeJudged({ facts, suite, case: own }: SelectedCase, { exact }: Settings): boolean;
