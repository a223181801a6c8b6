import { counted } from '../basics/phrases.js';
import type { Problem } from '../basics/problem.js';
import type { CaseHistory } from '../journal/flaky.js';
import {
  findFlaky,
  importTables,
  type JournalWrites,
  pullJournals,
  renderJournals,
} from '../journal/journal-commands.js';
import { loadSettings } from '../options/load.js';
import { print, printJson, problemLine } from './print.js';

interface Given {
  root?: string;
  paths: string[];
}

/** Prints the problems, and tells whether none is an error. */
function printProblems(problems: Problem[]): boolean {
  print(problems.map(problemLine), process.stderr);
  return problems.every(({ level }) => level !== 'error');
}

function printWritten({ written, problems }: JournalWrites, verb: string, noun: string, ifNone: string): boolean {
  print(written.map(({ file, count }) => `${verb} ${counted(count, noun)}: ${file}`));
  const hasNoError = printProblems(problems);
  if (hasNoError && written.length === 0) print([ifNone]);
  return hasNoError;
}

export async function render({ check = false, ...given }: Given & { check?: boolean }): Promise<boolean> {
  const writes = await renderJournals(await loadSettings(given), check);
  return printWritten(writes, 'Wrote', 'row', 'No table is out of date.');
}

export async function check({ root = '.', ...options }: Given & { against?: string }): Promise<boolean> {
  const { checkJournals } = await import('../journal/check-journals.js');
  // The pre-commit framework sets this. It puts unstaged edits away, and leaves untracked files where they are.
  const trackedOnly = process.env.PRE_COMMIT === '1';
  const { journals, problems } = await checkJournals(root, { ...options, trackedOnly });
  const hasNoError = printProblems(problems);
  if (hasNoError) print([`Checked ${counted(journals.length, 'journal')}.`]);
  return hasNoError;
}

export async function importRows(given: Given): Promise<boolean> {
  const writes = await importTables(await loadSettings(given));
  return printWritten(writes, 'Imported', 'row', 'Every row has its record already.');
}

export async function pull(given: Given): Promise<boolean> {
  return printWritten(await pullJournals(await loadSettings(given)), 'Pulled', 'record', 'There was nothing to pull.');
}

function describe({ skill, model, runs, failedRuns, passedTrials, failedTrials, ...history }: CaseHistory): string {
  const trials = passedTrials + failedTrials;
  const within = trials > runs ? ` (${failedTrials} of ${trials} trials)` : '';
  const counts = `failed in ${failedRuns} of ${counted(runs, 'run')}${within}`;
  return `  ${skill} ${history.case}: ${counts} with ${model ?? 'an unrecorded model'}, last on ${history.lastFailed}`;
}

export async function flaky({ json = false, ...given }: Given & { json?: boolean }): Promise<boolean> {
  const { problems, ...ranking } = await findFlaky(await loadSettings(given));
  // A bad line is named and the rest is ranked: this command checks nothing.
  printProblems(problems.map((problem) => ({ ...problem, level: 'warning' })));
  if (json) {
    printJson(ranking);
    return true;
  }
  const none = 'No case both passed and failed with the same content and model.';
  print(ranking.flaky.length > 0 ? ['Flaky:', ...ranking.flaky.map(describe)] : [none]);
  if (ranking.broken.length > 0) print(['Broken, not flaky:', ...ranking.broken.map(describe)]);
  return true;
}
