import { type Dirent } from 'node:fs';
/** The files under a root. All paths are relative to it. */
export interface Tree {
    /** Sorted within each folder. A symlink is among them if it leads to a file in the repository. */
    files: string[];
    /** Each symlink's real target, which may lie outside. */
    links: Map<string, string>;
    /** The topmost files and folders that were not entered. */
    ignored: string[];
}
type IsIgnored = (path: string, isFolder: boolean) => boolean;
/** `committed` says that the root is a copy of a commit, where a file that matches `.gitignore` was added on purpose. */
export declare function readTree(root: string, committed: boolean): Promise<Tree>;
/** Adds what lies under a folder to the tree. */
export declare function walk(root: string, folder: string, tree: Tree, isIgnored?: IsIgnored): void;
/** A folder's entries in an order that is the same everywhere; none if it cannot be listed. */
export declare function entriesOf(root: string, folder: string): Dirent[];
export {};
