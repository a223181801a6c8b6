/**
 * A report is first an outline of these, which the Markdown, terminal and HTML renderers each draw. No string in an
 * outline is markup, so each renderer escapes all of them and nothing that builds an outline has to.
 */
export type Span = string | {
    quoted: string;
} | {
    strong: string;
} | {
    tone: Tone;
};
export type Line = Span[];
export type Tone = 'good' | 'bad' | 'doubt' | 'neutral';
export type Block = {
    kind: 'heading' | 'paragraph';
    line: Line;
} | {
    kind: 'list';
    items: Line[];
} | {
    kind: 'table';
    head: Line[];
    rows: Line[][];
} | {
    kind: 'code';
    language: 'sh' | 'diff';
    text: string;
}
/** Entries of which a report that is short of room shows only the first. */
 | {
    kind: 'series';
    entries: Block[][];
}
/** Closed until the reader opens it. `title` holds our own words only. */
 | {
    kind: 'fold';
    title: string;
    blocks: Block[];
};
/** Someone else's words, shown as they are. */
export declare function quoted(text: string, max?: number): Span;
/** A sentence from the record, shown as running text. */
export declare function prose(text: string, max?: number): string;
export declare function labelled(label: string, line: Line): Line;
export declare function paragraph(...line: Line): Block;
export declare function heading(...line: Line): Block;
export declare function list(items: Line[]): Block[];
export declare function fold(title: string, blocks: Block[]): Block[];
/** A column that is empty in every row is left out. */
export declare function table(head: (string | Line)[], rows: (string | Line)[][]): Block[];
/** "a, b, c and 4 more". */
export declare function some(items: Line[], most?: number): Line;
export declare function textOf(line: Line): string;
