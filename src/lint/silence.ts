import type { Problem } from '../basics/problem.js';
import { underGlobs } from '../files/globs.js';
import type { Settings } from '../options/schema.js';

/** The problems, less the warnings that `silence` names. An error is never silenced. */
export function unsilenced(problems: Problem[], { silence }: Settings): Problem[] {
  const rules = new Map(Object.entries(silence).map(([code, globs]) => [code, underGlobs([globs].flat())]));
  return problems.filter(({ level, code, file = 'skill-evals.yaml' }) => level === 'error' || !rules.get(code)?.(file));
}
