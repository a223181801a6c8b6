import type { Problem } from '../problem.js';
import { type JournalRecord } from './record.js';
/** A line that holds a JSON object, of this schema or another. */
export interface Line {
    number: number;
    text: string;
    value: Record<string, unknown>;
}
export interface Journal {
    /** Each record once, in the order of the lines. */
    records: JournalRecord[];
    problems: Problem[];
}
interface Reading {
    onBad?(number: number): void;
    /** Leaves out what a table does not show, where that saves time. Damage in the part left out goes unseen. */
    summaries?: boolean;
}
/** A journal's text, or its lines. */
export type JournalText = string | Iterable<string>;
/** Skips blank lines, and gives the number of any other that is not a JSON object to `onBad`. */
export declare function linesIn(journal: JournalText, { onBad, summaries }?: Reading): Generator<Line>;
/** Equal for lines that say the same, however they are spaced and their keys are ordered. */
export declare function contentOf(line: Line): string;
/** Whether a line is a record, of this schema or a newer one. */
export declare function isRecordLine(line: Line): boolean;
/** Reads what it can, and names each line that it cannot. */
export declare function parseJournal(text: JournalText, file: string, { summaries }?: Reading): Journal;
/** The lines of `incoming` whose records `journal` lacks, each once. Lines that are no record stay behind. */
export declare function unseenLines(journal: string, incoming: string): string[];
export {};
