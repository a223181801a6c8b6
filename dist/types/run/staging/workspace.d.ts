import type { Entry } from './contents.js';
/** In order, so that a later entry wins. Copies are writable, whatever the originals are. */
export declare function stage(workspace: string, entries: readonly Entry[]): Promise<void>;
export declare function under(folder: string, entries: readonly Entry[]): Entry[];
export interface Snapshot {
    /** A stamp of each regular file, by path. */
    files: Map<string, string>;
    folders: string[];
    /** What `restore` cannot make: links, programs and empty folders. */
    unrestorable: Set<string>;
}
/** Symlinks are not followed. Shallow files come first, so the limit cuts the least likely ones. */
export declare function snapshot(workspace: string, skip: readonly string[]): Promise<Snapshot>;
export interface Difference {
    files: string[];
    changed: string[];
    deleted: string[];
    /** Whether `changed` and `deleted` are all that differs. */
    whole: boolean;
}
export declare function difference(before: Snapshot, after: Snapshot): Difference;
/** The bytes of as many of the files as the limits allow, one character to a byte. */
export declare function collect(workspace: string, paths: readonly string[]): Promise<Map<string, string>>;
/** Writes what `collect` gave. */
export declare function restore(folder: string, files: ReadonlyMap<string, string>, deleted?: readonly string[]): Promise<void>;
