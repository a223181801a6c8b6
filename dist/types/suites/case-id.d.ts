/** The id that the file gives, else one made of the prompt's first words and its hash. */
export declare function idOf(given: string | number | undefined, prompt: string): string;
