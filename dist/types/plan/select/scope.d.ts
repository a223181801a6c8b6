import type { Note } from '../../record/run-record.js';
import type { Skill } from '../../skills/skill.js';
import type { SelectedCase } from '../selection.js';
/**
 * The routing cases of a large pool that are too far in wording from the `changed` skills to be worth their cost.
 * New and edited cases, shared negatives and the changed skills' own cases always run.
 */
export declare function outOfScope(pool: SelectedCase[], changed: Skill[]): {
    cases: Set<SelectedCase>;
    notes: Note[];
};
