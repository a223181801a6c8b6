import type { CaseResult } from '../record/case-result.js';
import type { RunRecord } from '../record/run-record.js';

/** A shard may run on several operating systems. This is the record's own, unless that is the first of them. */
function extraSystem({ shard }: RunRecord): string | undefined {
  return shard?.system === shard?.systems?.[0] ? undefined : shard?.system;
}

/** Where a trial's folder goes in the merged run, so that the same trial on two systems does not collide. */
export function mergedFolder(record: RunRecord, folder: string): string {
  const system = extraSystem(record);
  return system ? folder.replace(/^trials\//, `trials/on.${system}/`) : folder;
}

/**
 * Gives the cases that ran once more on another system a column of their own, in every record. A column is gated by
 * itself, so passes on one system cannot outweigh a regression on another, as they would if the trials were pooled.
 */
export function withSystemColumns(records: readonly RunRecord[]): RunRecord[] {
  const keyOf = (record: RunRecord, { column }: CaseResult): string => `${extraSystem(record)} ${column}`;
  const added = new Map<string, { system?: string; column: number }>();
  for (const record of records.filter(extraSystem)) {
    for (const result of record.cases) {
      added.set(keyOf(record, result), { system: extraSystem(record), column: result.column });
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
    const cases = extraSystem(record) ? record.cases.map((result) => moved(record, result)) : record.cases;
    return { ...record, columns: [...record.columns, ...copies], cases };
  });
}
