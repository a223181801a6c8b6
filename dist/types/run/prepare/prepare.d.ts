import { type Change } from '../../changes/change.js';
import { type Plan } from '../../plan/plan.js';
import type { Forecast } from '../../record/events.js';
import type { Policy, RunRecord } from '../../record/run-record.js';
import { type Ci, type EvaluateOptions } from '../../request.js';
import { type Credentials } from '../../sandbox/credentials.js';
import type { Vendor } from '../../sandbox/gateway.js';
import { Contents } from '../staging/contents.js';
import type { Sources } from '../trial-runner.js';
import { type Survey } from './survey.js';
/** A run that is ready to start. Nothing has been spent, started or written to get here, so a dry run is this. */
export interface Preparation extends Survey {
    env: NodeJS.ProcessEnv;
    credentials: Credentials;
    change?: Change;
    contents: Contents;
    plan: Plan;
    policy: Policy;
    sources: Sources;
    forecast: Forecast;
    /** The APIs that a trial needs and that have no key. */
    keyless: Vendor[];
    /** Set where the plan is an offline estimate in place of the run that was asked for. */
    stopped?: RunRecord['stopped'];
}
/** Finds, selects and plans, hands the result to `use`, and then removes the base's files. Throws `SetupError`. */
export declare function withPreparation<T>(options: EvaluateOptions, ci: Ci, use: (preparation: Preparation) => T | Promise<T>): Promise<T>;
