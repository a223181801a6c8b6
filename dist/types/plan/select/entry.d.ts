import type { Mode } from '../../record/case-result.js';
import type { Case, Project, Suite } from '../../suites/case.js';
/** A case with the suite that holds it. */
export interface Entry {
    suite: Suite;
    case: Case;
}
export declare function entriesOf(project: Project): Entry[];
export declare function runsIn(entry: Entry, mode: Mode): boolean;
/** Whether a case that says nothing about triggering has a prompt that should fire its skill. A goal is no prompt. */
export declare function impliesRouting(entry: Entry): boolean;
/** The files and folders that a behavior trial is given or run with, relative to the root. */
export declare function inputsOf({ suite, case: { overlays, fixtures, conversation } }: Entry): string[];
export declare function sectionOf({ case: { system } }: Entry): {
    file: string;
    heading: string;
} | undefined;
