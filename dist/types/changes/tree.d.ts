export interface TreeEntry {
    mode: string;
    object: string;
    path: string;
}
export declare const SYMLINK_MODE = "120000";
export declare const SUBMODULE_MODE = "160000";
/** The files of a commit that lie under `folder`, relative to it. */
export declare function listTree(folder: string, commit: string): Promise<TreeEntry[]>;
/** The entries with their content, read by one process. */
export declare function readEntries(folder: string, entries: TreeEntry[]): Promise<(TreeEntry & {
    content: Buffer;
})[]>;
/** The text of each file that the commit has, by its path relative to `folder`. */
export declare function readFilesAt(folder: string, commit: string, paths: string[]): Promise<Map<string, string>>;
