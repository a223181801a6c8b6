import type { CaseResult } from '../record/case-result.js';
import type { RunRecord } from '../record/run-record.js';

/** The system of a shard's copy, unless it is the first that the shard is due on. */
function furtherSystem({ shard }: RunRecord): string | undefined {
  return shard?.system === shard?.systems?.[0] ? undefined : shard?.system;
}

/** Where one of the record's trial folders goes in the merged run, apart from those of its copies. */
export function mergedFolder(record: RunRecord, folder: string): string {
  const system = furtherSystem(record);
  return system ? folder.replace(/^trials\//, `trials/on.${system}/`) : folder;
}

/**
 * Gives the cases that ran once more on another system a column of their own, in every record. A column is gated by
 * itself, so passes on one system cannot outweigh a regression on another, as they would if the trials were pooled.
 */
export function withSystemColumns(records: readonly RunRecord[]): RunRecord[] {
  const keyOf = (record: RunRecord, { column }: CaseResult): string => `${furtherSystem(record)} ${column}`;
  const added = new Map<string, { system?: string; column: number }>();
  for (const record of records.filter(furtherSystem)) {
    for (const result of record.cases) {
      added.set(keyOf(record, result), { system: furtherSystem(record), column: result.column });
    }
  }
  const keys = [...added.keys()];
  const moved = (record: RunRecord, result: CaseResult): CaseResult => ({
    ...result,
    column: record.columns.length + keys.indexOf(keyOf(record, result)),
    trials: result.trials.map((trial) => ({ ...trial, folder: trial.folder && mergedFolder(record, trial.folder) })),
  });
  return records.map((record) => {
    const copies = [...added.values()].flatMap(({ system, column }) => {
      const original = record.columns[column];
      return original ? [{ ...original, system }] : [];
    });
    const cases = furtherSystem(record) ? record.cases.map((result) => moved(record, result)) : record.cases;
    return { ...record, columns: [...record.columns, ...copies], cases };
  });
}
