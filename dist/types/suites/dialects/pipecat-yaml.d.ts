import type { Document } from '../dialect.js';
/** The files that one scenario file names. Their content goes to a bot or a judge, so none may lie elsewhere. */
export declare class ScenarioFiles {
    #private;
    /** Relative to the root. */
    readonly used: Set<string>;
    constructor(root: string, path: string, suite: string);
    /** The path from the root of a file that is named from the scenario's folder. Throws `SetupError`. */
    find(name: string): string;
    /** The scenario file, with what it includes in place. Throws `SetupError`. */
    read(): Document;
}
