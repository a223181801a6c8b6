import type { Isolation, Sandbox } from '../sandbox.js';
/** Takes Docker, else Podman. Throws the reasons if neither can run a process here. */
export declare function openContainer(isolation: Isolation): Promise<Sandbox>;
