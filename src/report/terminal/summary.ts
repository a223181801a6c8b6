import stringWidth from 'string-width';
import type { RunRecord } from '../../record/run-record.js';
import type { Block, Line } from '../outline/blocks.js';
import { outlineOf } from '../outline/outline.js';
import { type Colors, paint } from './paint.js';

interface SummaryOptions {
  colors: Colors;
  width: number;
  quiet: boolean;
  /** Whether the faults in files were printed before the run. */
  faultsNamed: boolean;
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
  return text.split('\n').map((line) => `  ${line.startsWith('+') ? colors.green(line) : colors.red(line)}`);
}

function drawBlock(block: Block, colors: Colors, width: number): string[] {
  switch (block.kind) {
    case 'heading':
      return ['', colors.bold(paint(block.line, colors))];
    case 'paragraph':
      return [`  ${paint(block.line, colors)}`];
    case 'list':
      return block.items.map((item) => `  ${colors.dim('•')} ${paint(item, colors)}`);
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
    ...(quiet ? [] : [`  ${colors.dim(paint(outline.closing, colors))}`]),
  ]
    .join('\n')
    .replace(/\n{3,}/g, '\n\n');
}
