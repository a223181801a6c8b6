import { type Problem, SetupError } from '../../problem.js';
export interface Position {
    line?: number;
    column?: number;
}
/** A fault that stops a file from being read. */
export declare function fileFault(file: string, code: string, message: string, remedy: string, at?: Position): SetupError;
export declare function tooDeep(file: string): SetupError;
/** The faults behind something that a read threw. Anything else is a bug, and is thrown on. */
export declare function problemsOf(error: unknown): Problem[];
