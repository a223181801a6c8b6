export declare const COLUMNS: string[];
/** The history table of a README, as it is written. */
export interface Table {
    columns: string[];
    rows: string[];
    /** The number of its first line. */
    line: number;
}
export declare function cellsOf(row: string): string[];
/** The first table under `## Run history`. */
export declare function findTable(text: string): Table | undefined;
/** The text with `rows` as its history table's body. The table and its section are added where they are missing. */
export declare function withRows(text: string, rows: string[]): string;
/** What a README says apart from its history, for telling whether anything else in it changed. */
export declare function withoutTable(text: string): string;
