import { whole } from '../format.js';
import { escapeMarkup } from '../markup.js';
import { type Block, type Line, type Span, type Target, type Tone, textOf } from '../outline/blocks.js';

/** The grid lists every case, so the prose can stop early and the page stay quick. */
const MOST_ENTRIES = 25;
const MOST_ROWS = 1000;
const ICONS: Record<Tone, string> = { good: '✓', bad: '✗', doubt: '!', neutral: '○' };

function spanHtml(span: Span): string {
  if (typeof span === 'string') return escapeMarkup(span).replace(/`([^`]+)`/g, '<code>$1</code>');
  if ('tone' in span) return `<span class="icon ${span.tone}" aria-hidden="true">${ICONS[span.tone]}</span>`;
  if ('added' in span) return `<ins class="added">${escapeMarkup(span.added)}</ins>`;
  if ('removed' in span) return `<del class="removed">${escapeMarkup(span.removed)}</del>`;
  if ('strong' in span) return `<b>${escapeMarkup(span.strong)}</b>`;
  const code = `<code>${escapeMarkup(span.quoted)}</code>`;
  return span.target ? linkHtml(span.target, code) : code;
}

export function linkHtml(target: Target, html: string): string {
  return `<a href="#${new URLSearchParams(target)}">${html}</a>`;
}

export function lineHtml(line: Line): string {
  return line.map(spanHtml).join('');
}

function each<T>(items: T[], most: number, draw: (item: T) => string): string {
  return items.slice(0, most).map(draw).join('');
}

export function more(count: number, where: string): string {
  return count > 0 ? `<p class="muted">… and ${whole(count)} more in ${where}.</p>` : '';
}

/** A table that is too wide scrolls by itself, and so must be reachable by keyboard. */
export function scrolling(table: string): string {
  return `<div class="scroll" tabindex="0">${table}</div>`;
}

function blockHtml(block: Block): string {
  switch (block.kind) {
    case 'heading':
      return `<h3>${lineHtml(block.line)}</h3>`;
    case 'paragraph':
      return `<p>${lineHtml(block.line)}</p>`;
    case 'list': {
      const items = each(block.items, MOST_ROWS, (item) => `<li>${lineHtml(item)}</li>`);
      return `<ul>${items}</ul>${more(block.items.length - MOST_ROWS, 'run.json')}`;
    }
    case 'table': {
      const head = block.head.map((cell) => `<th scope="col">${lineHtml(cell)}</th>`).join('');
      const labels = block.head.map((cell) => escapeMarkup(textOf(cell)));
      const cellHtml = (cell: Line, at: number): string => `<td data-label="${labels[at]}">${lineHtml(cell)}</td>`;
      const rowHtml = (row: Line[]): string => `<tr>${row.map(cellHtml).join('')}</tr>`;
      const table = `<table class="rows"><thead><tr>${head}</tr></thead><tbody>${each(block.rows, MOST_ROWS, rowHtml)}</tbody></table>`;
      return scrolling(table) + more(block.rows.length - MOST_ROWS, 'run.json');
    }
    case 'code': {
      const kindOf = (line: string): string =>
        block.language === 'sh' ? 'command' : line[0] === '+' ? 'added' : 'removed';
      const lines = block.text.split('\n').map((line) => `<span class="${kindOf(line)}">${escapeMarkup(line)}</span>`);
      return `<pre>${lines.join('')}</pre>`;
    }
    case 'series': {
      const entries = each(
        block.entries,
        MOST_ENTRIES,
        (entry) => `<article class="card">${blocksHtml(entry)}</article>`,
      );
      return entries + more(block.entries.length - MOST_ENTRIES, 'the grid of cases');
    }
    case 'fold':
      return `<details class="fold"><summary>${escapeMarkup(block.title)}</summary>${blocksHtml(block.blocks)}</details>`;
  }
}

export function blocksHtml(blocks: Block[]): string {
  return blocks.map(blockHtml).join('\n');
}
