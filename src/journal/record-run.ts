import { groupBy } from '../basics/group-by.js';
import { messageOf } from '../basics/problem.js';
import type { Settings } from '../options/schema.js';
import type { Note, RunRecord } from '../record/run-record.js';
import { type Annotations, lineOf } from './from-run.js';
import { appendLines, safePath } from './journal-files.js';
import { type Addition, insideRoot, isJournal, journalOf } from './locations.js';
import { refreshTable } from './render.js';

type JournalSettings = Pick<Settings, 'root' | 'journal'> & Annotations;

/** Throws a `SetupError` for a `--journal` that would be refused, so that it is found before a token is spent. */
export async function checkJournalOption({ root, journal }: JournalSettings): Promise<void> {
  if (typeof journal === 'string') await safePath(root, journal);
}

/** The lines that a run adds to each journal: none for an estimate, a shard, or a suite with no new trial on the head. */
export function additionsOf(run: RunRecord, settings: JournalSettings): Addition[] {
  const { root, journal } = settings;
  if (journal === false || run.estimate || run.shard) return [];
  const byPath = new Map<string, string[]>();
  for (const [index, column] of run.columns.entries()) {
    const inColumn = run.cases.filter((result) => result.column === index);
    const cases = groupBy(inColumn, (result) => result.suite);
    for (const suite of run.suites) {
      if (journal === true && !insideRoot(root, suite.path)) continue;
      const line = lineOf(run, suite, column, cases.get(suite.path) ?? [], settings);
      const path = journalOf(suite, root, journal);
      if (line) byPath.set(path, [...(byPath.get(path) ?? []), line]);
    }
  }
  return Array.from(byPath, ([path, lines]) => ({ path, lines }));
}

/**
 * Appends the run's lines and refreshes the tables that exist. It never throws: a journal that cannot be written must
 * not lose a result, so it becomes a note.
 */
export async function journalRun(
  run: RunRecord,
  settings: JournalSettings,
): Promise<{ appended: Addition[]; notes: Note[] }> {
  const appended: Addition[] = [];
  const notes: Note[] = [];
  for (const addition of additionsOf(run, settings)) {
    try {
      await appendLines(settings.root, addition.path, addition.lines);
      appended.push(addition);
      if (isJournal(addition.path)) await refreshTable(settings.root, addition.path);
    } catch (error) {
      const what = appended.includes(addition) ? 'A history table was not refreshed' : 'A journal was not written';
      notes.push({ code: 'journal', message: `${what}. ${messageOf(error)}` });
    }
  }
  return { appended, notes };
}
