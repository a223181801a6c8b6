import type { Problem } from '../problem.js';
/** The frontmatter's text from the start of the file, so that lines keep their numbers; empty where there is none. */
export declare function frontmatterText(text: string): string;
/** Reads the frontmatter of a `SKILL.md`. Where it is not YAML, each key is read alone, as agents are as forgiving. */
export declare function readFrontmatter(file: string, text: string): {
    values: Record<string, unknown>;
    faults: Problem[];
};
