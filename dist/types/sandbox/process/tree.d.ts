/** A variable that descendants inherit. On Linux it finds those that have left both their group and their parent. */
export declare const TREE_VARIABLE = "SKILL_EVALS_TREE";
/** A negative id is a process group's. */
export declare function signal(pid: number, name: NodeJS.Signals): void;
/** Runs a shell script if our own process dies, even by SIGKILL, before the returned function is called. */
export declare function ifWeDie(script: string, args: string[], env: NodeJS.ProcessEnv): () => void;
/** Follows a process that runs with no sandbox. `mark` is the value of its `TREE_VARIABLE`. */
export declare function trackTree(pid: number, exited: Promise<unknown>, mark: string): () => Promise<void>;
