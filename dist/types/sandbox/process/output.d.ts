/** Splits a process's output into lines, and gives up on it past the limits. */
export declare class LineReader {
    private readonly queue;
    private pieces;
    private lineBytes;
    private bytes;
    private ended;
    private error?;
    lines(): AsyncGenerator<string>;
    /** A warm process answers many prompts, so the limit on the whole holds for each answer. */
    restartCount(): void;
    /** False once a limit has been passed. */
    write(chunk: Buffer): boolean;
    end(): void;
    private flush;
    private fail;
}
export declare function appendTail(tail: Buffer, chunk: Buffer): Buffer;
