/**
 * Writes a commit's files into `folder`. An unchanged file is copied from the checkout, so that both arms get the same
 * line ends and Git LFS content without a filter being run, and a partial clone fetches only what changed.
 */
export declare function writeCommit(checkout: string, commit: string, isChanged: (path: string) => boolean, folder: string): Promise<void>;
