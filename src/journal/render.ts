import { groupBy } from '../basics/group-by.js';
import type { Problem } from '../basics/problem.js';
import { readText, withLines, writeText } from './journal-files.js';
import { tableFileOf } from './locations.js';
import { type Journal, type JournalText, parseJournal } from './read.js';
import { COLUMNS, cellsOf, findTable, type Table, withRows } from './readme.js';
import { renderRows } from './table.js';

/** A journal with the table beside it, as it is and as it should be. */
export interface Rendering extends Journal {
  /** The README's path. */
  file: string;
  table?: Table;
  rows: string[];
  /** The README with the right table, unless it has that already or must be left alone. */
  update?: string;
}

function hasOurColumns(table: Table): boolean {
  return table.columns.join('|').toLowerCase() === COLUMNS.join('|').toLowerCase();
}

function foreignTable(file: string, table: Table): Problem {
  const message = `The table under "Run history" does not have the columns ${COLUMNS.join(', ')}.`;
  const remedy = 'Give it those columns, or move it under another heading.';
  return { level: 'error', code: 'journal-table', file, line: table.line, message, remedy };
}

/** Unless `thorough`, the records have only what a table shows. */
export function renderingOf(path: string, lines: JournalText, readme: string, thorough = false): Rendering {
  const file = tableFileOf(path);
  const journal = parseJournal(lines, path, { summaries: !thorough });
  const table = findTable(readme);
  const rows = renderRows(journal.records);
  const rendering: Rendering = { ...journal, file, table, rows };
  if (table && !hasOurColumns(table))
    return { ...rendering, problems: [...journal.problems, foreignTable(file, table)] };
  // A newer version's table has rows that this one cannot make.
  if (journal.problems.some((problem) => problem.code === 'journal-newer')) return rendering;
  const text = withRows(readme, rows);
  return text === readme ? rendering : { ...rendering, update: text };
}

/** Throws a `SetupError` where either file is a link. */
export async function planRendering(root: string, path: string, thorough = false): Promise<Rendering> {
  const readme = await readText(root, tableFileOf(path));
  return withLines(root, path, (lines) => renderingOf(path, lines, readme, thorough));
}

/** Whether the table has a row or a note that no record has, as one that was kept by hand does. */
export function hasUnrecordedRows({ table, rows }: Rendering): boolean {
  const keyOf = (cells: string[]): string => cells.slice(0, 3).join('|');
  const recorded = groupBy(rows.map(cellsOf), keyOf);
  const isRecorded = (cells: string[]): boolean => {
    const notes = cells[5]?.split('; ') ?? [];
    return recorded.get(keyOf(cells))?.some((own) => notes.every((note) => own[5]?.includes(note))) ?? false;
  };
  return table?.rows.some((row) => !isRecorded(cellsOf(row))) ?? false;
}

/** Brings a table that exists up to date. It throws rather than drop rows that only the table has. */
export async function refreshTable(root: string, path: string): Promise<void> {
  if (!findTable(await readText(root, tableFileOf(path)))) return;
  const rendering = await planRendering(root, path);
  if (rendering.update === undefined) return;
  if (hasUnrecordedRows(rendering)) {
    const remedy = 'Keep them with `skill-evals journal import`, then run `skill-evals journal render`.';
    throw new Error(`${rendering.file} has rows that its journal lacks, so it was left as it is. ${remedy}`);
  }
  await writeText(root, rendering.file, rendering.update);
}

/** A journal need not have a table, but one that it has must be right. */
export function staleTable(rendering: Rendering): Problem[] {
  const { file, table, update } = rendering;
  if (!table || update === undefined) return [];
  const first = hasUnrecordedRows(rendering) ? 'To keep its own rows, run `skill-evals journal import` first. ' : '';
  const message = 'The history table differs from its journal.';
  const remedy = `${first}Run \`skill-evals journal render\`.`;
  return [{ level: 'error', code: 'journal-table', file, line: table.line, message, remedy }];
}
