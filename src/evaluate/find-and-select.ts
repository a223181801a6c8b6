import { type Problem, SetupError } from '../basics/problem.js';
import type { Change } from '../changes/change.js';
import { checkCheckout } from '../changes/checkout.js';
import { lintProject } from '../lint/lint.js';
import { CONFIGURATION_FILES, readConfiguration } from '../options/file.js';
import { loadSettings, mergeSettings } from '../options/load.js';
import type { Settings, SettingsInput } from '../options/schema.js';
import { runProblems, unreadableCases, withUnloadedScenarios } from '../plan/faults.js';
import { withBasePolicy } from '../plan/select/base-settings.js';
import { selectsNothing } from '../plan/select/precheck.js';
import { select } from '../plan/select.js';
import type { Selection } from '../plan/selection.js';
import type { Note } from '../record/run-record.js';
import type { Project } from '../suites/case.js';
import { loadProject } from '../suites/project.js';

/** What is there, what is wrong with it, and what of it a run evaluates. */
export interface ProjectSelection {
  settings: Settings;
  head: Project;
  base(): Promise<Project>;
  selection: Selection;
  problems: Problem[];
}

interface Configuration {
  settings: Settings;
  baseSettings?: Settings;
  notes: Note[];
}

/** A change must not loosen its own gate, so where it edits the configuration, the base's is read too. */
async function configure(given: SettingsInput, defaults: SettingsInput, change?: Change): Promise<Configuration> {
  const head = await loadSettings(given, defaults);
  if (!change?.files.some((file) => CONFIGURATION_FILES.includes(file)))
    return { settings: head, baseSettings: head, notes: [] };
  const notes: Note[] = [];
  const onBase = await readConfiguration(await change.baseRoot()).catch((error: unknown) => {
    if (!(error instanceof SetupError)) throw error;
    // Else no change could ever mend it.
    notes.push({
      code: 'base-configuration',
      message: "The base's skill-evals.yaml does not load, so the defaults stand in for it.",
    });
    return {};
  });
  const baseSettings = mergeSettings(defaults, onBase, given, { root: head.root });
  const held = withBasePolicy(head, baseSettings);
  return { settings: held.settings, baseSettings, notes: [...notes, ...held.notes] };
}

function emptySelection(settings: Settings, notes: Note[]): ProjectSelection {
  const { root } = settings;
  const head = { root, files: [], skills: [], catalogs: [], suites: [], broken: [], leftOut: [], problems: [] };
  const touchedSuites = new Set<string>();
  const selection = { cases: [], skills: [], renamed: new Map(), touchedSuites, caseChanges: [], notes };
  return { settings, head, base: async () => head, selection, problems: [] };
}

/** Finds, validates and selects. Throws `SetupError` with every fault that stops the run. */
export async function findAndSelect(
  given: SettingsInput,
  defaults: SettingsInput,
  change?: Change,
): Promise<ProjectSelection> {
  const { settings, baseSettings = settings, notes: held } = await configure(given, defaults, change);
  const notes = [...held, ...(change ? await checkCheckout(change, settings) : [])];
  if (change && (await selectsNothing(change, settings, baseSettings))) return emptySelection(settings, notes);

  const head = withUnloadedScenarios(await loadProject(settings.root, settings), settings);
  let loading: Promise<Project> | undefined;
  const base = (): Promise<Project> => {
    loading ??= change ? change.loadBase(settings) : Promise.resolve(head);
    return loading;
  };
  const selected = await select({ head, change: change && { files: change.files, base }, settings, baseSettings });
  const problems = runProblems(head, lintProject(head, settings), selected, settings);
  if (!change && head.skills.length + head.suites.length === 0) {
    const remedy = 'Run it in a repository whose skills are folders with a SKILL.md, or name one with --root.';
    throw SetupError.of('no-skills', `There is no skill and no suite in ${settings.root}.`, remedy);
  }
  const cases = [...selected.cases, ...unreadableCases(head, selected)];
  return { settings, head, base, problems, selection: { ...selected, cases, notes: [...notes, ...selected.notes] } };
}
