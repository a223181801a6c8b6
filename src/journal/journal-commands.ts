import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { lineOfFolders } from '../basics/paths.js';
import { messageOf, type Problem, SetupError } from '../basics/problem.js';
import { underGlobs } from '../files/globs.js';
import { REMOTE } from '../git/remote.js';
import type { Settings } from '../options/schema.js';
import { fetchDataBranch, journalsAt } from './data-branch.js';
import { askedFor, eachPath, findJournals, journalTest, listFiles } from './find.js';
import { type Flakiness, rankFlaky } from './flaky.js';
import { importRows } from './import-table.js';
import { appendLines, readText, writeText } from './journal-files.js';
import { DATA_BRANCH, isJournal, JOURNAL_FILE, TABLE_FILE } from './locations.js';
import { readJournalIn, unseenLines } from './read.js';
import { findTable } from './readme.js';
import type { JournalRecord } from './record.js';
import { planRendering, refreshTable, staleTable } from './render.js';

/** What a command wrote, with how many rows or records to each file, and what stood in its way. */
export interface JournalWrites {
  written: { file: string; count: number }[];
  problems: Problem[];
}

/** Writes the table beside each journal. With `check` it only reports those that differ. */
export async function renderJournals(settings: Settings, check: boolean): Promise<JournalWrites> {
  const written: JournalWrites['written'] = [];
  const problems = await eachPath((await findJournals(settings)).filter(isJournal), async (path) => {
    const rendering = await planRendering(settings.root, path);
    if (check) return [...rendering.problems, ...staleTable(rendering)];
    if (rendering.update !== undefined) {
      await writeText(settings.root, rendering.file, rendering.update);
      written.push({ file: rendering.file, count: rendering.rows.length });
    }
    return rendering.problems;
  });
  return { written, problems };
}

/** The skill that holds a folder, else the folder itself, which Magpie names after the skill. */
function skillAt(root: string, folder: string): string {
  const holder = lineOfFolders(folder).find((each) => existsSync(join(root, each, 'SKILL.md'))) ?? folder;
  return posix.basename(join(root, holder).replaceAll('\\', '/'));
}

/** Turns the rows of each history table into records of the journal beside it, where it has none for them. */
export async function importTables(settings: Settings): Promise<JournalWrites> {
  const { root } = settings;
  const [isAsked, isExcluded] = [askedFor(settings), underGlobs(settings.exclude)];
  const readmes = (await listFiles(root)).filter((path) => posix.basename(path) === TABLE_FILE);
  const written: JournalWrites['written'] = [];
  let tables = 0;
  const wanted = readmes.filter((path) => isAsked(path) && !isExcluded(path));
  const problems = await eachPath(wanted, async (readme) => {
    if (!findTable(await readText(root, readme).catch(() => ''))) return [];
    tables++;
    const folder = posix.dirname(readme);
    const file = posix.join(folder, JOURNAL_FILE);
    const { table, records, problems } = await planRendering(root, file);
    // A row may be that of a line that could not be read, and would then be recorded twice.
    if (problems.length > 0) return problems;
    const added = importRows(table?.rows ?? [], records[0]?.skill ?? skillAt(root, folder), records);
    if (added.length === 0) return [];
    const lines = added.map((record) => JSON.stringify(record));
    await appendLines(root, file, lines);
    written.push({ file, count: added.length });
    return [];
  });
  if (tables > 0) return { written, problems };
  const remedy = `Put the table under "## Run history" in the ${TABLE_FILE} beside the suite.`;
  throw SetupError.of('no-table', 'No history table was found.', remedy);
}

/** Appends the data branch's records that the working tree lacks. */
export async function pullJournals(settings: Settings): Promise<JournalWrites> {
  const { root } = settings;
  const [isOne, isAsked] = [journalTest(settings), askedFor(settings)];
  const tip = await fetchDataBranch(root);
  if (!tip) {
    const remedy = 'The Action makes it on its first run with `contents: write`.';
    throw SetupError.of('no-data-branch', `${REMOTE} has no branch ${DATA_BRANCH}.`, remedy);
  }
  const published = await journalsAt(root, tip, (path) => isOne(path) && isAsked(path));
  const written: JournalWrites['written'] = [];
  const problems = await eachPath(published.keys(), async (file) => {
    const warning = (message: string): Problem[] => [{ level: 'warning', code: 'journal-pull', file, message }];
    const lines = unseenLines(await readText(root, file), published.get(file) ?? '');
    if (lines.length === 0) return [];
    if (!existsSync(join(root, posix.dirname(file)))) return warning('Not pulled, since its folder is not here.');
    await appendLines(root, file, lines);
    written.push({ file, count: lines.length });
    if (!isJournal(file)) return [];
    return refreshTable(root, file).then(
      () => [],
      (error) => warning(messageOf(error)),
    );
  });
  return { written, problems };
}

export async function findFlaky(settings: Settings): Promise<Flakiness & { problems: Problem[] }> {
  const journals = new Map<string, JournalRecord[]>();
  const problems = await eachPath(await findJournals(settings), async (path) => {
    const journal = await readJournalIn(settings.root, path);
    journals.set(path, journal.records);
    return journal.problems;
  });
  return { ...rankFlaky(journals), problems };
}
