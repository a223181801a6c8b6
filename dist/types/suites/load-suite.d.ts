import type { Settings } from '../options/schema.js';
import type { Problem } from '../problem.js';
import type { BrokenSuite, Case, Suite } from './case.js';
import type { Candidate } from './discovery/candidates.js';
import type { Linker } from './discovery/link.js';
import type { Recognised } from './discovery/recognise.js';
export interface Loading {
    root: string;
    settings: Settings;
    link: Linker;
    /** The skills' folders and every folder above them. */
    skillFolders: ReadonlySet<string>;
    /** The symlinks that lead out of the repository. */
    escapes: string[];
}
export type Loaded = {
    suite: Suite;
    warnings: Problem[];
} | {
    broken: BrokenSuite;
} | {
    unlinked: Problem;
};
/** Reads one recognised suite, and finds what lies around it: its skill, journal, hooks and fixtures. */
export declare function loadSuite(candidate: Candidate, recognised: Recognised, loading: Loading): Loaded;
export declare function copiedPaths({ overlays, fixtures }: Case): string[];
