import type { GitHubApi } from './api.js';
import { ourOwn } from './comment.js';

/** A review comment on whole lines of a file, as the pull request's head has it. */
export interface Suggestion {
  path: string;
  lines: [first: number, last: number];
  body: string;
}

export async function readFileAt(api: GitHubApi, path: string, ref: string): Promise<string> {
  const { data } = await api((client, repository) => client.rest.repos.getContent({ ...repository, path, ref }));
  return 'content' in data ? Buffer.from(data.content, 'base64').toString('utf8') : '';
}

/**
 * Keeps at most one review comment that starts with the marker, since an open thread can block a merge. Rejects with
 * GitHub's error, which is 422 where the lines are not in the pull request's diff.
 */
export function keepSuggestion(
  api: GitHubApi,
  pullRequest: number,
  commit: string,
  marker: string,
  wanted?: Suggestion,
): Promise<void> {
  return api(async (client, repository) => {
    const { listReviewComments, createReviewComment, deleteReviewComment } = client.rest.pulls;
    const pull = { ...repository, pull_number: pullRequest };
    const comments = await client.paginate(listReviewComments, { ...pull, per_page: 100 });
    const ours = await ourOwn(
      client,
      comments.filter(({ body }) => body.startsWith(marker)),
    );
    const body = `${marker}\n${wanted?.body}`;
    if (ours?.body === body && ours.commit_id === commit && ours.line === wanted?.lines[1]) return;
    if (ours) await deleteReviewComment({ ...repository, comment_id: ours.id });
    if (!wanted) return;
    const [first, line] = wanted.lines;
    const range = first < line ? ({ start_line: first, start_side: 'RIGHT' } as const) : {};
    await createReviewComment({
      ...pull,
      commit_id: commit,
      path: wanted.path,
      side: 'RIGHT',
      line,
      ...range,
      body,
      request: { retries: 0 },
    });
  });
}
