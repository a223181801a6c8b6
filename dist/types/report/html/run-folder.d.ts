export interface FileStart {
    bytes: Buffer;
    /** Of the whole file. */
    size: number;
}
/**
 * The first `maxBytes` of a plain file in the run's folder, whose real path is `folder`. Undefined for one that is
 * missing, lies outside, or is reached through a symlink: paths come from a record, and files from an agent.
 */
export declare function readInside(folder: string, path: string, maxBytes: number): FileStart | undefined;
