/** The data branch's commit as it was last fetched. */
export declare function fetchedDataBranch(root: string): Promise<string | undefined>;
/** Fetches the data branch and resolves to its commit, or to undefined where nothing was published yet. */
export declare function fetchDataBranch(root: string, token?: string): Promise<string | undefined>;
/** The text of each file of a commit that `isWanted` picks, by its path from the root. */
export declare function journalsAt(root: string, commit: string, isWanted: (path: string) => boolean): Promise<Map<string, string>>;
