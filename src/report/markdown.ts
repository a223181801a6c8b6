import type { RunRecord } from '../record/run-record.js';
import { whole } from './format.js';
import { markdownFence, markdownLine } from './markdown-text.js';
import type { Block, Line } from './outline/blocks.js';
import { outlineOf } from './outline/outline.js';

/** Under the 1 MiB past which GitHub drops a whole step summary. */
export const SUMMARY_BYTES = 1_000_000;

export interface MarkdownOptions {
  /** In UTF-8. The marker and the verdict's heading are kept whatever it is. */
  maxBytes: number;
  /** The first line, as it is: an HTML comment by which the comment is found again. */
  marker?: string;
  /** Where the full report is. */
  reportUrl?: string;
}

/** How many entries a list, table or series may show: in the open, and inside a fold. */
interface ListLimits {
  open: number;
  folded: number;
}

const ALL = Number.POSITIVE_INFINITY;
const WHOLE: ListLimits = { open: ALL, folded: ALL };
const ROOMS: ListLimits[] = [
  WHOLE,
  { open: ALL, folded: 50 },
  ...[1000, 500, 250, 120, 80, 60, 40, 30, 20, 12, 8, 5, 3, 2, 1].map((open) => ({ open, folded: Math.min(open, 10) })),
];

function shortened<T>(items: T[], limits: ListLimits, draw: (shown: T[]) => string): string {
  const rest = items.length - limits.open;
  return rest > 0
    ? `${draw(items.slice(0, limits.open))}\n\n_… and ${whole(rest)} more in the full report._`
    : draw(items);
}

function tableRow(cells: Line[]): string {
  // A pipe splits a cell even in a code span, and parsers differ on a backslash before an escaped one.
  const texts = cells.map((cell) => markdownLine(cell).replaceAll('\\|', '\\ |').replaceAll('|', '\\|'));
  return `| ${texts.join(' | ')} |`;
}

function drawBlock(block: Block, limits: ListLimits): string {
  switch (block.kind) {
    case 'heading':
      return `#### ${markdownLine(block.line)}`;
    case 'paragraph':
      return markdownLine(block.line);
    case 'code':
      return markdownFence(block.text, block.language);
    case 'list':
      return shortened(block.items, limits, (items) => items.map((item) => `- ${markdownLine(item)}`).join('\n'));
    case 'table':
      return shortened(block.rows, limits, (rows) =>
        [tableRow(block.head), `|${' --- |'.repeat(block.head.length)}`, ...rows.map(tableRow)].join('\n'),
      );
    case 'series':
      return shortened(block.entries, limits, (entries) =>
        draw(entries.flat(), { ...limits, open: Math.max(limits.open, 8) }),
      );
    case 'fold': {
      const inside = draw(block.blocks, { ...limits, open: limits.folded });
      return `<details><summary>${block.title}</summary>\n\n${inside}\n\n</details>`;
    }
  }
}

/** The first `kept` blocks are never shortened. */
function draw(blocks: Block[], limits: ListLimits, kept = 0): string {
  const separator = (block: Block, index: number): string =>
    // With a blank line between them, two lists would become one with wide gaps.
    index === 0 ? '' : block.kind === 'list' && blocks[index - 1]?.kind === 'list' ? '\n' : '\n\n';
  return blocks
    .map((block, index) => separator(block, index) + drawBlock(block, index < kept ? WHOLE : limits))
    .join('');
}

function reportLink(url: string | undefined): string {
  if (!url || !/^https?:\/\//.test(url) || !URL.canParse(url)) return '';
  const target = new URL(url).href.replace(/[^\w:/?&=%.~+#-]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return ` · [Full report](${target})`;
}

/** The pull request comment and the step summary. Every string in the record is treated as untrusted. */
export function renderMarkdown(record: RunRecord, { maxBytes, marker, reportUrl }: MarkdownOptions): string {
  const outline = outlineOf(record);
  const title = `### ${markdownLine(outline.title)}`;
  const closing = `<sub>${markdownLine(outline.closing)}${reportLink(reportUrl)}</sub>`;
  const verdict = draw(outline.verdict, WHOLE);
  const { caveats, figures, failures, passes, details, problems, selection } = outline;
  const body = [caveats, figures, failures, problems, passes, details, selection].flat();
  const page = (...parts: string[]): string => `${[marker, title, ...parts].filter(Boolean).join('\n\n')}\n`;
  const fits = (text: string): boolean => Buffer.byteLength(text) <= maxBytes;

  for (const limits of ROOMS) {
    const text = page(draw([...outline.verdict, ...body], limits, outline.verdict.length), closing);
    if (fits(text)) return text;
  }
  return [page(verdict, '_The rest is in the full report._', closing), page(verdict)].find(fits) ?? page();
}
