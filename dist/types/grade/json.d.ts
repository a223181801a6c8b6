export declare function parseJson(text: string): unknown;
export declare function isObject(value: unknown): value is Record<string, unknown>;
/** The outermost JSON objects and lists that lie in a text, in order. */
export declare function embeddedJson(text: string): {
    value: unknown;
    length: number;
}[];
/** The JSON of an answer: all of it, else its first `json` fence, else its largest brackets. */
export declare function jsonIn(text: string): unknown;
/** Follows a path such as `items[0].name`, `items.0.name` or `$.items`. Undefined where it leads nowhere. */
export declare function valueAt(json: unknown, path: string): unknown;
