import type { Api, Octokit } from './api.js';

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
async function ourOwn<T extends { user: { login: string } | null }>(
  client: Octokit,
  marked: T[],
): Promise<T | undefined> {
  const by = (logins: string[]): T | undefined => marked.find(({ user }) => user && logins.includes(user.login));
  return marked.length === 0 ? undefined : (by([WORKFLOW_TOKEN_LOGIN]) ?? by(await ownLogins(client)));
}

/** Keeps one comment on the pull request. Rejects with GitHub's error. */
export function keepComment(api: Api, { pullRequest, marker, body, create }: Comment): Promise<void> {
  return api(async (client, repository) => {
    const { listComments, createComment, updateComment } = client.rest.issues;
    const thread = { ...repository, issue_number: pullRequest };
    const comments = await client.paginate(listComments, { ...thread, per_page: 100 });
    const marked = comments.filter((comment) => comment.body?.startsWith(marker));
    const ours = await ourOwn(client, marked);
    if (ours) await updateComment({ ...repository, comment_id: ours.id, body });
    else if (create) await createComment({ ...thread, body });
  });
}
