import { setTimeout as sleep } from 'node:timers/promises';
import { type GitHubApi, type Octokit, RETRIES, RETRY_BASE_MS } from './api.js';

/** GitHub takes 65,536 characters. */
export const COMMENT_BYTES = 60_000;

const WORKFLOW_TOKEN_LOGIN = 'github-actions[bot]';

export interface Comment {
  pullRequest: number;
  /** The body's first line. */
  marker: string;
  body: string;
  /** Whether it is worth a new comment where there is none to update. */
  create: boolean;
  /** Asked just before each write. If it says no, the comment is left as it is. */
  isWanted?(): Promise<boolean>;
}

export function markerOf(name: string): string {
  return `<!-- skill-evals: ${name} -->`;
}

/** The names under which this token's comments appear. Only GraphQL tells an app's token who it is. */
async function ownLogins(client: Octokit): Promise<string[]> {
  const answer = await client.graphql<{ viewer?: { login: string } }>('{ viewer { login } }').catch(() => undefined);
  return answer?.viewer ? [answer.viewer.login, `${answer.viewer.login}[bot]`] : [];
}

/** Anyone can paste the marker, so the author has to be us too. */
export async function ourOwn<T extends { user: { login: string } | null }>(
  client: Octokit,
  marked: T[],
): Promise<T | undefined> {
  const by = (logins: string[]): T | undefined => marked.find(({ user }) => user && logins.includes(user.login));
  return marked.length === 0 ? undefined : (by([WORKFLOW_TOKEN_LOGIN]) ?? by(await ownLogins(client)));
}

/** Keeps one comment on the pull request. Rejects with GitHub's error. */
export function keepComment(api: GitHubApi, wanted: Comment, tries = 1): Promise<void> {
  const { pullRequest, marker, body, create, isWanted } = wanted;
  return api(async (client, repository) => {
    const { listComments, createComment, updateComment } = client.rest.issues;
    const thread = { ...repository, issue_number: pullRequest };
    const comments = await client.paginate(listComments, { ...thread, per_page: 100 });
    const marked = comments.filter((comment) => comment.body?.startsWith(marker));
    const ours = await ourOwn(client, marked);
    if ((!ours && !create) || (await isWanted?.()) === false) return;
    if (ours) return void (await updateComment({ ...repository, comment_id: ours.id, body }));
    // A request that failed may still have made the comment, so the next try starts by looking for it.
    await createComment({ ...thread, body, request: { retries: 0 } }).catch(async (error) => {
      if (!(error.status >= 500) || tries > RETRIES) throw error;
      await sleep(RETRY_BASE_MS * tries ** 2);
      await keepComment(api, wanted, tries + 1);
    });
  });
}
