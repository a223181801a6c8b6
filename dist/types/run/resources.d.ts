import type { Agent } from '../agents/agent.js';
import type { Note } from '../record/run-record.js';
import { type Usage } from '../record/usage.js';
import { startGateway } from '../sandbox/gateway/start.js';
import type { Halt } from '../sandbox/gateway.js';
import type { Sandbox } from '../sandbox/sandbox.js';
import type { RunContext } from './job.js';
/** Something that is made on first use, and closed only if it was made. */
declare class Lazy<T> {
    private readonly make;
    private promise;
    value: T | undefined;
    constructor(make: () => Promise<T>);
    get(): Promise<T>;
    close(close: (value: T) => unknown): Promise<void>;
}
/** What trials need and is dear to start. A run that the cache answers starts none of it, and installs no agent. */
export declare class Resources {
    private readonly context;
    readonly notes: Note[];
    readonly gateway: Lazy<Awaited<ReturnType<typeof startGateway>>>;
    readonly sandbox: Lazy<Sandbox>;
    readonly offline: Lazy<{
        url: string;
        close(): void;
    }>;
    /** For what the user has asked to run outside the sandbox. */
    readonly host: Sandbox;
    private readonly scratch;
    private readonly prepared;
    constructor(context: RunContext, agents: Agent[], onHalt: (halt: Halt) => void);
    /** A new, empty folder outside the checkout. */
    folder(name: string, parent?: string): Promise<string>;
    prepare(agent: Agent): Promise<void>;
    spent(): Usage;
    close(): Promise<void>;
    private openScratch;
}
export {};
