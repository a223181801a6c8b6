import type { Settings } from '../../options/schema.js';
import type { Sandbox } from '../../sandbox/sandbox.js';
import type { Service } from '../../suites/conversation.js';
export type Job = 'speech' | 'transcription';
export type StandIn = Settings[Job][string];
/** Where bots and speech commands run. */
export interface Host {
    settings: Settings;
    env: NodeJS.ProcessEnv;
    sandbox: Sandbox;
}
export declare function standInFor(job: Job, { service }: Service, { settings, env }: Host): StandIn | undefined;
/** Gives `work` a folder and a time limit. Whatever goes wrong costs the trial, and is not held against the bot. */
export declare function attempt<T>(job: Job, { service }: Service, signal: AbortSignal, work: (folder: string, signal: AbortSignal) => Promise<T>): Promise<T>;
export declare function post(standIn: StandIn, route: string, body: Blob | FormData, host: Host, signal: AbortSignal): Promise<Response>;
interface Invocation {
    command: string;
    values: Record<string, string>;
    input: string;
    folder: string;
}
/** Runs without a shell, so the user's words cannot become a command. Resolves to its standard output. */
export declare function runCommand({ command, values, input, folder }: Invocation, host: Host, signal: AbortSignal): Promise<string>;
export {};
