import { digestOf } from '../basics/digest.js';
import type { Verdict } from '../record/run-record.js';
import type { GitHubApi } from './api.js';
import type { PullRequest } from './event.js';

/** One evaluation of one commit in one pull request. Only someone who can push can write a commit's status. */
export interface Subject {
  name: string;
  commit: string;
  pullRequest: PullRequest;
}

/** What a maintainer's command has found so far. */
export interface CommandStatus {
  verdict: Verdict | 'pending';
  /** The workflow run that the command started. */
  runUrl: string;
}

const STATES = {
  pass: 'success',
  skipped: 'success',
  fail: 'failure',
  inconclusive: 'error',
  pending: 'pending',
} as const;
/** A description holds 140 characters. */
const LONGEST_BRANCH = 80;

const contextOf = ({ name }: Subject): string => `${name} (by command)`;

/** A commit can head several pull requests, and a pull request can be given another base. */
function describe({ pullRequest: { number, baseBranch } }: Subject, verdict: string): string {
  // GitHub refuses a description with an emoji in it.
  const fits = baseBranch.length <= LONGEST_BRANCH && /^[!-~]+$/.test(baseBranch);
  return `#${number} into ${fits ? baseBranch : digestOf(baseBranch).slice(0, 16)}: ${verdict}`;
}

/** Rejects with GitHub's error. */
export async function writeStatus(api: GitHubApi, subject: Subject, { verdict, runUrl }: CommandStatus): Promise<void> {
  const status = { context: contextOf(subject), state: STATES[verdict], description: describe(subject, verdict) };
  await api((client, ours) =>
    client.rest.repos.createCommitStatus({ ...ours, sha: subject.commit, ...status, target_url: runUrl }),
  );
}

/** The newest. Rejects with GitHub's error. */
export async function readStatus(api: GitHubApi, subject: Subject): Promise<CommandStatus | undefined> {
  const newestFirst = await api((client, ours) =>
    client.paginate(client.rest.repos.listCommitStatusesForRef, { ...ours, ref: subject.commit, per_page: 100 }),
  );
  const verdicts = Object.keys(STATES) as CommandStatus['verdict'][];
  for (const { context, description, state, target_url } of newestFirst) {
    const verdict = verdicts.find((each) => description === describe(subject, each) && state === STATES[each]);
    if (verdict && context === contextOf(subject)) return { verdict, runUrl: target_url ?? '' };
  }
  return undefined;
}
