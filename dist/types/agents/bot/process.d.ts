import type { BotLaunch } from '../../suites/conversation.js';
import type { Host } from './services.js';
/** Gives each run a port of its own, and none on which some other program would take the call. */
export declare class Ports {
    #private;
    take(base: number): Promise<number>;
}
export interface BotProcess {
    /** Throws if it has exited. */
    checkAlive(): void;
    /** Gives it this long to exit by itself, and then ends it and all that it started. Never rejects. */
    stop(graceMs: number): Promise<void>;
}
/** Starts a bot. `log` gets all that it prints. */
export declare function startBot(launch: BotLaunch, port: number, host: Host, log: (text: string) => void): Promise<BotProcess>;
