import { plainText } from '../basics/plain-text.js';
import type { Line, Span, Tone } from './outline/blocks.js';

const ICONS: Record<Tone, string> = { good: '✅', bad: '❌', doubt: '⚠️', neutral: '⚪' };

/** A word, a number, a sum or a rate: nothing that GitHub would turn into markup, a link, a mention or an emoji. */
const HARMLESS = /^(?:(?:[+−-]?\$?(?=\d))?[\p{L}\p{M}\p{N}]+(?:[-–'’.,/][\p{L}\p{M}\p{N}]+)*%?|[-–—·→/+])?$/u;
const LINKED = /www\.|gh-\d/i;
const OPENING = /^[("'“‘]*/;
const CLOSING = /[)"'”’.,;:!?…]{0,4}$/;

function backticksFor(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(least, longest + 1));
}

function codeSpan(text: string): string {
  const ticks = backticksFor(text, 1);
  const pad = text.includes('`') ? ' ' : '';
  return `${ticks}${pad}${text}${pad}${ticks}`;
}

/** A backslash does not stop an @mention, but a code span does. So every word that might be markup gets one. */
function word(text: string): string {
  const opening = OPENING.exec(text)?.[0] ?? '';
  const closing = CLOSING.exec(text.slice(opening.length))?.[0] ?? '';
  const core = text.slice(opening.length, text.length - closing.length);
  if (HARMLESS.test(core) && !LINKED.test(text)) return text;
  return `${opening}${codeSpan(/^`([^`]+)`$/.exec(core)?.[1] ?? core)}${closing}`;
}

function runningText(text: string): string {
  // What a message itself puts in backticks stays together, spaces and all.
  return text.replace(/[("']?`[^`\s][^`]*`\S*|\S+/g, word);
}

function spanText(span: Span): string {
  if (typeof span === 'string') return runningText(span);
  if ('tone' in span) return ICONS[span.tone];
  if ('added' in span) return `<ins>${runningText(span.added)}</ins>`;
  if ('removed' in span) return `<del>${runningText(span.removed)}</del>`;
  return 'quoted' in span ? codeSpan(span.quoted) : `**${runningText(span.strong)}**`;
}

/** Neighbouring strings are joined before escaping, since a word may be split between two. */
function joined(line: Line): Line {
  const spans: Line = [];
  for (const span of line) {
    const last = spans.at(-1);
    if (typeof span === 'string' && typeof last === 'string') spans[spans.length - 1] = last + span;
    else spans.push(span);
  }
  return spans;
}

export function markdownLine(line: Line): string {
  const text = plainText(joined(line).map(spanText).join('').trim());
  // At the start of a line these would open a list.
  return text.replace(/^(\d+(?=[.)](?: |$))|(?=[-+](?: |$)))/, '$1\\');
}

export function markdownFence(text: string, language: string): string {
  const fence = backticksFor(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}
