/** Copilot CLI leaves out the data of an event over 32 KB. This rebuilds it from the protocol's updates around it. */
export declare class Oversize {
    private readonly prompt;
    /** What the model has streamed of its current reply. */
    private text;
    private readonly missing;
    constructor(prompt: string);
    /** Gives the event that a message stands for, which is most often the message itself. */
    restore(params: unknown): unknown;
    private fromUpdate;
}
