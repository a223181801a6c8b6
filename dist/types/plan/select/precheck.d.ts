import type { Settings } from '../../options/schema.js';
/**
 * True where the changed paths show that `select` would find nothing, without a skill or suite being loaded.
 * False says only that it takes the whole project to know.
 */
export declare function selectsNothing(change: {
    files: string[];
}, settings: Settings, baseSettings?: Settings): Promise<boolean>;
