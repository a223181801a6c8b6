import stringWidth from 'string-width';
import { groupsOf } from '../../basics/group-by.js';
import { oneLine } from '../../basics/plain-text.js';
import type { Forecast } from '../../record/run-events.js';
import type { Outcome } from '../../record/trial.js';
import { tokensOf } from '../../record/usage.js';
import { dollars, duration, ownerOf, percent, whole } from '../format.js';
import { type Colors, mark, OUTCOME_TONES } from './paint.js';
import type { CaseProgress, Progress } from './progress.js';

export interface Canvas {
  columns: number;
  rows: number;
  colors: Colors;
  now: number;
  /** The run's latest message. */
  message?: string;
}

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
/** The order in which cases get a row when the screen is short. */
const STATES = ['running', 'failed', 'errored', 'passed', 'ungraded', 'waiting'] as const;
type State = (typeof STATES)[number];
/** The status mark, the rate, the clock and the gaps between columns. */
const FIXED_WIDTH = 2 + 2 + 5 + 8;

function stateOf({ trials }: CaseProgress): State {
  if (trials.some((trial) => !trial.outcome)) return 'running';
  return STATES.find((state) => trials.some((trial) => trial.arm === 'head' && trial.outcome === state)) ?? 'waiting';
}

/** Exactly `width` cells. A name loses its start, since its end tells it from its neighbours. */
function toWidth(text: string, width: number, keep: 'start' | 'end' = 'start'): string {
  const characters = [...text];
  let shown = text;
  for (let count = Math.min(characters.length, width) - 1; stringWidth(shown) > width; count--) {
    if (count <= 0) shown = '';
    else shown = keep === 'start' ? `${characters.slice(0, count).join('')}…` : `…${characters.slice(-count).join('')}`;
  }
  return shown + ' '.repeat(Math.max(0, width - stringWidth(shown)));
}

function nameOf({ facts }: CaseProgress, progress: Progress): string {
  const { columns } = progress.forecast;
  const column = columns.length > 1 ? ` [${facts.column + 1}]` : '';
  return oneLine(`${ownerOf(facts)} / ${facts.id} (${facts.mode})${column}`, 200);
}

function trialMark(outcome: Outcome | undefined, colors: Colors): string {
  return outcome ? mark(OUTCOME_TONES[outcome], colors) : colors.cyan('•');
}

/** A mark for each trial, grouped by arm, as `✗✗✗ base ✓✓✓`. Each item is one cell wide. */
function trialMarks({ facts, trials }: CaseProgress, { colors }: Canvas): string[] {
  return (['head', 'base', 'without'] as const).flatMap((arm) => {
    const own = trials.filter((trial) => trial.arm === arm);
    const marks = own.map(({ outcome }) => trialMark(outcome, colors));
    if (arm !== 'head') return own.length > 0 ? [...[...` ${arm} `].map(colors.dim), ...marks] : [];
    return marks.concat(Array(Math.max(0, facts.plannedTrials - own.length)).fill(colors.dim('·')));
  });
}

/** The same as counts, as `✗9 base ✓8`, for a row with too little room. */
function trialCounts({ trials }: CaseProgress, { colors }: Canvas): string[] {
  return groupsOf(trials, (trial) => trial.arm).flatMap((own) => {
    const counts = groupsOf(own, (trial) => trial.outcome ?? '').flatMap((same) => [
      trialMark(same[0].outcome, colors),
      ...`${same.length} `,
    ]);
    return own[0].arm === 'head' ? counts : [...[...`${own[0].arm} `].map(colors.dim), ...counts];
  });
}

function rateOf({ trials }: CaseProgress): string {
  const planned = trials.filter((trial) => trial.arm === 'head' && trial.stage === 'planned');
  const passed = planned.filter((trial) => trial.outcome === 'passed').length;
  const graded = passed + planned.filter((trial) => trial.outcome === 'failed').length;
  return graded > 0 ? percent(passed / graded) : '';
}

