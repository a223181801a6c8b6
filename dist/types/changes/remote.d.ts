import { type GitOptions } from './git.js';
export declare const REMOTE = "origin";
/** Options that let git talk to the remote with `token`. Without one, git uses whatever the checkout has. */
export declare function remoteAccess(root: string, token: string | undefined): Promise<GitOptions>;
export declare function isShallow(root: string): Promise<boolean>;
/** Fetches exactly `refspecs`. `depth` applies only to a clone that is shallow already, so a full one stays full. */
export declare function fetchRefs(root: string, refspecs: string[], depth: number, access: GitOptions): Promise<void>;
/** The commit at the tip of a branch on the remote, if the branch exists. */
export declare function remoteTip(root: string, branch: string, access: GitOptions): Promise<string | undefined>;
/** Fetches the tip of a remote branch without moving any ref, and resolves to it if the branch exists. */
export declare function fetchBranch(root: string, branch: string, access: GitOptions): Promise<string | undefined>;
