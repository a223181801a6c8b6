import { readFile } from 'node:fs/promises';
import * as z from 'zod';
import { messageOf, SetupError } from '../basics/problem.js';
import type { CiEvent } from '../changes/ci-base.js';
import type { GitHubApi } from './api.js';

export interface PullRequest {
  number: number;
  labels: string[];
  byDependabot: boolean;
  baseBranch: string;
  isOpen: boolean;
}

/** The comment behind an `issue_comment` event. */
export interface EventComment {
  id: number;
  body: string;
  author: string;
  /** The event is its creation, and not an edit or a deletion. */
  isNew: boolean;
}

/** What started the workflow, in the terms that a run needs. */
export interface WorkflowTrigger {
  event: string;
  /** The content comes from another repository. */
  fork: boolean;
  pullRequest?: PullRequest;
  /** The commit and branch that are evaluated, where the checkout may not show them. */
  head?: { commit: string; branch: string };
  /** How to find the base. Without it, everything runs. */
  change?: CiEvent;
  baseBranch?: string;
  /** The branch of this repository that was evaluated, if commits may be added to it. */
  ownBranch?: string;
  comment?: EventComment;
  /** The maintainer who asked for this fork's `head` to be evaluated, once that has been checked. */
  askedBy?: string;
  /** Under `workflow_run`: the run that has just ended, and the open pull requests whose head is still its commit. */
  upstream?: { id: number; attempt: number; url?: string; pullRequests: PullRequest[] };
}

const repositorySchema = z.object({ full_name: z.string().optional(), default_branch: z.string().optional() });
const sideSchema = z.object({ sha: z.string(), ref: z.string().default('HEAD'), repo: repositorySchema.nullish() });
const pullSchema = z.object({
  number: z.int(),
  state: z.string().default('open'),
  head: sideSchema,
  base: sideSchema.partial({ sha: true }),
  user: z.object({ login: z.string() }).nullish(),
  labels: z.array(z.object({ name: z.string() })).default([]),
});
type Pull = z.infer<typeof pullSchema>;

const runSchema = z.object({
  id: z.int(),
  run_attempt: z.int().default(1),
  event: z.string(),
  html_url: z.string().optional(),
  head_sha: z.string(),
  head_branch: z.string().nullable(),
  head_repository: repositorySchema.nullish(),
});

const payloadSchema = z.object({
  repository: repositorySchema.optional(),
  pull_request: pullSchema.optional(),
  issue: z.object({ number: z.int(), pull_request: z.unknown().optional() }).optional(),
  action: z.string().optional(),
  comment: z
    .object({ id: z.int(), body: z.string().nullish(), user: z.object({ login: z.string() }).nullish() })
    .optional()
    .catch(undefined),
  merge_group: z.object({ base_sha: z.string(), base_ref: z.string().optional() }).optional(),
  workflow_run: runSchema.optional(),
  before: z.string().optional(),
});

/** The events for which GitHub itself withholds secrets and write access from a fork. */
export const WITHOUT_SECRETS = ['pull_request', 'pull_request_review', 'pull_request_review_comment'];

async function readPayload(file: string | undefined): Promise<z.infer<typeof payloadSchema>> {
  try {
    return payloadSchema.parse(file ? JSON.parse(await readFile(file, 'utf8')) : {});
  } catch (error) {
    const why = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw SetupError.of('event', `The event in ${file} cannot be read: ${why}.`, 'Run the Action in a workflow.');
  }
}

/** A deleted fork is null. */
function isElsewhere(source: Pull['head']['repo'], home: string): boolean {
  return source === null || (source?.full_name ?? home).toLowerCase() !== home.toLowerCase();
}

function pullRequestOf({ number, labels, user, base, state }: Pull): PullRequest {
  return {
    number,
    labels: labels.map(({ name }) => name),
    byDependabot: user?.login === 'dependabot[bot]',
    baseBranch: base.ref,
    isOpen: state === 'open',
  };
}

function branchOf(ref: string | undefined): string | undefined {
  return /^refs\/heads\/(.+)/.exec(ref ?? '')?.[1];
}