function caseRow(row: CaseProgress, name: string, marksWidth: number, canvas: Canvas): string {
  const { colors, now } = canvas;
  const state = stateOf(row);
  const spinner = colors.cyan(SPINNER[Math.floor(now / 100) % SPINNER.length]);
  const status = state === 'running' ? spinner : state === 'waiting' ? ' ' : mark(OUTCOME_TONES[state], colors);
  const each = trialMarks(row, canvas);
  const marks = each.length > marksWidth ? trialCounts(row, canvas).slice(0, -1) : each;
  const shown = marks.length > marksWidth ? [...marks.slice(0, marksWidth - 1), '…'] : marks;
  const end = state === 'running' ? now : (row.endedAt ?? now);
  const start = `${status} ${state === 'waiting' ? colors.dim(name) : name}  ${shown.join('')}`;
  if (row.startedAt === undefined) return start;
  const clock = colors.dim(duration(end - row.startedAt).padStart(8));
  return `${start}${' '.repeat(marksWidth - shown.length)}${rateOf(row).padStart(5)}${clock}`;
}

/** Running cases first, then failures, then the latest results; shown in the plan's order so that rows stay put. */
function visibleRows(cases: CaseProgress[], room: number): CaseProgress[] {
  if (cases.length <= room) return cases;
  return cases
    .map((row, index) => ({ row, index, rank: STATES.indexOf(stateOf(row)) }))
    .sort((a, b) => a.rank - b.rank || (a.rank === 0 ? 0 : (b.row.endedAt ?? 0) - (a.row.endedAt ?? 0)))
    .slice(0, room)
    .sort((a, b) => a.index - b.index)
    .map(({ row }) => row);
}

/** The agents and models, numbered where there are several. */
export function columnList({ columns }: Forecast): string {
  return columns.map((name, index) => `${columns.length > 1 ? `[${index + 1}] ` : ''}${oneLine(name, 120)}`).join(', ');
}

function footer(progress: Progress, { now }: Canvas): string[] {
  const tally = progress.tally();
  const outcomes = (['passed', 'failed', 'errored', 'ungraded'] as const)
    .filter((outcome) => outcome === 'passed' || tally[outcome] > 0)
    .map((outcome) => `${whole(tally[outcome])} ${outcome}`);
  const { spent, forecast } = progress;
  const cost = spent.costUsd === null ? `${whole(tokensOf(spent))} tokens, cost unknown` : dollars(spent.costUsd);
  const left = progress.timeLeft(tally.total - tally.done, now);
  const times = [duration(progress.elapsed(now)), ...(left ? [`about ${duration(Math.max(left, 1000))} left`] : [])];
  return [
    [`${whole(tally.done)}/${whole(tally.total)} trials`, ...outcomes].join(' · '),
    [forecast.estimate ? 'offline estimate' : cost, ...times].join(' · '),
  ];
}

/** The dashboard's lines: fewer than the screen has rows, and each narrower than the screen. */
export function frameOf(progress: Progress, canvas: Canvas): string[] {
  const width = canvas.columns - 1;
  const marksWidth = Math.min(34, Math.floor(width * 0.3));
  const nameRoom = width - FIXED_WIDTH - marksWidth;
  const rows = visibleRows(progress.cases, nameRoom < 4 ? 0 : Math.max(0, canvas.rows - 6));
  const names = rows.map((row) => nameOf(row, progress));
  const nameWidth = Math.min(nameRoom, Math.max(0, ...names.map((name) => stringWidth(name))));
  const hidden = progress.cases.length - rows.length;
  const line = (text: string): string => toWidth(text, width).trimEnd();
  const [tally = '', spending = ''] = footer(progress, canvas).map(line);
  const { bold, dim, yellow } = canvas.colors;
  return [
    dim(line(`skill-evals · ${columnList(progress.forecast)}`)),
    ...rows.map((row, index) => caseRow(row, toWidth(names[index] ?? '', nameWidth, 'end'), marksWidth, canvas)),
    hidden > 0 ? dim(line(`  … and ${whole(hidden)} more`)) : '',
    bold(tally),
    dim(spending),
    ...(canvas.message ? [yellow(line(oneLine(canvas.message, 300).trim()))] : []),
  ].slice(-Math.max(1, canvas.rows - 1));
}
