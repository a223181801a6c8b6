import { basename, posix } from 'node:path';
import type { Problem } from '../basics/problem.js';
import { problemsOf } from '../basics/problem.js';
import { readBytes, textOf } from '../files/read-text.js';
import { readFrontmatter } from './frontmatter.js';
import { listedDigest, plainFrontmatter } from './listing.js';
import type { Skill } from './skill.js';

/** The values that Claude Code takes for true, as JSON. */
const HIDES = /^"?(?:true|yes|on|1)"?$/i;
const EVAL_PATH = /(?<![\w-])(?:_*tests?_*\/)?(?:evals?|evaluations)(?:\/[\w.-]*\w)+/g;

export function skillFileOf(folder: string): string {
  return posix.join(folder, 'SKILL.md');
}

/** A skill with a faulty `SKILL.md` still loads: its cases are what show whether an agent can use it. */
export function readSkill(root: string, path: string, report: (problem: Problem) => void, text?: string): Skill {
  const file = skillFileOf(path);
  const warn = (fault: Problem): void => report({ ...fault, level: 'warning', skill: path });
  const bytes = text === undefined ? readSkillFile(root, file, warn) : Buffer.from(text);
  const plain = plainFrontmatter(bytes);
  const { values: frontmatter, faults } = plain ? { ...plain, faults: [] } : readFrontmatter(file, textOf(bytes));
  faults.forEach(warn);
  return {
    name: path === '.' ? rootName(root, frontmatter.name) : posix.basename(path),
    path,
    description: typeof frontmatter.description === 'string' ? frontmatter.description.trim() : '',
    modelInvocable: !isForUsersOnly(plain?.values ?? {}),
    frontmatter,
    mentionedEvalPaths: bytes.includes('eval') ? [...new Set(textOf(bytes).match(EVAL_PATH))] : [],
    listedFrom: listedDigest(bytes, plain),
  };
}

function readSkillFile(root: string, file: string, report: (problem: Problem) => void): Buffer {
  try {
    return readBytes(root, file);
  } catch (error) {
    problemsOf(error).forEach(report);
    return Buffer.alloc(0);
  }
}

/** The name becomes a folder in each workspace, so it may not hold a path. */
function rootName(root: string, declared: unknown): string {
  const name = typeof declared === 'string' ? declared.trim().replace(/[^\p{L}\p{N}_-]+/gu, '-') : '';
  return name || basename(root);
}

/** Whether this frontmatter keeps a skill or a slash command from the model. */
export function isForUsersOnly(frontmatter: Record<string, unknown>): boolean {
  return HIDES.test(JSON.stringify(frontmatter['disable-model-invocation'] ?? false));
}
