import type { Settings } from '../../options/schema.js';
import type { Tree } from '../files/tree.js';
/** A file or a folder that may be a suite. */
export interface Candidate {
    path: string;
    /** For a Magpie `fixtures` folder: the files under it. */
    files?: string[];
    /** The user gave this very path, so it has to load or be an error. */
    named: boolean;
    /** It lies directly in a folder that the user gave, and that is no skill. */
    inNamedFolder?: boolean;
}
/** Shape decides what a suite is. Names only spare us from parsing every data file of a large repository. */
export declare function findCandidates(tree: Tree, settings: Settings, named: string[]): Candidate[];
