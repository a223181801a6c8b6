import { posix } from 'node:path';
import { isUnder, lineOfFolders } from '../basics/paths.js';
import { leaves, locate } from '../files/location.js';
import type { Settings } from '../options/schema.js';
import type { Suite } from './case.js';
import type { SuiteContent } from './dialect.js';
import type { CandidateFile } from './discovery/candidates.js';
import { copiedPaths, hasCustomCheck } from './suite-case.js';

const EVAL_FOLDER = /(?:^|[/_-])(?:evals?|evaluations)(?:\/|$)/;
/** In a skill, a folder such as `scripts/eval` or `model-eval` may be part of what the skill does. */
const SKILL_EVAL_FOLDER = /^(?:_*tests?_*\/)?(?:evals?|evaluations)(?:\/|$)/;

/** What is hidden from trials. Hiding a file that the skill uses would change what is tested, so doubt leaves it in. */
export function ownedPaths(
  { path, files }: CandidateFile,
  { cases, owns = [], hooks, skill }: SuiteContent & Pick<Suite, 'hooks' | 'skill'>,
  { root, settings, skillFolders }: { root: string; settings: Settings; skillFolders: ReadonlySet<string> },
): string[] {
  const mentioned = skill?.mentionedEvalPaths.map((each) => posix.join(skill.path, each)) ?? [];
  const used = mentioned.filter((file) => file !== path && locate(root, file) === 'file');
  const isAmongEvals = (each: string): boolean => {
    if (leaves(each) || skillFolders.has(each) || used.some((file) => isUnder(file, each))) return false;
    const above = lineOfFolders(each).find((folder) => skillFolders.has(folder)) ?? '.';
    const below = above === '.' ? each : each.slice(above.length + 1);
    return (above === skill?.path ? SKILL_EVAL_FOLDER : EVAL_FOLDER).test(below);
  };
  const folder = files ? [] : [posix.dirname(path)].filter(isAmongEvals);
  const fixtures = [...new Set(cases.flatMap(copiedPaths))].filter(isAmongEvals);
  const code = [hooks, cases.some(hasCustomCheck) ? settings.checks : undefined].filter((file) => file !== undefined);
  const answers = cases.flatMap(({ mockFiles = [] }) => mockFiles);
  return [...new Set([path, ...folder, ...code, ...fixtures, ...answers, ...owns])];
}
