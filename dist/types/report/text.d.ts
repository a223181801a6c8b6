/** Makes others' text safe for a terminal and for an Actions log: no escapes, and no `::` or `##[` command. */
export declare function plainText(text: string): string;
/** At most `max` UTF-16 units, with no character cut in half. */
export declare function clip(text: string, max: number): string;
/** `plainText` on one line of at most `max` characters. */
export declare function oneLine(text: string, max: number): string;
