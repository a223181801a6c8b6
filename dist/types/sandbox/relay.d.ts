import type { Command } from './sandbox.js';
/** Carries connections to the gateway out of a sandbox that has a network of its own. */
export interface Relay {
    /** A Unix socket, which the sandbox has to mount. */
    socket: string;
    close(): Promise<void>;
}
/** `target` is a relay's socket, or the name by which the sandbox knows the host. */
export declare function throughRelay(command: Command, node: string, port: number, target: string): Command;
export declare function startRelay(port: number): Promise<Relay>;
