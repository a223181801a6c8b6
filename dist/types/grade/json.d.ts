/** The outermost JSON objects and lists that lie in a text, in order. */
export declare function embeddedJson(text: string): {
    value: unknown;
    length: number;
}[];
/** The JSON of an answer: all of it, else its first `json` fence, else its largest brackets. */
export declare function jsonIn(text: string): unknown;
