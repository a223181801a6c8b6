import { messageOf } from '../../basics/problem.js';
import { keepComment } from '../../github/comment.js';
import { log } from '../../github/log.js';
import { markdownLine } from '../../report/markdown-text.js';
import type { ActionContext } from '../action-context.js';

/** Answers a command, with one comment for each `key` however often this runs. A failure is a warning. */
export async function reply(
  { api, trigger: { pullRequest } }: ActionContext,
  key: string,
  text: string,
): Promise<void> {
  if (!pullRequest) return;
  const marker = `<!-- skill-evals reply: ${key} -->`;
  const body = `${marker}\n${markdownLine([text])}\n`;
  await keepComment(api, { pullRequest: pullRequest.number, marker, body, create: true }).catch((error: unknown) =>
    log('warning', `The reply was not posted. This job needs \`pull-requests: write\`. ${messageOf(error)}`),
  );
}
