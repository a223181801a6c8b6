import { parseJson } from '../basics/json.js';
import type { Document } from './document.js';
import { fileFault } from './fault.js';

/** Reads a file with one JSON value to a line as a list. Throws `SetupError`. */
export function parseJsonLines(path: string, text: string): Document {
  const rows = text
    .split('\n')
    .flatMap((row, index) => (/^\s*(?:$|#|\/\/)/.test(row) ? [] : { value: parseJson(row.trim()), line: index + 1 }));
  const bad = rows.find(({ value }) => value === undefined);
  const remedy = 'Put one whole JSON object on each line.';
  if (bad) throw fileFault(path, 'syntax', 'This line is not valid JSON.', remedy, { line: bad.line, column: 1 });
  return { path, text, value: rows.map(({ value }) => value), lineOf: ([index]) => rows[Number(index)]?.line ?? 1 };
}
