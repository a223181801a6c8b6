import { shortHash } from './from-run.js';
import { cellsOf } from './readme.js';
import { type JournalRecord, SCHEMA } from './record.js';
import { renderRows, rowKey } from './table.js';

const REF_CELL = /^`?([^`\s]*)`?(?:\s+\((.*)\))?/;
const UNRECORDED = /^\(unrecorded(?:, `(.*)`)?\)$/;

function recordOf(row: string, skill: string): JournalRecord & { import_note: string } {
  const [date = '', refCell = '', modelCell = '', runs = '', result = '', notes = ''] = cellsOf(row);
  const [, ref = '', branch = 'main'] = REF_CELL.exec(refCell) ?? [];
  const unrecorded = UNRECORDED.exec(modelCell);
  return {
    schema: SCHEMA,
    skill,
    legacy: true,
    import_note: 'imported from a history table',
    date,
    ref,
    branch,
    model: unrecorded ? null : modelCell.replaceAll('`', '') || null,
    cli: unrecorded?.[1],
    result,
    runs: /^\d+$/.test(runs) ? Number(runs) : 1,
    notes,
  };
}

/**
 * The records for those of a table's `rows` that `existing` lacks. A row that rendering would reword,
 * move or merge with another keeps its text or its place in the record, so that the table comes back byte for byte.
 */
export function importRows(rows: string[], skill: string, existing: JournalRecord[]): JournalRecord[] {
  const known = new Set([...existing.map(rowKey), ...renderRows(existing)]);
  const taken = new Set<string>();
  const records: JournalRecord[] = [];
  let latest = '';
  for (const [position, row] of rows.toReversed().entries()) {
    const record = recordOf(row, skill);
    const key = rowKey(record);
    if (record.date > latest) latest = record.date;
    if (known.has(key) || known.has(row)) continue;
    const rendersAlike = !taken.has(key) && renderRows([record])[0] === row;
    taken.add(key);
    const kept = { row: rendersAlike ? undefined : row, sort_date: latest === record.date ? undefined : latest };
    records.push({ ...record, id: shortHash(skill, row, position), position, ...kept });
  }
  return records;
}
