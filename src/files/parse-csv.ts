import { CsvError, parse } from 'csv-parse/sync';
import type { Document } from './document.js';
import { fileFault } from './fault.js';

const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_WITHIN = 10;

interface Row {
  cells: string[];
  line: number;
}

/** Reads a table as a list of objects, keyed by the header's names in snake case. Throws `SetupError`. */
export function parseCsv(path: string, text: string): Document {
  const { delimiter, line } = findHeader(text);
  const [header, ...rows] = readRows(path, text, delimiter, line);
  const keys = header?.cells.map((cell) => cell.toLowerCase().replace(/[\s-]+/g, '_')) ?? [];
  const value = rows.map(({ cells, line }) => {
    if (cells.slice(keys.length).some(Boolean)) {
      const message = `This row has ${cells.length} cells and the header has ${keys.length}.`;
      const remedy = `Put double quotes around a cell that holds ${JSON.stringify(delimiter)}.`;
      throw fileFault(path, 'syntax', message, remedy, { line, column: 1 });
    }
    return Object.fromEntries(keys.flatMap((key, index) => (key && cells[index] ? [[key, cells[index]]] : [])));
  });
  return { path, text, value, lineOf: ([index]) => (rows[Number(index)] ?? header)?.line };
}

/** Spreadsheets put titles and `sep=;` above the header, and choose the delimiter by locale. */
function findHeader(text: string): { delimiter: string; line: number } {
  const lines = text.split('\n', HEADER_WITHIN);
  const index = lines.findIndex((line) => /(?:^|[,;\t|])[" ]*(?:prompt|query|question)[" ]*(?:$|[,;\t|])/i.test(line));
  const header = lines[Math.max(index, 0)] ?? '';
  const uses = (delimiter: string): number => header.split(delimiter).length;
  return { delimiter: DELIMITERS.reduce((a, b) => (uses(b) > uses(a) ? b : a)), line: Math.max(index, 0) + 1 };
}

function readRows(path: string, text: string, delimiter: string, firstLine: number): Row[] {
  const rows: Row[] = [];
  let line = firstLine;
  try {
    parse(text, {
      delimiter,
      from_line: firstLine,
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      on_record: (cells: string[], { lines }) => {
        if (cells.some((cell) => cell.trim())) rows.push({ cells: cells.map((cell) => cell.trim()), line });
        line = lines + 1;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const column = Math.max(text.split('\n')[line - 1]?.indexOf('"') ?? 0, 0) + 1;
    const message = 'This is not valid CSV: a quoted cell in this row is not closed.';
    throw fileFault(path, 'syntax', message, 'Close it, and write a quote inside it as "".', { line, column });
  }
  return rows;
}
