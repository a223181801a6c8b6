/** Undefined where the text is not JSON. */
export declare function parseJson(text: string): unknown;
export declare function isObject(value: unknown): value is Record<string, unknown>;
/** Follows a path such as `items[0].name`, `items.0.name` or `$.items`. Undefined where it leads nowhere. */
export declare function valueAt(json: unknown, path: string): unknown;
