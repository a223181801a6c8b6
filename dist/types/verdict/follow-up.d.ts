import type { CaseFacts, TriedCase } from '../record/case-result.js';
import type { Policy } from '../record/run-record.js';
import type { Trial } from '../record/trial.js';
export interface Test {
    /** `open` needs more trials, and `unknown` lost too many to errors. */
    state: 'shown' | 'not-shown' | 'open' | 'unknown';
    evidence: number;
}
/** The tests that a case in doubt is put to. Both are absent where there is no doubt, or nothing that could block. */
export interface Tests {
    /** Does the head do worse than the base? */
    regression?: Test & {
        stakes: number[];
    };
    /** Does a new or edited case fail more often than not? */
    failing?: Test;
}
/** Whether a doubt about this case is settled against the base. Its time-outs are then evidence, and not retried. */
export declare function isCompared(facts: CaseFacts, policy: Policy): boolean;
export declare function testsOf(tried: TriedCase, policy: Policy): Tests;
/** The follow-up trials that a case needs next, all of which can run at once. */
export declare function nextRound(tried: TriedCase, policy: Policy): Pick<Trial, 'arm' | 'index'>[];
