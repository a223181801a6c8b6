/** The system's folders, Node, and the tools on `PATH` that lie in no hidden folder. */
export declare function systemPaths(env: NodeJS.ProcessEnv, hidden: string[]): string[];
/** Root still owns its files in the sandbox, so what /etc keeps from other users has to be hidden. */
export declare function rootOnlyPaths(folder?: string, depth?: number): string[];
