import { posix } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../basics/problem.js';
import { GitError, type GitOptions, git } from '../git/git.js';
import { newCommit } from '../git/new-commit.js';
import { fetchBranch, REMOTE, remoteAccess, remoteTip } from '../git/remote.js';
import { type Addition, DATA_BRANCH } from './locations.js';
import { dataBranchFiles, ownBranchFiles } from './publication.js';
import { withSharedResults } from './shared-results.js';

/** The data branch, which also takes files of `results`, or the branch that was evaluated. */
export type Destination = ({ to: 'branch'; results?: Map<string, string> } | { to: 'commit'; branch: string }) & {
  token?: string;
};

export interface Publication {
  /** `denied` means that the token cannot write, which is not an error. */
  status: 'published' | 'unchanged' | 'denied' | 'failed';
  message: string;
}

const DENIED =
  /returned error: 40[13]|permission (to .* )?denied|access .*not granted|authentication failed|could not read Username|hook declined|protected branch|rule violations/i;
/** The token may write, and a ruleset or a branch's protection refuses this push. */
const AGAINST_RULES = /GH0(?:06|13)|protected branch|rule violations/i;
const LOST_RACE =
  /fetch first|non-fast-forward|cannot lock ref|failed to update ref|already exists|incorrect old value/i;
/** A rejected push means that another publisher finished, so it is retried more often than a network failure is. */
const MOST_RACES = 60;
const MOST_FAILURES = 3;
const UNSAFE_PATH = /(^|\/)(\.{0,2}|\.git)(\/|$)|[\\\n\0]/i;

function branchOf(destination: Destination): string {
  return destination.to === 'commit' ? destination.branch : DATA_BRANCH;
}

function resultsFor(destination: Destination): Map<string, string> {
  return (destination.to === 'branch' && destination.results) || new Map();
}

/** Git keeps no branch `a/b` beside a branch `a`, and its words for that are those of a lost race. */
async function requireFreeName(root: string, access: GitOptions): Promise<void> {
  const above = posix.dirname(DATA_BRANCH);
  if (!(await remoteTip(root, above, access))) return;
  throw new Error(`Git cannot create it while a branch is called ${above}. Rename or delete that branch.`);
}

/** Builds on the branch as it is now and pushes without force. Resolves to false if it has all the records already. */
async function attempt(root: string, additions: Addition[], where: Destination, access: GitOptions): Promise<boolean> {
  const branch = branchOf(where);
  const prefix = await git(root, ['rev-parse', '--show-prefix']);
  const tip = await fetchBranch(root, branch, access);
  if (where.to === 'commit' && !tip) throw new Error('It is not a branch of this repository.');
  if (!tip) await requireFreeName(root, access);
  const journals = await (where.to === 'commit' && tip
    ? ownBranchFiles(root, tip, additions)
    : dataBranchFiles(root, tip, additions));
  const files = [...journals, ...(await withSharedResults(root, tip, resultsFor(where)))];
  if (files.length === 0) return false;
  const fromTop = new Map(files.map(([path, text]) => [prefix + path, text]));
  const commit = await newCommit(root, tip, 'Record skill-evals runs', fromTop);
  const flags = ['--no-verify', '--no-follow-tags', '--no-signed', '--recurse-submodules=no'];
  await git(root, ['push', ...flags, REMOTE, `${commit}:refs/heads/${branch}`], access);
  return true;
}

async function withRetries(work: () => Promise<boolean>): Promise<boolean> {
  for (let tries = 1, failures = 0; ; tries++) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof GitError) || DENIED.test(error.detail)) throw error;
      if (!LOST_RACE.test(error.detail)) failures++;
      if (failures === MOST_FAILURES || tries === MOST_RACES) throw error;
    }
    await sleep(Math.random() * Math.min(250 * 2 ** tries, 8000));
  }
}

/**
 * Pushes the records that the branch lacks. It leaves the checkout's index, branch and files alone, and never throws.
 * The additions may come from an artifact, so only records are taken, and only into `.jsonl` files.
 */
export async function publishJournals(root: string, additions: Addition[], where: Destination): Promise<Publication> {
  const branch = branchOf(where);
  if (additions.length + resultsFor(where).size === 0)
    return { status: 'unchanged', message: 'The run added no record to publish.' };
  try {
    const stray = additions.find(({ path }) => !path.endsWith('.jsonl') || UNSAFE_PATH.test(path));
    if (stray) throw new Error(`${stray.path} is not a .jsonl file inside the repository.`);
    const access = await remoteAccess(root, where.token);
    return (await withRetries(() => attempt(root, additions, where, access)))
      ? { status: 'published', message: `The run's records were pushed to ${branch}.` }
      : { status: 'unchanged', message: `${branch} has the run's records already.` };
  } catch (error) {
    const detail = error instanceof GitError ? error.detail : messageOf(error);
    if (!DENIED.test(detail)) return { status: 'failed', message: `No record was pushed to ${branch}. ${detail}` };
    if (AGAINST_RULES.test(detail)) {
      const remedy = `Exclude ${branch} from that rule, or set \`journal-publish: artifact\`.`;
      return {
        status: 'failed',
        message: `A rule of the repository refused the push to ${branch}. ${remedy} ${detail}`,
      };
    }
    const remedy = 'Give a `publish` job `contents: write`, or set `journal-publish: artifact`.';
    return {
      status: 'denied',
      message: `No record was pushed, since this job may not write to ${branch}. ${remedy} ${detail}`,
    };
  }
}
