import { posix } from 'node:path';
import { oneLine } from '../basics/plain-text.js';
import { messageOf } from '../basics/problem.js';
import { openRepository } from '../git/repository.js';
import { markerOf } from '../github/comment.js';
import { isOutdated } from '../github/head.js';
import { log } from '../github/log.js';
import { keepSuggestion, readFileAt, type Suggestion } from '../github/suggestion.js';
import { markdownFence, markdownLine } from '../report/markdown-text.js';
import { prose } from '../report/outline/blocks.js';
import { skillFileOf } from '../skills/read-skill.js';
import { setDescription } from '../skills/set-description.js';
import type { ActionContext, Evaluated } from './action-context.js';

/** The lines are found in the head's own file: the run had a merge commit, whose lines may lie elsewhere. */
async function suggestionOf(
  { api }: ActionContext,
  { record, settings }: Evaluated,
  commit: string,
): Promise<Suggestion | undefined> {
  const [found] = record.suggestions ?? [];
  if (!found) return undefined;
  const { prefix } = await openRepository(settings.root).catch(() => ({ prefix: '' }));
  const path = posix.join(prefix, skillFileOf(found.skillPath));
  const { line, before, after } = setDescription(
    path,
    await readFileAt(api, path, commit),
    oneLine(found.description, 2100),
  );
  const body = `${markdownLine([prose(found.reason)])}\n\n${markdownFence(after.replaceAll('\r', ''), 'suggestion')}\n`;
  return { path, lines: [line, line + before.split('\n').length - 1], body };
}

/** Posts the run's description as a suggested change, or takes an earlier one back. The comment shows it either way. */
export async function suggest(context: ActionContext, result: Evaluated): Promise<void> {
  const { api, inputs, trigger } = context;
  const { head, pullRequest } = trigger;
  // A fork's own run could have put anything in its record.
  if (!result.record.suggestions || !inputs.comment || !head || !pullRequest || (trigger.fork && !trigger.askedBy))
    return;
  if (await isOutdated(api, pullRequest.number, head.commit)) return;
  try {
    const marker = markerOf(`${inputs.name} suggestion`);
    await keepSuggestion(
      api,
      pullRequest.number,
      head.commit,
      marker,
      await suggestionOf(context, result, head.commit),
    );
  } catch (error) {
    log(
      'notice',
      `The description is only in the comment, since it could not be suggested as a change: ${messageOf(error)}`,
    );
  }
}
