import type { Settings } from '../../options/schema.js';
import type { Note } from '../../record/run-record.js';
import type { Case } from '../../suites/case.js';
/**
 * The settings to run a change with: the head's, with the base's bar. Give both the same flags, and a flag wins.
 * Lists that only bring more in are joined.
 */
export declare function holdBar(head: Settings, base: Settings): {
    settings: Settings;
    notes: Note[];
};
/** Why a change of configuration runs everything, if it does. */
export declare function subjectChange(head: Settings, base: Settings | undefined): string | undefined;
/** The parts of a case that say how hard it is to pass and what a failure costs. */
export declare function barOf(entry: Case): Pick<Case, 'severity' | 'purpose' | 'rule' | 'trials'>;
