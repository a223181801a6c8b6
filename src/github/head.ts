import { COMMITTER_EMAIL } from '../git/new-commit.js';
import type { GitHubApi } from './api.js';

/**
 * Whether the pull request has moved on from `commit`. Our own journal commits do not count, since no run follows them.
 * False where GitHub does not say.
 */
export function isOutdated(api: GitHubApi, pullRequest: number, commit: string): Promise<boolean> {
  return api(async (client, repository) => {
    const { data: pull } = await client.rest.pulls.get({ ...repository, pull_number: pullRequest });
    if (pull.head.sha === commit) return false;
    if (pull.head.repo?.full_name !== pull.base.repo.full_name) return true;
    const basehead = `${commit}...${pull.head.sha}`;
    const since = await client.rest.repos
      .compareCommitsWithBasehead({ ...repository, basehead })
      .catch(() => undefined);
    const isOurs = since?.data.commits.every((each) => each.commit.committer?.email === COMMITTER_EMAIL);
    const isJournal = since?.data.files?.every(({ filename }) => /(?:\.jsonl|(?:^|\/)README\.md)$/.test(filename));
    return !(since?.data.status === 'ahead' && isOurs && isJournal);
  }).catch(() => false);
}
