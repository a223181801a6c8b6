import { homedir } from 'node:os';
import { join } from 'node:path';

function cacheFolder(env: NodeJS.ProcessEnv): string {
  const base = env.XDG_CACHE_HOME || env.LOCALAPPDATA || join(env.HOME || homedir(), '.cache');
  return join(base, 'skill-evals');
}

/** Where agent CLIs are installed. */
export function agentsFolder(env: NodeJS.ProcessEnv): string {
  return env.SKILL_EVALS_AGENTS || join(cacheFolder(env), 'agents');
}

/** Where trial results and synthesised speech are kept. */
export function resultsFolder(env: NodeJS.ProcessEnv): string {
  return env.SKILL_EVALS_CACHE || join(cacheFolder(env), 'results');
}
