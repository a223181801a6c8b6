import { type Problem, SetupError } from '../basics/problem.js';
import type { Change } from '../changes/change.js';
import { checkCheckout } from '../changes/checkout.js';
import { underGlobs } from '../files/globs.js';
import { lintProject } from '../lint/lint.js';
import { unsilenced } from '../lint/silence.js';
import type { Settings, SettingsInput } from '../options/schema.js';
import { runProblems, unreadableCases, withUnloadedScenarios } from '../plan/faults.js';
import { touchedBy } from '../plan/inputs/compare.js';
import { Contents } from '../plan/inputs/contents.js';
import {
  excludedSkills,
  keysFor,
  linksFor,
  onBase,
  withBasePolicy,
  withoutExcluded,
} from '../plan/select/base-settings.js';
import { selectsNothing } from '../plan/select/precheck.js';
import { type SelectInput, select } from '../plan/select.js';
import type { Selection } from '../plan/selection.js';
import type { Note } from '../record/run-record.js';
import type { Project } from '../suites/case.js';
import { loadProject } from '../suites/project.js';
import { missingFrom } from '../tools/missing.js';
import { adoptionNote, configure } from './configure.js';

/** What is there, what is wrong with it, and what of it a run evaluates. */
export interface ProjectSelection {
  settings: Settings;
  /** The settings of the base arm. */
  baseSettings?: Settings;
  head: Contents;
  selection: Selection;
  problems: Problem[];
}

function emptySelection(settings: Settings, notes: Note[]): ProjectSelection {
  const { root } = settings;
  const project = { root, files: [], skills: [], catalogs: [], suites: [], broken: [], leftOut: [], problems: [] };
  const touchedSuites = new Set<string>();
  const selection = { cases: [], skills: [], touchedSuites, caseChanges: [], notes };
  return { settings, head: new Contents(project, settings), selection, problems: [] };
}

function selectIn(input: SelectInput, notes: Note[]): ProjectSelection {
  const { head, change } = input;
  const { project, settings } = head;
  const selected = select(input);
  // A file that the change itself excludes is silenced at once.
  const isSilenced = underGlobs(change?.exclude ?? []);
  // The plugins of a marketplace share one manifest, so a warning's file cannot tell whether it concerns this run.
  const inRun = new Set(selected.skills.map(({ path }) => path));
  const catalogs = project.catalogs.filter(({ skills }) => skills.some(({ path }) => inRun.has(path)));
  const lint = lintProject(project, settings, catalogs).filter(({ file }) => !file || !isSilenced(file));
  const running = new Set(selected.cases.map(({ facts }) => facts.suite));
  const missing = missingFrom(
    head,
    project.suites.filter(({ path }) => running.has(path)),
  );
  const problems = unsilenced([...runProblems(project, lint, selected, settings), ...missing], settings);
  const cases = [...selected.cases, ...unreadableCases(head, selected)];
  const selection = { ...selected, cases, notes: [...notes, ...selected.notes] };
  return { settings, baseSettings: change?.base.settings, head, problems, selection };
}

async function loadHead(settings: Settings, change?: Change): Promise<Project> {
  return withUnloadedScenarios(await (change?.loadHead(settings) ?? loadProject(settings.root, settings)), settings);
}

async function selectEverything(settings: Settings): Promise<ProjectSelection> {
  const project = await loadHead(settings);
  const found = selectIn({ head: new Contents(project, settings) }, []);
  if (project.skills.length + project.suites.length > 0) return found;
  const remedy = 'Run it in a repository whose skills are folders with a SKILL.md, or name one with --root.';
  throw SetupError.of('no-skills', `There is no skill and no suite in ${settings.root}.`, remedy);
}

/** Finds, validates and selects. Throws `SetupError` with every fault that stops the run. */
export async function findAndSelect(
  given: SettingsInput,
  defaults: SettingsInput,
  change?: Change,
): Promise<ProjectSelection> {
  const { own, base: configured, notes, adopts } = await configure(given, defaults, change);
  if (!change) return selectEverything(own);
  const judging = withBasePolicy(own, configured).settings;
  notes.push(...(await checkCheckout(change, { ...judging, exclude: [...judging.exclude, ...own.exclude] })));
  if (!adopts && (await selectsNothing(change, judging))) return emptySelection(judging, notes);

  const baseSettings = onBase(judging, configured);
  const base = await change.loadBase(baseSettings);
  const link = own === configured ? own.link : linksFor(own, configured.link, base);
  const keys = own === configured ? own.keys : keysFor(own, configured.keys, base);
  const { settings, notes: held } = withBasePolicy(own, { ...configured, link, keys });
  const exclude = own.exclude.filter((glob) => !settings.exclude.includes(glob));
  const found = await loadHead(settings, change);
  const unwanted = excludedSkills(found, base, exclude);
  // Catalogs and links follow from the skills, so the head is read again without these.
  const project =
    unwanted.length > 0 ? await loadHead({ ...settings, exclude: [...settings.exclude, ...unwanted] }, change) : found;
  const head = new Contents(withoutExcluded(project, base, exclude), settings, configured.shared);
  const { files } = change;
  const before = new Contents(base, baseSettings, configured.shared, { head, touches: touchedBy(files) });
  return selectIn({ head, change: { files, base: before, exclude } }, [
    ...(adopts ? [adoptionNote(project)] : []),
    ...notes,
    ...held,
  ]);
}
