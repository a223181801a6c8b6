/**
 * The absolute path of a journal or table. A pull request chooses what lies there, so this refuses a link at any step,
 * and whatever is outside the repository or in git's own folder.
 */
export declare function safePath(root: string, path: string): Promise<string>;
/** Undefined where there is no such file. */
export declare function readText(root: string, path: string): Promise<string | undefined>;
/** Gives `use` the lines of a file without ever holding all of it. A missing file has none. */
export declare function withLines<T>(root: string, path: string, use: (lines: Iterable<string>) => T): Promise<T>;
export declare function writeText(root: string, path: string, text: string): Promise<void>;
/** One write to a file opened for appending, so that several writers' lines never mix. */
export declare function appendLines(root: string, path: string, lines: string[]): Promise<void>;
