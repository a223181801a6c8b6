import type { Check } from '../suites/check.js';
import type { Evidence, Grades, Grading } from './evidence.js';
/**
 * Gives one result for each check, in order. A check that cannot be decided is errored and the others stand.
 * Rejects only when the run is stopping: on abort, at a cap on cost, or with a `SetupError`.
 */
export declare function grade(checks: Check[], evidence: Evidence, grading: Grading): Promise<Grades>;
