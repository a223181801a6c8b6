import picocolors from 'picocolors';
import { plainText } from '../../basics/plain-text.js';
import type { Outcome } from '../../record/trial.js';
import { editText, type Line, type Span, type Tone } from '../outline/blocks.js';

export type Colors = ReturnType<typeof picocolors.createColors>;

/** What a reporter writes to. A terminal also has a size. */
export interface Screen {
  write(text: string): unknown;
  isTTY?: boolean;
  columns?: number;
  rows?: number;
}

export const OUTCOME_TONES: Record<Outcome, Tone> = {
  passed: 'good',
  failed: 'bad',
  errored: 'doubt',
  ungraded: 'neutral',
};

const MARKS = {
  good: ['✓', 'green'],
  bad: ['✗', 'red'],
  doubt: ['!', 'yellow'],
  neutral: ['○', 'dim'],
} as const;

export function colorsFor(screen: Screen, env: NodeJS.ProcessEnv): Colors {
  const wanted = env.FORCE_COLOR ? !['0', 'false'].includes(env.FORCE_COLOR) : screen.isTTY && env.TERM !== 'dumb';
  return picocolors.createColors(!env.NO_COLOR && Boolean(wanted));
}

export function mark(tone: Tone, colors: Colors): string {
  const [symbol, color] = MARKS[tone];
  return colors[color](symbol);
}

function paintSpan(span: Span, colors: Colors): string {
  if (typeof span === 'string') return plainText(span);
  if ('tone' in span) return mark(span.tone, colors);
  if ('added' in span || 'removed' in span) return colors['added' in span ? 'green' : 'red'](editText(span));
  return 'quoted' in span ? colors.cyan(span.quoted) : colors.bold(span.strong);
}

export function paint(line: Line, colors: Colors): string {
  return line.map((span) => paintSpan(span, colors)).join('');
}
