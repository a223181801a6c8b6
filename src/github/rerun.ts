import { setTimeout as sleep } from 'node:timers/promises';
import { uniqueBy } from '../basics/group-by.js';
import type { GitHubApi, Octokit, Repository } from './api.js';

/** A fork's run has no key, and so ends soon. */
const WAITS_MS = [1, 2, 4, 8, 15, 30, 60, 60, 60, 60].map((seconds) => seconds * 1000);

/** Goes by the default branch's copy of the file, so a fork cannot have another workflow run again. */
async function usesUs(client: Octokit, repository: Repository, path: string): Promise<boolean> {
  const file = await client.rest.repos.getContent({ ...repository, path }).catch((error) => {
    if (error.status !== 404) throw error;
  });
  if (!file || !('content' in file.data)) return false;
  const text = Buffer.from(file.data.content, 'base64').toString();
  const used = text.match(/^[ \t-]*uses:.*/gm) ?? [];
  const names = ['skill-evals', process.env.GITHUB_ACTION_REPOSITORY || 'skill-evals'];
  return [path, ...used].some((each) => names.some((name) => each.includes(name)));
}

async function runAgain(client: Octokit, repository: Repository, id: number): Promise<string | undefined> {
  const run = { ...repository, run_id: id };
  for (const wait of [0, ...WAITS_MS]) {
    await sleep(wait);
    const { data } = await client.rest.actions.getWorkflowRun(run);
    if ([data.status, data.conclusion].includes('action_required')) return 'It waits for approval.';
    if (data.status !== 'completed') continue;
    try {
      await client.rest.actions.reRunWorkflow(run);
      return undefined;
    } catch (error) {
      // Another evaluation's command may have started it just now.
      if (!/already running/i.test(String(error))) throw error;
    }
  }
  return 'It is still running.';
}

/**
 * Runs the Action's `pull_request` workflows of a commit again. Resolves to why not, for those where that cannot be
 * done. Rejects with GitHub's error.
 */
export function rerunChecks(api: GitHubApi, head: { commit: string; branch: string }): Promise<string[]> {
  return api(async (client, repository) => {
    const filter = { ...repository, head_sha: head.commit, event: 'pull_request', per_page: 100 };
    const runs = await client.paginate(client.rest.actions.listWorkflowRunsForRepo, filter);
    const oldestFirst = runs
      .filter((run) => run.head_branch === head.branch)
      .sort((a, b) => a.run_number - b.run_number);
    const newest = new Map(oldestFirst.map(({ path, id }) => [path.replace(/@.*/, ''), id]));
    const ours: number[] = [];
    for (const [path, id] of newest) if (await usesUs(client, repository, path)) ours.push(id);
    if (ours.length === 0) return ['No run of it was found for this commit.'];
    const reasons = await Promise.all(ours.map((id) => runAgain(client, repository, id)));
    return uniqueBy(reasons.filter((reason) => reason !== undefined));
  });
}