function ofPull(event: string, pull: Pull, home: string): WorkflowTrigger {
  const { head, base } = pull;
  const fork = isElsewhere(head.repo, home);
  return {
    event,
    fork,
    pullRequest: pullRequestOf(pull),
    head: { commit: head.sha, branch: head.ref },
    change: { kind: 'pull-request', headSha: head.sha, baseBranch: base.ref },
    baseBranch: base.ref,
    ownBranch: fork ? undefined : head.ref,
  };
}

/** The event's own list of pull requests is empty for a fork, so they are looked up by their head. */
async function pullRequestsOf(run: z.infer<typeof runSchema>, api: GitHubApi): Promise<PullRequest[]> {
  const source = run.head_repository?.full_name;
  if (!source || !run.event.startsWith('pull_request')) return [];
  const head = `${source.split('/')[0]}:${run.head_branch}`;
  const open = await api((client, repository) =>
    client.paginate(client.rest.pulls.list, { ...repository, head, state: 'open', per_page: 100 }),
  );
  const isOfRun = ({ head }: Pull): boolean => head.sha === run.head_sha && !isElsewhere(head.repo, source);
  return z.array(pullSchema).parse(open).filter(isOfRun).map(pullRequestOf);
}

async function ofRun(
  event: string,
  run: z.infer<typeof runSchema>,
  home: string,
  api: GitHubApi,
): Promise<WorkflowTrigger> {
  const pullRequests = await pullRequestsOf(run, api);
  return {
    event,
    fork: isElsewhere(run.head_repository ?? null, home),
    pullRequest: pullRequests[0],
    upstream: { id: run.id, attempt: run.run_attempt, url: run.html_url, pullRequests },
    head: { commit: run.head_sha, branch: run.head_branch ?? 'HEAD' },
  };
}

/** Rejects where it cannot tell whose content this is. */
export async function readTrigger(env: NodeJS.ProcessEnv, api: GitHubApi): Promise<WorkflowTrigger> {
  const { GITHUB_EVENT_NAME: event = '', GITHUB_REPOSITORY: home = '' } = env;
  const { pull_request, issue, workflow_run, merge_group, before, repository, action, comment } = await readPayload(
    env.GITHUB_EVENT_PATH,
  );
  if (pull_request) return ofPull(event, pull_request, home);
  if (workflow_run) return ofRun(event, workflow_run, home, api);
  if (issue?.pull_request) {
    const { data } = await api((client, ours) => client.rest.pulls.get({ ...ours, pull_number: issue.number }));
    const { id = 0, body, user } = comment ?? {};
    const said = { id, body: body ?? '', author: user?.login ?? '', isNew: action === 'created' };
    return { ...ofPull(event, pullSchema.parse(data), home), comment: said };
  }
  if (merge_group) {
    const change = { kind: 'merge-group', baseSha: merge_group.base_sha } as const;
    return { event, fork: false, change, baseBranch: branchOf(merge_group.base_ref) };
  }
  const branch = branchOf(env.GITHUB_REF);
  const defaultBranch = repository?.default_branch ?? branch ?? 'HEAD';
  const change = event === 'push' && before ? ({ kind: 'push', before, defaultBranch, branch } as const) : undefined;
  // A run can be started by hand on any branch, whose own history would excuse what it breaks.
  const baseBranch = event === 'workflow_dispatch' ? (repository?.default_branch ?? branch) : branch;
  return { event, fork: false, change, baseBranch, ownBranch: branch };
}

/** Evaluating a skill runs its code, so a fork's is refused wherever it could reach a secret. Throws `SetupError`. */
export function refuseForkWithSecrets({ event, fork, askedBy }: WorkflowTrigger): void {
  if (!fork || askedBy || WITHOUT_SECRETS.includes(event)) return;
  throw SetupError.of(
    'fork-with-secrets',
    `This content comes from a fork, and \`${event}\` holds this repository's secrets, so nothing was run.`,
    "Evaluate forks on `pull_request`, in the merge queue or by a maintainer's `/skill-evals` command. To post their reports, use `command: publish` on `workflow_run`.",
  );
}
