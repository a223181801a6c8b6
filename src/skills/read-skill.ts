import { basename, posix } from 'node:path';
import type { Problem } from '../basics/problem.js';
import { problemsOf } from '../basics/problem.js';
import { readText } from '../files/read-text.js';
import { flag } from '../files/values.js';
import { readFrontmatter } from './frontmatter.js';
import type { Skill } from './skill.js';

export function skillFileOf(folder: string): string {
  return posix.join(folder, 'SKILL.md');
}

/** A skill with a faulty `SKILL.md` still loads: its cases are what show whether an agent can use it. */
export function readSkill(root: string, path: string, report: (problem: Problem) => void, text?: string): Skill {
  const { values: frontmatter, faults } = readSkillFile(root, skillFileOf(path), text);
  for (const fault of faults) report({ ...fault, level: 'warning', skill: path });
  return {
    name: path === '.' ? rootName(root, frontmatter.name) : posix.basename(path),
    path,
    description: typeof frontmatter.description === 'string' ? frontmatter.description.trim() : '',
    modelInvocable: flag.safeParse(frontmatter['disable-model-invocation'] ?? false).data !== true,
    frontmatter,
  };
}

function readSkillFile(root: string, file: string, text?: string): ReturnType<typeof readFrontmatter> {
  try {
    return readFrontmatter(file, text ?? readText(root, file));
  } catch (error) {
    return { values: {}, faults: problemsOf(error) };
  }
}

/** The name becomes a folder in each workspace, so it may not hold a path. */
function rootName(root: string, declared: unknown): string {
  const name = typeof declared === 'string' ? declared.trim().replace(/[^\p{L}\p{N}_-]+/gu, '-') : '';
  return name || basename(root);
}
