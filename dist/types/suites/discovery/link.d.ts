import type { Skill } from '../../skills/skill.js';
import type { Tree } from '../files/tree.js';
/** Finds the skills that a suite may be about: one, none, or several that nothing tells apart. */
export type Linker = (suite: string, declaredName?: string) => Skill[];
export declare const SHARED_NEGATIVES: RegExp;
export declare function createLinker(skills: Skill[], tree: Tree, byHand: Map<string, Skill>): Linker;
/** The skills that a name or a path, as a user wrote it, may mean. */
export declare function skillsCalled(skills: Skill[], written: string): Skill[];
