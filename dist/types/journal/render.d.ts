import type { Problem } from '../problem.js';
import { type Journal, type JournalText } from './read.js';
import { type Table } from './readme.js';
/** A journal with the table beside it, as it is and as it should be. */
export interface Rendering extends Journal {
    /** The README's path. */
    file: string;
    table?: Table;
    rows: string[];
    /** The README with the right table, unless it has that already or must be left alone. */
    update?: string;
}
/** Unless `thorough`, the records have only what a table shows. */
export declare function renderingOf(path: string, lines: JournalText, readme: string, thorough?: boolean): Rendering;
/** Throws a `SetupError` where either file is a link. */
export declare function planRendering(root: string, path: string, thorough?: boolean): Promise<Rendering>;
/** Whether the table has a row or a note that no record has, as one that was kept by hand does. */
export declare function hasUnrecordedRows({ table, rows }: Rendering): boolean;
/** Brings a table that exists up to date. It throws rather than drop rows that only the table has. */
export declare function refreshTable(root: string, path: string): Promise<void>;
/** A journal need not have a table, but one that it has must be right. */
export declare function staleTable(rendering: Rendering): Problem[];
