import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { git, isRepository } from '../git/git.js';
import type { Skill } from '../skills/skill.js';

/**
 * Where a new suite of a skill can go: under the first free name, in the skill or else in `evals/NAME/`. CI would never
 * see a file that git ignores, so such a place is passed over.
 */
export async function freePlace(root: string, skill: Skill, names: string[]): Promise<string | undefined> {
  const inGit = await isRepository(root);
  for (const folder of [posix.join(skill.path, 'evals'), posix.join('evals', skill.name)]) {
    const path = names.map((name) => posix.join(folder, name)).find((each) => !existsSync(join(root, each)));
    if (!path) return undefined;
    if (!inGit || !(await git(root, ['check-ignore', '--', path], { answers: [1] }))) return path;
  }
  return undefined;
}
