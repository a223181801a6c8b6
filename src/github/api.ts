import type { getOctokit } from '@actions/github';

export type Octokit = ReturnType<typeof getOctokit>;

export interface Repository {
  owner: string;
  repo: string;
}

/** Gives `work` a client that retries after an outage or a rate limit, and rejects with the last error. */
export type GitHubApi = <T>(work: (client: Octokit, repository: Repository) => Promise<T>) => Promise<T>;

interface ApiFailure {
  status?: number;
  message: string;
  response?: { headers: Record<string, unknown> };
}

export const RETRIES = 4;
/** The waits after an outage are 1, 4, 9 and 16 times this. */
export const RETRY_BASE_MS = 250;
const TRY_MS = 60_000;
/** A limit that lasts longer is not worth a runner's time. */
const LONGEST_WAIT_SECONDS = 300;

function isRateLimit({ status, message, response }: ApiFailure): boolean {
  if (status !== 403) return status === 429;
  const headers = response?.headers ?? {};
  return 'retry-after' in headers || headers['x-ratelimit-remaining'] === '0' || /rate limit/i.test(message);
}

/** Whether the token lacks a permission. GitHub answers 404 for what a token may not even see. */
export function isDenied(error: unknown): boolean {
  const failure = error as ApiFailure;
  return (failure.status === 403 || failure.status === 404) && !isRateLimit(failure);
}

/** A plugin that goes before the others, so that it sees each try. */
function eachTry(client: Pick<Octokit, 'hook'>): void {
  client.hook.before('request', (options) => {
    options.request = { ...options.request, signal: AbortSignal.timeout(TRY_MS) };
  });
  // The throttling plugin obeys `retry-after` only if the message has these words.
  client.hook.error('request', (error: ApiFailure) => {
    const headers = error.response?.headers ?? {};
    if (isRateLimit(error) && ('retry-after' in headers || headers['x-ratelimit-remaining'] !== '0')) {
      headers['retry-after'] ??= 60;
      error.message += ' (secondary rate limit)';
    }
    throw error;
  });
}

export function openApi(token: string, repository: Repository, baseUrl: string): GitHubApi {
  return async (work) => {
    const { getOctokit } = await import('@actions/github');
    const { retry } = await import('@octokit/plugin-retry');
    const { throttling } = await import('@octokit/plugin-throttling');
    // @ts-expect-error The build that the plugins use has no types.
    const { default: Bottleneck } = await import('bottleneck/light.js');
    const onLimit = (seconds: number, _request: unknown, _client: unknown, retries: number): boolean =>
      seconds <= LONGEST_WAIT_SECONDS && retries < RETRIES;
    // A job writes a comment or two, which need not be seconds apart.
    const unspaced = new Bottleneck.Group();
    const throttle = {
      onRateLimit: onLimit,
      onSecondaryRateLimit: onLimit,
      fallbackSecondaryRateRetryAfter: 0,
      write: unspaced,
      notifications: unspaced,
    };
    const doNotRetry = Array.from({ length: 100 }, (_, index) => 400 + index);
    const options = { baseUrl, throttle, retry: { retries: RETRIES, retryAfterBaseValue: RETRY_BASE_MS, doNotRetry } };
    return work(getOctokit(token, options, eachTry, retry, throttling), repository);
  };
}
