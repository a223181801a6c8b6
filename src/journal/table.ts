import { groupBy } from '../basics/group-by.js';
import { byTime, type JournalRecord } from './record.js';

/** Branches that a row does not name. */
const USUAL_BRANCHES = ['main', 'HEAD'];

function cell(text: string): string {
  if (!/[\r\n|]/.test(text)) return text;
  return text.replace(/\s*[\r\n]\s*/g, ' ').replace(/(?<!\\)\|/g, '\\|');
}

function code(text: string): string {
  if (!text.includes('`')) return `\`${text}\``;
  const fence = '`'.repeat(Math.max(...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence} ${text} ${fence}`;
}

function refCell({ ref, branch }: JournalRecord): string {
  return code(ref ?? 'unknown') + (branch && !USUAL_BRANCHES.includes(branch) ? ` (${branch})` : '');
}

function modelCell({ model, cli }: JournalRecord): string {
  if (model) return code(model);
  return cli ? `(unrecorded, ${code(cli)})` : '(unrecorded)';
}

/** Suites that share a journal each write a line for the same run. An imported row says how many it stands for. */
function countRuns(records: JournalRecord[]): number {
  const runs = new Set<unknown>();
  let imported = 0;
  for (const record of records) {
    if (record.legacy) imported += record.runs ?? 1;
    else runs.add(record.run_id ?? record);
  }
  return imported + runs.size;
}

function faults(runs: JournalRecord[], verb: 'failed' | 'errored'): string[] {
  const key = verb === 'failed' ? 'failed_cases' : 'errored_cases';
  if (!runs.some((run) => run[key]?.length)) return [];
  const counts = new Map<string, number>();
  for (const run of runs) for (const name of run[key] ?? []) counts.set(name, (counts.get(name) ?? 0) + 1);
  const graded = new Map<string, number>();
  for (const run of runs) {
    for (const name of run.graded_cases ?? []) if (counts.has(name)) graded.set(name, (graded.get(name) ?? 0) + 1);
  }
  // A line that does not list what it graded counts for every case.
  const unlisted = runs.filter((run) => !run.graded_cases).length;
  return [...counts.keys()].sort().map((name) => {
    const count = counts.get(name) ?? 0;
    return `${code(name)} ${verb} ${count} of ${Math.max(count, unlisted + (graded.get(name) ?? 0))}`;
  });
}

function isPlainPass(record: JournalRecord): boolean {
  const { legacy, graded_cases: graded, failed_cases: failed, errored_cases: errored } = record;
  return !legacy && Boolean(graded?.length) && !failed?.length && !errored?.length;
}

function resultCell(records: JournalRecord[]): string {
  if (records.every(isPlainPass)) return 'pass';
  const written = records.filter((record) => record.legacy).map((record) => record.result ?? '');
  const runs = records.filter((record) => !record.legacy);
  const parts = [...written, ...faults(runs, 'failed'), ...faults(runs, 'errored')];
  if (parts.length === 0) return runs.some((run) => run.graded_cases?.length ?? run.passed ?? 1) ? 'pass' : 'manual';
  return parts.filter((part) => part !== 'pass').join('; ') || (parts[0] ?? '');
}

function notesCell(records: JournalRecord[]): string {
  if (!records.some((record) => record.notes)) return '';
  const notes = [...new Set(records.map((record) => record.notes).filter(Boolean))].join('; ');
  // Notes are Markdown, but an open comment would swallow the rest of the page.
  return notes.replaceAll('<!--', '&lt;!--');
}

function rowOf(records: JournalRecord[], newest: JournalRecord): string {
  if (newest.row) return newest.row.replace(/[\r\n]/g, ' ');
  const [ref, model, result, notes] = [refCell(newest), modelCell(newest), resultCell(records), notesCell(records)];
  return `| ${[cell(newest.date), cell(ref), cell(model), countRuns(records), cell(result), cell(notes)].join(' | ')} |`;
}

/** Records with equal keys share a row. */
export function rowKey({ date, ref, branch, model, cli }: JournalRecord): string {
  return [date, ref, branch ?? 'main', model ?? `\0${cli}`].join('\0');
}

/** The body of the history table, newest first. */
export function renderRows(records: JournalRecord[]): string[] {
  const groups = groupBy(records, (record) => (record.row ? record : rowKey(record)));
  const rows = Array.from(groups.values(), (group) => {
    if (group.some((record, at) => at > 0 && byTime(group[at - 1] ?? record, record) > 0)) group.sort(byTime);
    const newest = group.at(-1) ?? group[0];
    return { newest, text: rowOf(group, newest) };
  });
  // Of rows that tie, the later line comes first.
  return rows
    .sort((a, b) => byTime(a.newest, b.newest))
    .map((row) => row.text)
    .reverse();
}
