/** A folder with a `SKILL.md`. */
export interface Skill {
    /** The folder's name, which is what agents install it as. A skill at the root takes its frontmatter's name. */
    name: string;
    /** Its folder, relative to the root with forward slashes, or `.`. This is the skill's identity. */
    path: string;
    description: string;
    /** False under `disable-model-invocation`. */
    modelInvocable: boolean;
    /** The frontmatter as read, tolerant of what strict YAML rejects. */
    frontmatter: Record<string, unknown>;
}
/** The skills that a user installs together. */
export interface Catalog {
    /** The plugin's name, or `all` where no manifest lists skills. Unique in a project. */
    name: string;
    manifest?: string;
    /** No two have the same name. */
    skills: Skill[];
}
/** Everything about a skill that an agent lists before it fires. Equal listings route alike. */
export declare function listingOf(skill: Skill): string;
