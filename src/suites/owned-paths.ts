import { posix } from 'node:path';
import { isUnder, lineOfFolders } from '../basics/paths.js';
import { leaves, locate } from '../files/location.js';
import { readTextIfAble } from '../files/read-text.js';
import type { Settings } from '../options/schema.js';
import { skillFileOf } from '../skills/read-skill.js';
import type { Suite } from './case.js';
import type { SuiteContent } from './dialect.js';
import type { CandidateFile } from './discovery/candidates.js';
import { copiedPaths, hasCustomCheck } from './suite-case.js';

const EVAL_FOLDER = /(?:^|[/_-])(?:evals?|evaluations)(?:\/|$)/;
/** In a skill, a folder such as `scripts/eval` or `model-eval` may be part of what the skill does. */
const SKILL_EVAL_FOLDER = /^(?:_*tests?_*\/)?(?:evals?|evaluations)(?:\/|$)/;

const EVAL_PATH = /(?<![\w-])(?:_*tests?_*\/)?(?:evals?|evaluations)(?:\/[\w.-]*\w)+/g;

/** What is hidden from trials. Hiding a file that the skill uses would change what is tested, so doubt leaves it in. */
export function ownedPaths(
  { path, files }: CandidateFile,
  { cases, owns = [], hooks, skill }: SuiteContent & Pick<Suite, 'hooks' | 'skill'>,
  { root, settings, skillFolders }: { root: string; settings: Settings; skillFolders: ReadonlySet<string> },
): string[] {
  const used = skill && isUnder(path, skill.path) ? namedBy(root, skill.path).filter((file) => file !== path) : [];
  const isAmongEvals = (each: string): boolean => {
    if (leaves(each) || skillFolders.has(each) || used.some((file) => isUnder(file, each))) return false;
    const above = lineOfFolders(each).find((folder) => skillFolders.has(folder)) ?? '.';
    const below = above === '.' ? each : each.slice(above.length + 1);
    return (above === skill?.path ? SKILL_EVAL_FOLDER : EVAL_FOLDER).test(below);
  };
  const folder = files ? [] : [posix.dirname(path)].filter(isAmongEvals);
  const fixtures = [...new Set(cases.flatMap(copiedPaths))].filter(isAmongEvals);
  const code = [hooks, cases.some(hasCustomCheck) ? settings.checks : undefined].filter((file) => file !== undefined);
  return [...new Set([path, ...folder, ...code, ...fixtures, ...owns])];
}

/** The files in a skill's eval folders that its own instructions point to. */
function namedBy(root: string, skill: string): string[] {
  const written = new Set(readTextIfAble(root, skillFileOf(skill))?.match(EVAL_PATH));
  return [...written].map((path) => posix.join(skill, path)).filter((file) => locate(root, file) === 'file');
}
