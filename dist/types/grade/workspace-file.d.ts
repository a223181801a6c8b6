export interface FileContent {
    /** Undefined where the file is not text. */
    text: string | undefined;
    bytes: Buffer;
    size: number;
    /** False where the file is longer than the limit, and `text` and `bytes` are only its start. */
    whole: boolean;
}
/** Whether `path` is `ending`, or ends with it at a folder's boundary. */
export declare function endsWithPath(path: string, ending: string): boolean;
/** Reads a regular file. Throws if a symlink lies anywhere on the way, since the agent may have planted it. */
export declare function readWorkspaceFile(workspace: string, path: string, maxBytes: number): Promise<FileContent>;
