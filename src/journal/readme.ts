const HEADING = '## Run history';
export const COLUMNS = ['Date', 'Ref', 'Model', 'Runs', 'Result', 'Notes'];
const HEADER = [`| ${COLUMNS.join(' | ')} |`, `|${'---|'.repeat(COLUMNS.length)}`];

/** Indexes of lines. Where the section has no table, `start` and `end` are both where one belongs. */
interface Section {
  heading: number;
  start: number;
  end: number;
}

/** The history table of a README, as it is written. */
export interface Table {
  columns: string[];
  rows: string[];
  /** The number of its first line. */
  line: number;
}

/** Each line keeps its own ending, so that joining them gives the text back. */
function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** The lines with fenced code blanked out: an example of a table is not the table. */
function outsideFences(lines: string[]): string[] {
  let open: string | undefined;
  return lines.map((line) => {
    const fence = /^ {0,3}(`{3,}|~{3,})/.exec(line)?.[1];
    if (open === undefined && fence === undefined) return line;
    if (open === undefined) open = fence;
    else if (fence?.startsWith(open) && line.trim() === fence) open = undefined;
    return 'code';
  });
}

function findSection(all: string[]): Section | undefined {
  const lines = outsideFences(all);
  const heading = lines.findIndex((line) => line.trim().toLowerCase() === HEADING.toLowerCase());
  if (heading < 0) return undefined;
  const next = (from: number, test: (line: string) => boolean): number => {
    const found = lines.findIndex((line, index) => index >= from && test(line));
    return found < 0 ? lines.length : found;
  };
  const isRow = (line: string): boolean => line.trimStart().startsWith('|');
  const start = next(heading + 1, (line) => isRow(line) || /^#{1,2}\s/.test(line));
  return { heading, start, end: next(start, (line) => !isRow(line)) };
}

export function cellsOf(row: string): string[] {
  const inner = row.trim().replace(/^\||(?<!\\)\|$/g, '');
  return inner.split(/(?<!\\)\|/).map((cell) => cell.trim());
}

/** The first table under `## Run history`. */
export function findTable(text: string): Table | undefined {
  const lines = linesOf(text);
  const section = findSection(lines);
  if (!section || section.start === section.end) return undefined;
  const [header = '', , ...rows] = lines.slice(section.start, section.end).map((line) => line.replace(/\r?\n$/, ''));
  return { columns: cellsOf(header), rows, line: section.start + 1 };
}

/** The text with `rows` as its history table's body. The table and its section are added where they are missing. */
export function withRows(text: string, rows: string[]): string {
  const lines = linesOf(text);
  const newline = lines[0]?.endsWith('\r\n') ? '\r\n' : '\n';
  const block = (body: string[]): string => [...body, ''].join(newline);
  const ended = (before: string): string => (before === '' || before.endsWith('\n') ? before : before + newline);
  const spaced = (before: string): string => (/^$|\n\r?\n$/.test(before) ? before : ended(before) + newline);
  const section = findSection(lines);
  if (!section) return spaced(text) + block([HEADING, '', ...HEADER, ...rows]);
  const after = lines.slice(section.end).join('');
  if (section.start === section.end) {
    return spaced(lines.slice(0, section.start).join('')) + block([...HEADER, ...rows]) + (after && newline + after);
  }
  const header = lines.slice(section.start, Math.min(section.start + 2, section.end));
  const table = header.length < 2 ? block(HEADER) : ended(header.join(''));
  const result = lines.slice(0, section.start).join('') + table + block(rows) + after;
  return after === '' && !text.endsWith('\n') ? result.slice(0, -newline.length) : result;
}

/** What a README says apart from its history, for telling whether anything else in it changed. */
export function withoutTable(text: string): string {
  const lines = linesOf(text);
  const section = findSection(lines);
  const isHistory = (index: number): boolean =>
    section !== undefined && (index === section.heading || (index >= section.start && index < section.end));
  return lines
    .filter((line, index) => !isHistory(index) && line.trim() !== '')
    .map((line) => line.trimEnd())
    .join('\n');
}
