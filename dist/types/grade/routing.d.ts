import type { CaseFacts } from '../record/case-result.js';
import type { Trial } from '../record/trial.js';
type Routing = NonNullable<Trial['routing']>;
/** `fired` took the prompt; `ours` says that it is one of the catalog's, and not one of the agent's own. */
export declare function gradeRouting(trigger: NonNullable<CaseFacts['trigger']>, fired: string | null, ours: boolean): {
    result: Routing['result'];
    outcome: 'passed' | 'failed';
};
export {};
