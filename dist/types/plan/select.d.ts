import type { Settings } from '../options/schema.js';
import type { Project } from '../suites/case.js';
import { type ChangeToSelect } from './select/impact.js';
import type { Selection } from './selection.js';
export interface SelectInput {
    head: Project;
    /** Without one, everything within the filters is selected. */
    change?: ChangeToSelect;
    /** With a change, as `holdBar` gives them. */
    settings: Settings;
    /** The base's configuration under the same flags. */
    baseSettings?: Settings;
}
/** Which cases run, in which modes, and why. Throws a `SetupError` for a filter that matches nothing. */
export declare function select({ head, change, settings, baseSettings }: SelectInput): Promise<Selection>;
