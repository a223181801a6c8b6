import { stripVTControlCharacters } from 'node:util';
import stringWidth from 'string-width';
import { plainText } from '../../basics/plain-text.js';
import type { RunRecord } from '../../record/run-record.js';
import type { Block, Line } from '../outline/blocks.js';
import { outlineOf } from '../outline/outline.js';
import { type Colors, colorsFor, paint, type Screen } from './paint.js';

interface SummaryOptions {
  colors: Colors;
  width: number;
  quiet: boolean;
  /** Whether the faults in files were printed before the run. */
  faultsNamed: boolean;
}

/** Wraps between words, with a hanging indent. No line starts with what GitHub would read as a workflow command. */
function wrap(start: string, text: string, width: number): string[] {
  if (!Number.isFinite(width)) return [start + text];
  const [first, ...words] = text.split(' ');
  const lines = [start + first];
  for (const word of words) {
    const longer = `${lines.at(-1)} ${word}`;
    if (stringWidth(longer) <= width || !/^[^:]*[\p{L}\p{N}]/u.test(stripVTControlCharacters(word)))
      lines.splice(-1, 1, longer);
    else lines.push(' '.repeat(stringWidth(start)) + word);
  }
  return lines;
}

function drawTable(rows: Line[][], colors: Colors, width: number): string[] {
  const [head = [], ...body] = rows.map((row) => row.map((cell) => paint(cell, colors)));
  const widths = head.map((title, index) =>
    body.reduce((most, row) => Math.max(most, stringWidth(row[index] ?? '')), stringWidth(title)),
  );
  // A table that wraps cannot be read, so on a narrow screen each row becomes a short list.
  if (widths.reduce((sum, each) => sum + each + 2, 0) > width) {
    return body.flatMap(([first, ...cells]) => [
      `  ${first}`,
      ...cells.flatMap((cell, index) => (cell ? [`    ${colors.dim(`${head[index + 1]}:`)} ${cell}`] : [])),
    ]);
  }
  const padded = (row: string[]): string =>
    row.map((cell, index) => cell + ' '.repeat((widths[index] ?? 0) - stringWidth(cell))).join('  ');
  return [colors.dim(padded(head).trimEnd()), ...body.map(padded)].map((line) => `  ${line}`.trimEnd());
}

function drawCode(text: string, language: string, colors: Colors): string[] {
  if (language === 'sh') return [`  ${colors.dim('$')} ${text}`];
  const colorOf = (line: string): Colors['red'] =>
    line[0] === '+' ? colors.green : line[0] === '-' ? colors.red : colors.dim;
  return plainText(text)
    .split('\n')
    .map((line) => `  ${colorOf(line)(line)}`);
}

function drawBlock(block: Block, colors: Colors, width: number): string[] {
  switch (block.kind) {
    case 'heading':
      return ['', colors.bold(paint(block.line, colors))];
    case 'paragraph':
      return wrap('  ', paint(block.line, colors), width);
    case 'list':
      return block.items.flatMap((item) => wrap(`  ${colors.dim('•')} `, paint(item, colors), width));
    case 'table':
      return ['', ...drawTable([block.head, ...block.rows], colors, width), ''];
    case 'code':
      return drawCode(block.text, block.language, colors);
    case 'series':
      return draw(block.entries.flat(), colors, width);
    case 'fold':
      return ['', colors.bold(block.title), ...draw(block.blocks, colors, width)];
  }
}

function draw(blocks: Block[], colors: Colors, width: number): string[] {
  return blocks.flatMap((block) => drawBlock(block, colors, width));
}

export function renderBlocks(blocks: Block[], screen: Screen, env: NodeJS.ProcessEnv): string {
  const lines = draw(blocks, colorsFor(screen, env), screen.columns || Number.POSITIVE_INFINITY);
  return lines.join('\n').replace(/\n{3,}/g, '\n\n');
}

/** The report in a terminal's order: the verdict comes last, where the eye is. */
export function renderSummary(record: RunRecord, { colors, width, quiet, faultsNamed }: SummaryOptions): string {
  const outline = outlineOf(record);
  const lines = (...blocks: Block[][]): string[] => draw(blocks.flat(), colors, width);
  return [
    ...(quiet
      ? lines(outline.failures)
      : lines(faultsNamed ? [] : outline.problems, outline.failures, outline.details, outline.figures)),
    '',
    colors.bold(paint(outline.title, colors)),
    ...lines(outline.verdict, quiet ? [] : outline.caveats),
    ...(quiet ? [] : wrap('  ', colors.dim(paint(outline.closing, colors)), width)),
  ]
    .join('\n')
    .replace(/\n{3,}/g, '\n\n');
}
