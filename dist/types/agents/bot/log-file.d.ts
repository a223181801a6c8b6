/** A log that is on disk as it is written. It is redacted by whole lines, since a chunk may end inside a secret. */
export declare class LogFile {
    #private;
    constructor(path: string, redact: (text: string) => string);
    write(text: string): void;
    close(): void;
}
