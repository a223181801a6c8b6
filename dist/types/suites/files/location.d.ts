/** What a path leads to. `outside` is past the repository's edge, by its own steps or through a symlink. */
export type Location = 'file' | 'folder' | 'missing' | 'outside';
/** A path as a person wrote it, with forward slashes and no needless steps. */
export declare function cleanPath(written: string): string;
/** Whether a clean path is absolute on some system, or starts by going up. */
export declare function leaves(path: string): boolean;
/** Where a path really is, relative to the root, or undefined if nothing is there. */
export declare function realPath(root: string, path: string): string | undefined;
/** `suite` is the suite that names the path. One that the user gave from outside the root may use its own folder too. */
export declare function locate(root: string, path: string, suite?: string): Location;
