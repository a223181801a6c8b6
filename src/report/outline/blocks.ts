import { oneLine } from '../../basics/plain-text.js';

/**
 * A report is first an outline of these, which the Markdown, terminal and HTML renderers each draw. No string in an
 * outline is markup, so each renderer escapes all of them and nothing that builds an outline has to.
 */
export type Span =
  | string
  /** In the report page, a click leads to `target`. */
  | { quoted: string; target?: Target }
  | { strong: string }
  | { added: string }
  | { removed: string }
  | { tone: Tone };
/** A case by its index in the record, or the cases of a skill or of a cell of the routing matrix. */
export type Target = { case: string } | { owner: string } | { cell: string };
export type Line = Span[];
export type Tone = 'good' | 'bad' | 'doubt' | 'neutral';

export type Block =
  | { kind: 'heading' | 'paragraph'; line: Line }
  | { kind: 'list'; items: Line[] }
  | { kind: 'table'; head: Line[]; rows: Line[][] }
  | { kind: 'code'; language: 'sh' | 'diff'; text: string }
  /** Entries of which a report that is short of room shows only the first. */
  | { kind: 'series'; entries: Block[][] }
  /** Closed until the reader opens it. `title` holds our own words only. */
  | { kind: 'fold'; title: string; blocks: Block[] };

/** Someone else's words, shown as they are. */
export function quoted(text: string, max = 120, target?: Target): Span {
  return { quoted: oneLine(text, max).trim() || '(empty)', ...(target && { target }) };
}

/** A sentence from the record, shown as running text. */
export function prose(text: string, max = 600): string {
  return oneLine(text, max).trim();
}

export function labelled(label: string, line: Line): Line {
  return [{ strong: `${label}:` }, ' ', ...line];
}

export function paragraph(...line: Line): Block {
  return { kind: 'paragraph', line };
}

export function heading(...line: Line): Block {
  return { kind: 'heading', line };
}

export function list(items: Line[]): Block[] {
  return items.length > 0 ? [{ kind: 'list', items }] : [];
}

export function fold(title: string, blocks: Block[]): Block[] {
  return blocks.length > 0 ? [{ kind: 'fold', title, blocks }] : [];
}

/** A column that is empty in every row is left out. */
export function table(head: (string | Line)[], rows: (string | Line)[][]): Block[] {
  if (rows.length === 0) return [];
  const used = head.map((_, index) => rows.some((row) => row[index]?.length));
  const cells = (row: (string | Line)[]): Line[] =>
    row.filter((_, index) => used[index]).map((cell) => (typeof cell === 'string' ? [cell] : cell));
  return [{ kind: 'table', head: cells(head), rows: rows.map(cells) }];
}

/** "a, b, c and 4 more". */
export function some(items: Line[], most = 8): Line {
  const shown = items.slice(0, most).flatMap((item, index) => (index === 0 ? item : [', ', ...item]));
  return items.length > most ? [...shown, ` and ${items.length - most} more`] : shown;
}

/** An edit as `git diff --word-diff` shows it, for a format that has no styles. */
export function editText(span: { added: string } | { removed: string }): string {
  return 'added' in span ? `{+${span.added}+}` : `[-${span.removed}-]`;
}

function spanText(span: Span): string {
  if (typeof span === 'string') return span;
  if ('tone' in span) return '';
  return 'quoted' in span ? span.quoted : 'strong' in span ? span.strong : editText(span);
}

export function textOf(line: Line): string {
  return line.map(spanText).join('').trim();
}
