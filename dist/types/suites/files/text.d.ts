/** A file's text, with no byte-order mark and with LF line ends. `suite` is as for `locate`. Throws `SetupError`. */
export declare function readText(root: string, path: string, suite?: string): string;
/** For a file whose faults do not matter, or are reported elsewhere. */
export declare function readTextIfAble(root: string, path: string): string | undefined;
/** Finds the line and column, both from 1, of an offset in the text. */
export declare function positionsIn(text: string): (offset: number) => {
    line: number;
    column: number;
};
