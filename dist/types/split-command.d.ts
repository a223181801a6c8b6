/** The words of a command that runs without a shell. Quotes group, and nothing is expanded. */
export declare function splitCommand(command: string): string[];
/** Fills `{name}` in words that are already split, so that a value with spaces stays one word. */
export declare function fillWords(words: string[], values: Record<string, string>): string[];
