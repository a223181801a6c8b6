/** The lines of a Markdown text that are not in fenced code, each with its index from 0. */
export declare function proseLines(markdown: string): {
    text: string;
    index: number;
}[];
