import { SetupError } from '../../basics/problem.js';
import type { Settings } from '../../options/schema.js';
import type { Suite } from '../../suites/case.js';

/** The Action's inputs and the runner's own tokens and command files were meant for us, not for what we run. */
const OURS = /^(INPUT_|ACTIONS_|GITHUB_(TOKEN|ENV|PATH|OUTPUT|STATE|STEP_SUMMARY)$)/i;

export function userVariables(env: NodeJS.ProcessEnv): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) => (value === undefined || OURS.test(name) ? [] : [[name, value]])),
  );
}

/** Throws `SetupError` if a variable that the suite's target requires is unset. */
export function requireVariables({ target, path }: Pick<Suite, 'target' | 'path'>, env: NodeJS.ProcessEnv): void {
  const given = userVariables(env);
  const unset = (target && 'requires' in target ? target.requires : []).filter((name) => !given[name]);
  if (unset.length === 0) return;
  const lines = unset.map((name) =>
    OURS.test(name) ? `  # ${name} is never passed on: use another name` : `  export ${name}=...`,
  );
  const message = `The target requires ${unset.join(' and ')}, which ${unset.length > 1 ? 'are' : 'is'} not set. Every task would fail for a reason that says nothing about the target.`;
  const remedy = ['Run this first, with your own value:', ...lines].join('\n');
  throw new SetupError([{ level: 'error', code: 'unset-variable', file: path, message, remedy }]);
}

export type TargetSettings = Pick<Settings, 'root' | 'passEnv'>;
