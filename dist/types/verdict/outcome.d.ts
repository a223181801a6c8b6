import type { TriedCase } from '../record/case-result.js';
import type { Outcome } from '../record/trial.js';
/** A case's outcome, by its rule, from the head's planned trials. It is errored if the missing ones could change it. */
export declare function outcomeOf(tried: TriedCase): Outcome;
