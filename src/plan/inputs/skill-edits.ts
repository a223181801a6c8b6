import { digestOf } from '../../basics/digest.js';
import type { Contents } from './contents.js';

/** Makes an arm of its own: the skills with some of their files replaced or removed. The repository is not touched. */
export interface SkillEdits {
  /** Equal edits have equal ids. It keeps the arm's cache entries, agent processes and output folders apart. */
  id: string;
  /** By path from the repository's root: the new text, or null to remove the file. Without `SKILL.md`, a skill is gone. */
  files: ReadonlyMap<string, string | null>;
}

/** Throws on a path that no trial would get, since an edit that did nothing would pass for one that made no difference. */
export function editSkills(head: Contents, files: Record<string, string | null>): SkillEdits {
  const entries = Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1));
  for (const [path] of entries) {
    if (!head.isSkillFile(path))
      throw new RangeError(`${path} cannot be edited: it is not a file that a skill installs.`);
  }
  return { id: digestOf(entries), files: new Map(entries) };
}
