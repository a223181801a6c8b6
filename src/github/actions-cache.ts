import { randomUUID } from 'node:crypto';
import { cp, readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { resultsFolder } from '../basics/cache-folder.js';
import { messageOf } from '../basics/problem.js';
import { log } from './log.js';

/** Carries the result cache between workflow runs. A failure of either step is a warning. */
export interface ActionsCache {
  restore(): Promise<void>;
  /** Does nothing unless the cache was restored and has changed since. */
  save(): Promise<void>;
}

function hasService(env: NodeJS.ProcessEnv): boolean {
  return Boolean(env.ACTIONS_RESULTS_URL || env.ACTIONS_CACHE_URL);
}

/** A self-hosted runner's home folder outlives the job, and would carry one repository's results into another's cache. */
export function cacheVariables(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  if (env.SKILL_EVALS_CACHE || !env.RUNNER_TEMP || !hasService(env)) return {};
  return { SKILL_EVALS_CACHE: join(env.RUNNER_TEMP, 'skill-evals-results') };
}

async function stateOf(folder: string): Promise<string> {
  const names = await readdir(folder).catch(() => []);
  const times = await Promise.all(names.map(async (name) => (await stat(join(folder, name))).mtimeMs));
  return JSON.stringify([names, times]);
}

/**
 * The service finds an entry only by the very path that it was saved from, and absolute paths differ between runners.
 * So results pass through this folder of the workspace, which is gone before any trial starts.
 */
const IN_TRANSIT = '.skill-evals-cache';

async function inTransit<T>(work: () => Promise<T>): Promise<T> {
  const clear = (): Promise<void> => rm(IN_TRANSIT, { recursive: true, force: true });
  // A pull request could have committed results there, or a link.
  await clear();
  return work().finally(clear);
}

const copy = (from: string, to: string): Promise<void> => cp(from, to, { recursive: true, preserveTimestamps: true });

/**
 * An entry cannot be changed, so each save has a new key and a restore takes the newest by its prefix. GitHub looks
 * among the pull request's own entries first, and then among its base branch's.
 */
export function openActionsCache(env: NodeJS.ProcessEnv, name: string, shard = 'whole'): ActionsCache {
  const folder = resultsFolder(env);
  const anyShard = `skill-evals-results.${name}.${env.RUNNER_OS}.`;
  const sameShard = `${anyShard}${shard.replace('/', '-of-')}.`;
  const key = `${sameShard}${randomUUID()}`;
  let restored: string | undefined;

  async function restore(): Promise<void> {
    if (!hasService(env)) return;
    const { restoreCache } = await import('@actions/cache');
    await inTransit(async () => {
      if (await restoreCache([IN_TRANSIT], key, [sameShard, anyShard])) await copy(IN_TRANSIT, folder);
    });
    restored = await stateOf(folder);
  }
  async function save(): Promise<void> {
    if (restored === undefined || restored === (await stateOf(folder))) return;
    const { saveCache } = await import('@actions/cache');
    const id = await inTransit(() => copy(folder, IN_TRANSIT).then(() => saveCache([IN_TRANSIT], key)));
    if (id === -1) throw new Error('the cache service did not take it.');
  }
  const warn = (what: string) => (error: unknown) =>
    log('warning', `The result cache was not ${what}: ${messageOf(error)}`);
  return { restore: () => restore().catch(warn('restored')), save: () => save().catch(warn('saved')) };
}
