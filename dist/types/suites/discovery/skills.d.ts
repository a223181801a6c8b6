import type { Project } from '../case.js';
import { type Tree } from '../files/tree.js';
import type { Screen } from './decoys.js';
type LeftOut = Project['leftOut'];
/** The folders of the real skills, visible ones first, and what was left out. */
export declare function findSkillFolders(root: string, tree: Tree, screen: Screen): {
    folders: string[];
    leftOut: LeftOut;
};
export {};
