import { formatProblem } from '../basics/problem.js';
import type { WorkflowTrigger } from '../github/event.js';
import { commandFor } from '../github/fork-command.js';
import { type MarkdownOptions, renderMarkdown } from '../report/markdown.js';
import { markdownFence, markdownLine } from '../report/markdown-text.js';
import { prose, quoted } from '../report/outline/blocks.js';
import type { JobResult, Unevaluated } from './action-context.js';

const MOST_PROBLEMS = 50;

const OPENINGS: Record<Unevaluated['cause'], string> = {
  'set-up': 'The run could not start or go on, because of a fault in its files or its set-up.',
  crash: 'The run ended without a result.',
  cancelled: 'The run was cancelled before it had a result.',
  'held-back': 'Nothing was run, and some cases are held back.',
};

function renderUnevaluated({ cause, problems }: Unevaluated, { maxBytes, marker }: MarkdownOptions): string {
  const items = problems.slice(0, MOST_PROBLEMS).map((each) => `- ${markdownLine([prose(formatProblem(each), 1000)])}`);
  for (; ; items.pop()) {
    const more = problems.length > items.length && `_… and ${problems.length - items.length} more in the log._`;
    const parts = [marker, '### ⚠️ Not evaluated', OPENINGS[cause], items.join('\n'), more];
    const page = `${parts.filter(Boolean).join('\n\n')}\n`;
    if (items.length === 0 || Buffer.byteLength(page) <= maxBytes) return page;
  }
}

function howToEvaluate(commit: string): string {
  const how =
    'Where the repository has the workflow for it, a maintainer who has read this commit can evaluate it with this comment:';
  return `\n${how}\n\n${markdownFence(commandFor(commit), 'text')}\n`;
}

function endingOf(result: JobResult, { head, fork, askedBy }: WorkflowTrigger): string {
  if (!head) return '';
  const needsCommand = fork && 'record' in result && result.record.stopped?.cause === 'no-key';
  const about = markdownLine([
    `About commit ${head.commit}`,
    ...(askedBy ? [', at the request of ', quoted(askedBy)] : []),
  ]);
  return `${needsCommand ? howToEvaluate(head.commit) : ''}\n<sub>${about}</sub>\n`;
}

/** The step summary and the comment. */
export function renderJobResult(result: JobResult, options: MarkdownOptions, trigger?: WorkflowTrigger): string {
  const ending = trigger ? endingOf(result, trigger) : '';
  const fitted = { ...options, maxBytes: options.maxBytes - Buffer.byteLength(ending) };
  return ('record' in result ? renderMarkdown(result.record, fitted) : renderUnevaluated(result, fitted)) + ending;
}
