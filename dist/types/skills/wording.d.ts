/** The distinct words that carry a text's meaning, lower-cased and roughly stemmed. */
export declare function wordsOf(text: string): Set<string>;
export declare function sharedWords(a: ReadonlySet<string>, b: ReadonlySet<string>): number;
/** From 0, no word in common, to 1, the same words (the Jaccard index). */
export declare function similarity(a: ReadonlySet<string>, b: ReadonlySet<string>): number;
