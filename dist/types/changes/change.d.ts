/** How the working tree differs from a base. Paths are relative to the root, with forward slashes. */
export interface Change {
    /** The base's commit. */
    base: string;
    /** Added, edited and deleted, committed or not. A file is also listed under each link that leads to it. */
    files: string[];
    /** The changed submodules that are not checked out, so that what changed in them is unknown. */
    unseen: string[];
    /** A temporary folder with the base's files, written on the first call. */
    baseRoot(): Promise<string>;
    dispose(): Promise<void>;
}
/**
 * Compares the working tree with the merge base of `ref` and HEAD. With `exact` it compares with `ref` itself, for a
 * shallow clone whose base is already known. Throws a `SetupError` where git cannot tell.
 */
export declare function readChange(root: string, ref: string, { exact }?: {
    exact?: boolean | undefined;
}): Promise<Change>;
