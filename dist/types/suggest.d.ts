/** The known word that `typed` is most likely a slip for, if any is close enough. */
export declare function nearest(typed: string, known: Iterable<string>): string | undefined;
