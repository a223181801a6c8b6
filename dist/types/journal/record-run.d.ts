import type { Settings } from '../options/schema.js';
import type { Note, RunRecord } from '../record/run-record.js';
import { type Annotations } from './from-run.js';
import { type Addition } from './paths.js';
type JournalSettings = Pick<Settings, 'root' | 'journal'> & Annotations;
/** Throws a `SetupError` for a `--journal` that would be refused, so that it is found before a token is spent. */
export declare function checkJournalOption({ root, journal }: JournalSettings): Promise<void>;
/** The lines that a run adds to each journal: none for an estimate, a shard, or a suite with no new trial on the head. */
export declare function additionsOf(run: RunRecord, settings: JournalSettings): Addition[];
/**
 * Appends the run's lines and refreshes the tables that exist. It never throws: a journal that cannot be written must
 * not lose a result, so it becomes a note.
 */
export declare function journalRun(run: RunRecord, settings: JournalSettings): Promise<{
    appended: Addition[];
    notes: Note[];
}>;
export {};
