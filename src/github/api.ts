import { setTimeout as sleep } from 'node:timers/promises';
import type { getOctokit } from '@actions/github';

export type Octokit = ReturnType<typeof getOctokit>;

export interface Repository {
  owner: string;
  repo: string;
}

/**
 * Runs `work` against GitHub's API, and runs all of it again after an outage or a rate limit. A request that failed
 * may still have taken effect, so work that writes must look first. Rejects with the last error.
 */
export type Api = <T>(work: (client: Octokit, repository: Repository) => Promise<T>) => Promise<T>;

interface ApiFailure {
  status?: number;
  message?: string;
  response?: { headers: Record<string, string | undefined> };
}

const MOST_TRIES = 5;
const TRY_MS = 60_000;
/** A limit that lasts longer is not worth a runner's time. */
const LONGEST_WAIT_MS = 300_000;

function isRateLimit({ status, message = '', response }: ApiFailure): boolean {
  if (status !== 403) return status === 429;
  const headers = response?.headers ?? {};
  return 'retry-after' in headers || headers['x-ratelimit-remaining'] === '0' || /rate limit/i.test(message);
}

/** Whether the token lacks a permission. GitHub answers 404 for what a token may not even see. */
export function isDenied(error: unknown): boolean {
  const failure = error as ApiFailure;
  return (failure.status === 403 || failure.status === 404) && !isRateLimit(failure);
}

/** In milliseconds, or undefined where trying again cannot help. */
export function waitAfter(failure: ApiFailure, tries: number, now = Date.now()): number | undefined {
  const headers = failure.response?.headers ?? {};
  const limited = isRateLimit(failure);
  // Octokit gives a lost connection the status 500 too.
  if (tries >= MOST_TRIES || !(limited || (failure.status ?? 0) >= 500)) return undefined;
  const reset =
    headers['x-ratelimit-remaining'] === '0' ? Number(headers['x-ratelimit-reset']) * 1000 - now : Number.NaN;
  const told = [Number(headers['retry-after']) * 1000, reset].find(Number.isFinite);
  const wait = told ?? (limited ? 60_000 : 250 * 2 ** tries);
  return wait > LONGEST_WAIT_MS ? undefined : Math.max(wait, 0);
}

export function openApi(token: string, repository: Repository, baseUrl: string): Api {
  return async (work) => {
    const { getOctokit } = await import('@actions/github');
    for (let tries = 1; ; tries++) {
      const client = getOctokit(token, { baseUrl });
      client.hook.before('request', (options) => {
        options.request.signal = AbortSignal.timeout(TRY_MS);
      });
      try {
        return await work(client, repository);
      } catch (error) {
        const wait = waitAfter(error as ApiFailure, tries);
        if (wait === undefined) throw error;
        await sleep(wait);
      }
    }
  };
}
