import type { Change } from '../../changes/change.js';
import type { Settings, SettingsInput } from '../../options/schema.js';
import type { Selection } from '../../plan/selection.js';
import { type Problem } from '../../problem.js';
import type { Project } from '../../suites/case.js';
/** What is there, what is wrong with it, and what of it a run evaluates. */
export interface Survey {
    settings: Settings;
    head: Project;
    base(): Promise<Project>;
    selection: Selection;
    problems: Problem[];
}
/** Finds, validates and selects. Throws `SetupError` with every fault that stops the run. */
export declare function survey(given: SettingsInput, defaults: SettingsInput, change?: Change): Promise<Survey>;
