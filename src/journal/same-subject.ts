/** Which lines of a journal are about the agent and model of a run. */
import { isSameModel } from '../gateway/same-model.js';
import type { Column } from '../record/run-record.js';
import type { JournalRecord } from './record.js';

/** Before any trial, `model` is the one that is expected to answer. */
export type Subject = Pick<Column, 'agent' | 'model' | 'cli' | 'asked'>;

export function isOfAgent({ agent, cli }: JournalRecord, subject: Subject): boolean {
  return subject.cli === undefined ? (agent ?? cli) === subject.agent : cli === subject.cli;
}

export function isOfModel({ model }: JournalRecord, other: string | null): boolean {
  return model && other ? isSameModel(model, other, false) : model === other;
}

/** The same model, effort and judge were asked for. An alias may have led to another model then. */
export function wasAskedAlike(line: JournalRecord, subject: Subject): boolean {
  const { asked } = line;
  const [model, ...rest] = subject.asked ?? [];
  if (!asked) return subject.model === null || isOfModel(line, subject.model);
  const isSameName = asked[0] === model || (subject.model !== null && isOfModel(line, subject.model));
  return isSameName && rest.every((value, at) => asked[at + 1] === value);
}

/** False for a run in which every case errored. As in an outage, it may not know which model was to answer. */
export function wasAnswered({ results }: JournalRecord): boolean {
  return !results || results.some(({ outcome }) => outcome !== 'errored');
}

/** Without the lines from before the model that answered last. */
export function ofLatestModel<T extends JournalRecord>(lines: T[]): T[] {
  const latest = (lines.findLast(wasAnswered) ?? lines.at(-1))?.model ?? null;
  return lines.filter((line) => isOfModel(line, latest));
}
