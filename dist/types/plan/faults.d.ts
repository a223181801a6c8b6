import type { Settings } from '../options/schema.js';
import { type Problem } from '../problem.js';
import type { Project } from '../suites/case.js';
import type { SelectedCase, Selection } from './selection.js';
/**
 * The faults that a run reports. Throws `SetupError` with all that stop it: those in what it was asked to evaluate.
 * A fault in what a change did not touch is only a warning.
 */
export declare function weighProblems(project: Project, lint: Problem[], selection: Selection, settings: Settings): Problem[];
/** A changed skill whose only suites do not load has not been evaluated. Each stands as a case that cannot run. */
export declare function unreadableCases(project: Project, selection: Selection): SelectedCase[];
/** Among several scenario files for a running bot, one that does not load is an errored case, and the rest go on. */
export declare function withUnloadedScenarios(project: Project, { botUrl }: Settings): Project;
