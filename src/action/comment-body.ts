import { formatProblem } from '../basics/problem.js';
import { type MarkdownOptions, renderMarkdown } from '../report/markdown.js';
import { markdownLine } from '../report/markdown-text.js';
import { prose } from '../report/outline/blocks.js';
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

/** The step summary and the comment. */
export function renderJobResult(result: JobResult, options: MarkdownOptions): string {
  return 'record' in result ? renderMarkdown(result.record, options) : renderUnevaluated(result, options);
}
