import type { CaseFacts } from '../../record/case-result.js';
import type { Catalog, Skill } from '../../skills/skill.js';
import type { Entry } from './entry.js';
type Trigger = NonNullable<CaseFacts['trigger']>;
/** A case that says nothing about triggering implies that its own skill fires. */
export declare function triggerOf({ suite, case: { trigger } }: Entry): Trigger;
/** Looks catalogs up by their skills, and joins them. */
export declare class Catalogs {
    private readonly all;
    private readonly byPath;
    private readonly byName;
    private readonly unions;
    constructor(all: Catalog[]);
    holding(skill: Skill | undefined): Catalog[];
    /** The catalogs in which a case could fail. With none, it is held out. */
    concerning(entry: Entry): Catalog[];
    /**
     * One installation that stands for several catalogs: a skill that would take the prompt in any of them is there to
     * take it. Of two skills with one name, the first catalog's is installed.
     */
    join(catalogs: Catalog[]): Catalog | undefined;
}
export {};
