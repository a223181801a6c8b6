// A Markdown file as a tree of headings.
import type { Nodes, RootContent, Table } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';

/** The parser is slow on long texts, and a file of cases is short. */
export const MAX_MARKDOWN = 128 * 1024;

export interface Section {
  /** Empty for the file itself. */
  title: string;
  depth: number;
  line: number;
  /** What stands before its first inner heading. */
  blocks: RootContent[];
  inner: Section[];
  /** The whole file's. */
  text: string;
}

export const lineOf = (node: Nodes): number => node.position?.start.line ?? 1;

/** A node as it was written, less the indent of the list that it lies in. */
export function writtenOf(node: Nodes, text: string): string {
  const { offset, column = 1 } = node.position?.start ?? {};
  return text
    .slice(offset, node.position?.end.offset)
    .replace(new RegExp(`\n {1,${Math.max(column - 1, 1)}}`, 'g'), (found) => (column > 1 ? '\n' : found));
}

/** What a list item, a cell or a heading holds, without its markers. */
export function contentOf({ children }: { children: Nodes[] }, text: string): string {
  const [from, to] = [children[0]?.position?.start.offset, children.at(-1)?.position?.end.offset];
  return from === undefined
    ? ''
    : text
        .slice(from, to)
        .replace(/^\[[ xX]\] +/, '')
        .replace(/\n +(?=[^\s\d*+-])/g, ' ')
        .trim();
}

export function rowsOf({ children }: Table, text: string): { line: number; cells: string[] }[] {
  return children.map((row) => ({
    line: lineOf(row),
    cells: row.children.map((cell) => contentOf(cell, text).replaceAll('\\|', '|')),
  }));
}

export function sectionsOf(text: string): Section {
  const top: Section = { title: '', depth: 0, line: 1, blocks: [], inner: [], text };
  const open = [top];
  for (const node of fromMarkdown(text, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }).children) {
    if (node.type === 'heading') {
      while ((open.at(-1)?.depth ?? 0) >= node.depth) open.pop();
      const title = contentOf(node, text).replace(/[*`]/g, '');
      const section: Section = { title, depth: node.depth, line: lineOf(node), blocks: [], inner: [], text };
      open.at(-1)?.inner.push(section);
      open.push(section);
    } else if (node.type !== 'thematicBreak' && !(node.type === 'html' && node.value.startsWith('<!--'))) {
      open.at(-1)?.blocks.push(node);
    }
  }
  return top;
}

/** A section and all that lie in it. */
export function flattened(section: Section): Section[] {
  return [section, ...section.inner.flatMap(flattened)];
}

/** All that stands under a section's heading. */
export function bodyOf({ blocks, inner, text }: Section): string {
  const rest = inner.map((each) => `${'#'.repeat(each.depth)} ${each.title}\n\n${bodyOf(each)}`);
  return [...blocks.map((block) => writtenOf(block, text)), ...rest].join('\n\n');
}
