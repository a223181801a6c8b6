import type * as z from 'zod';
import type { Problem } from '../problem.js';
import type { Document, Pointer, ReadContext } from './dialect.js';
/** A value in a document, which knows where it is and so can report its own faults. */
export declare class Source {
    readonly document: Document;
    readonly context: ReadContext;
    readonly pointer: Pointer;
    readonly value: unknown;
    constructor(document: Document, context: ReadContext, pointer?: Pointer);
    get line(): number | undefined;
    at(...steps: Pointer): Source;
    /** The items of a list. Any other value stands for a list of itself. */
    items(): Source[];
    /** The items of a list of cases, or none if it is not a list or is too long. */
    cases(): Source[];
    error(code: string, message: string, remedy?: string): void;
    warn(code: string, message: string, remedy?: string): void;
    /** Checks an object against a schema. A null counts as absent, and keys in `notes` are passed over in silence. */
    read<T extends z.ZodObject>(schema: T, notes?: readonly string[]): z.output<T> | undefined;
    private warnUnknown;
    private reject;
    private get name();
}
export declare function tooManyCases(file: string, count: number): Problem;
