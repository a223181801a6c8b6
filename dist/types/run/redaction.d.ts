/** A copy of plain data with `redact` applied to every string in it, keys included. */
export declare function redactAll<T>(value: T, redact: (text: string) => string): T;
