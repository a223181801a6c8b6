import type { Skill } from '../../skills/skill.js';
import type { Project, Seed } from '../../suites/case.js';
/** A file to put at `to`: a copy of the absolute path `from`, or `content`. */
export type Entry = {
    to: string;
    from: string;
} | {
    to: string;
    content: string;
};
/** Decides which of a tree's files a trial gets. Nothing else copies from the repository. */
export declare class Contents {
    private readonly project;
    private readonly hidden;
    private readonly skillFolders;
    private readonly bySkill;
    private readonly hashes;
    readonly root: string;
    constructor(project: Project);
    /** A skill's files as its users get them, without its evals. */
    ofSkill(skill: Skill): Entry[];
    /** What a seed puts into a workspace. What a case names itself is given even if it is an eval's own file. */
    ofSeed(seed: Seed): Entry[];
    digest(entries: readonly Entry[]): string;
    private hashOf;
    private ownerOf;
    private holdsAnswers;
    /** The regular files at or under `path`. A symlink is followed only to a place in the repository, outside `.git`. */
    private expand;
}
