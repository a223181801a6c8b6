/** A new folder for a run's workspaces and homes. `clean` says that no parent of it has skills or instructions. */
export declare function makeScratch(root: string): Promise<{
    folder: string;
    clean: boolean;
}>;
/** Also where an agent left read-only folders, as Go's module cache does. Never rejects. */
export declare function removeFolder(folder: string): Promise<void>;
