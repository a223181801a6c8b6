/** Whether an absolute path is the folder or lies under it. */
export declare function isWithin(path: string, folder: string): boolean;
/** An absolute path as records have it: from the root, with forward slashes, and `.` for the root itself. */
export declare function fromRoot(root: string, path: string): string;
/** `isWithin`, for paths from the root. */
export declare function isUnder(path: string, folder: string): boolean;
/** A path from the root and each folder above it, ending with `.`. */
export declare function lineOfFolders(path: string): string[];
