import type { Isolation } from '../sandbox.js';
/** Docker or Podman, and what differs between them. */
export interface Engine {
    file: string;
    env: Record<string, string>;
    /** Among them, those that make the container's files the user's own. */
    runFlags: string[];
    /** The flags of `rm --force` that skip the wait for a clean exit. */
    atOnce: string[];
    /** The options of a tmpfs that keep it empty. Podman would fill it with the files that it is meant to hide. */
    emptyTmpfs: string[];
    /** What a container calls the host, where the engine runs in a virtual machine. */
    hostName: string;
}
/** Throws the reason if the program is missing or its engine does not answer. */
export declare function findEngine(name: string, isolation: Isolation): Promise<Engine>;
/** The image with the agents. Its tag is the digest of its recipe, so that it is built once. */
export declare function provideImage(engine: Engine, { settings, agents, progress, signal }: Isolation): Promise<string>;
