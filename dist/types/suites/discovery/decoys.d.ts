import type { Settings } from '../../options/schema.js';
/** Says why a skill's folder or a suite's path is to be left out, if it is. */
export type Screen = (path: string, kind: 'skill' | 'suite') => string | undefined;
export declare function createScreen(files: ReadonlySet<string>, settings: Settings, named: string[]): Screen;
export declare function matcher(globs: string[]): (path: string) => boolean;
