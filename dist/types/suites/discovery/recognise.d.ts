import type { ReadContext, SuiteContent } from '../dialect.js';
import type { Candidate } from './candidates.js';
/** A suite before it is read. One that cannot be read reports why from `read`. */
export interface Recognised {
    dialect: string;
    unsupported?: boolean;
    byPathOnly?: boolean;
    /** The skill that the file says it is about. */
    declaredName?: string;
    read(context: ReadContext): SuiteContent;
}
/** Tells a candidate's dialect. Undefined means that it is some other file. */
export declare function recognise(root: string, { path, files, named, inNamedFolder }: Candidate): Recognised | undefined;
