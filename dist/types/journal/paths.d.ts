export declare const JOURNAL_FILE = "runs.jsonl";
export declare const TABLE_FILE = "README.md";
export declare const DATA_BRANCH = "skill-evals/journal";
export declare const UNION_ATTRIBUTE = "runs.jsonl text eol=lf merge=union";
export declare function isJournal(path: string): boolean;
/** The file that holds a journal's history table. */
export declare function tableFileOf(journal: string): string;
/** Lines for one journal, whose path is relative to the root. */
export interface Addition {
    path: string;
    lines: string[];
}
/** `path` relative to the root with forward slashes, or undefined if it lies outside. */
export declare function insideRoot(root: string, path: string): string | undefined;
/** A suite's own journal, unless the `journal` option names one for all. */
export declare function journalOf(suite: {
    journal: string;
}, root: string, option: boolean | string): string;
