import { Recording } from './recording.js';
/** What one run leaves in its trial's folder. */
export declare class RunFiles {
    #private;
    readonly recording?: Recording;
    constructor(folder: string, redact: (text: string) => string, wanted: {
        spawned: boolean;
        record?: boolean;
    });
    get elapsedMs(): number;
    /** Takes a line for the decision log. */
    log(line: string): void;
    /** Takes what the bot's process prints. */
    logBot(text: string): void;
    close(): void;
    /** By kind. */
    pathsFrom(output: string): Record<string, string>;
}
