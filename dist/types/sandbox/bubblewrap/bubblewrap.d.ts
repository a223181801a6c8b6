import type { Isolation, Sandbox } from '../sandbox.js';
/** Throws the reason if bubblewrap cannot run a process here. */
export declare function openBubblewrap(isolation: Isolation): Promise<Sandbox>;
