import { messageOf, SetupError } from '../basics/problem.js';
import type { GitHubApi } from './api.js';
import type { WorkflowTrigger } from './event.js';

const COMMAND = '/skill-evals';
const FULL_SHA = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;

export const commandFor = (commit: string): string => `${COMMAND} ${commit}`;

export interface Command {
  commit: string;
  by: string;
  /** The commit is still the head of an open pull request. */
  isCurrent: boolean;
}

/** Why a comment starts nothing, in words that hold no one else's text. */
export interface Refusal {
  why: string;
  /** Present where a reply helps. One is posted for each key. */
  replyKey?: string;
}

/** What follows the command on the comment's first line, if that line is one. */
function argumentsOf(body: string): string[] | undefined {
  const [first, ...rest] = (body.split(/[\r\n]/, 1)[0] ?? '')
    .trimEnd()
    .toLowerCase()
    .split(/[ \t]+/);
  return first === COMMAND ? rest : undefined;
}

/** `author_association` would not do: a member or a collaborator may only be able to read. */
async function mayWrite(api: GitHubApi, username: string): Promise<boolean> {
  try {
    const { data } = await api((client, ours) =>
      client.rest.repos.getCollaboratorPermissionLevel({ ...ours, username }),
    );
    return ['admin', 'write'].includes(data.permission);
  } catch (error) {
    if ((error as { status?: number }).status === 404) return false;
    const message = `GitHub did not say what the commenter may do, so nothing was run: ${messageOf(error)}.`;
    throw SetupError.of('permission-unknown', message, 'Run the workflow again, or comment again.');
  }
}

/** Undefined where the event is no command. Throws `SetupError` where GitHub does not say who may give one. */
export async function readCommand(trigger: WorkflowTrigger, api: GitHubApi): Promise<Command | Refusal | undefined> {
  const { comment, pullRequest, head, fork } = trigger;
  const words = comment && argumentsOf(comment.body);
  if (!comment || !words || !pullRequest || !head) return undefined;
  if (!comment.isNew) return { why: 'Only a new comment is a command, and this one was edited or deleted.' };
  if (!comment.author || !(await mayWrite(api, comment.author))) {
    return { why: 'Only someone with write permission can start an evaluation.', replyKey: 'permission' };
  }
  const replyKey = String(comment.id);
  if (!fork) return { why: 'This pull request is not from a fork. Run its own workflow again.', replyKey };
  const [commit = '', ...more] = words;
  if (!FULL_SHA.test(commit) || more.length > 0) {
    return {
      why: `Give the full SHA of the commit that you have read, and nothing else: \`${commandFor('SHA')}\`.`,
      replyKey,
    };
  }
  return { commit, by: comment.author, isCurrent: pullRequest.isOpen && commit === head.commit };
}

/** As `readCommand`, and refuses any commit but the head of the open pull request. */
export async function readCurrentCommand(
  trigger: WorkflowTrigger,
  api: GitHubApi,
): Promise<Command | Refusal | undefined> {
  const command = await readCommand(trigger, api);
  if (!command || 'why' in command || command.isCurrent) return command;
  const why = trigger.pullRequest?.isOpen
    ? `${command.commit.slice(0, 7)} is not the head of this pull request. Read what it holds now, and give that commit's SHA.`
    : 'This pull request is closed.';
  return { why, replyKey: String(trigger.comment?.id) };
}
