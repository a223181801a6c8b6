import type { Note } from '../../record/run-record.js';
import type { Project } from '../../suites/case.js';
import type { SelectedCase, Selection } from '../selection.js';
import type { Entry } from './entry.js';
import type { Narrowed } from './filters.js';
import type { Impact } from './impact.js';
/** The skills whose cases were selected, and those within the filters that the change touched. */
export declare function explainSkills(head: Project, cases: SelectedCase[], covers: Narrowed['covers'], impact: Impact | undefined): Selection['skills'];
export declare function caseChangesOf({ entries, covers }: Narrowed, impact: Impact): Selection['caseChanges'];
export declare function heldOutNotes(heldOut: Entry[]): Note[];
export declare function changeNotes(skills: Selection['skills'], { entries }: Narrowed, { lineage }: Impact): Note[];
