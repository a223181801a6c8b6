import { join } from 'node:path';
import { counted } from '../basics/phrases.js';
import { oneLine, plainText } from '../basics/plain-text.js';
import { formatProblem } from '../basics/problem.js';
import type { Forecast, Reporter, RunEvent } from '../record/run-events.js';
import type { Trial } from '../record/trial.js';
import { ARM_WORDS, dollars, duration, ownerOf, whole } from './format.js';
import { type Line, prose, quoted } from './outline/blocks.js';
import { whyNotPassed } from './outline/failures.js';
import { Dashboard } from './terminal/dashboard.js';
import { columnList } from './terminal/frame.js';
import { type Colors, colorsFor, OUTCOME_TONES, paint, type Screen } from './terminal/paint.js';
import { Progress } from './terminal/progress.js';
import { renderSummary } from './terminal/summary.js';

const MOST_FAULTS = 20;

export interface TerminalOptions {
  stream: Screen;
  env: NodeJS.ProcessEnv;
  quiet?: boolean;
  verbose?: boolean;
  debug?: boolean;
}

/** What a run is about to do and spend, and why. Plain text with no last newline. */
export function renderForecast(forecast: Forecast): string {
  const { cases, trials, followUps, cached, tokens, costUsd, overCap } = forecast;
  if (cases === 0) return 'Nothing to evaluate.';
  const each = trials % cases === 0 ? ` × ${counted(trials / cases, 'trial')}` : `, ${counted(trials, 'trial')}`;
  const price = costUsd === null ? 'at an unknown price' : dollars(costUsd);
  const more = followUps ? `, with about ${counted(followUps, 'more trial')} for cases that fail` : '';
  const spending = forecast.estimate
    ? 'The offline model costs nothing, and gives an estimate, not an evaluation.'
    : `About ${whole(tokens)} tokens, ${price}${more}.`;
  return [
    `${counted(cases, 'case')}${each} on ${columnList(forecast)}${cached > 0 ? `, ${whole(cached)} from the cache` : ''}`,
    spending,
    ...(overCap ? [`Warning: ${oneLine(overCap, 600)}`] : []),
    ...forecast.skills.map(({ name, why }) => `  • ${oneLine(name, 120)}: ${oneLine(why, 300)}`),
  ].join('\n');
}

/** What is known to be wrong before anything is spent. The cases that cannot be staged come first. */
function faultLines({ cases, problems }: Extract<RunEvent, { type: 'planned' }>, colors: Colors): string[] {
  const unstaged = cases.filter(({ fault }) => fault);
  const faults = unstaged.map((facts) => `${ownerOf(facts)} / ${facts.id} cannot run: ${facts.fault?.message}`);
  const named = new Set(unstaged.map(({ file, id }) => `${file} ${id}`));
  const others = problems.filter(({ file, caseId }) => !named.has(`${file} ${caseId}`)).map(formatProblem);
  const lines = [...new Set(faults), ...others];
  const more = lines.length - MOST_FAULTS;
  return [
    ...lines.slice(0, MOST_FAULTS).map((line) => `${colors.yellow('Warning:')} ${oneLine(line, 600)}`),
    ...(more > 0 ? [`… and ${whole(more)} more: skill-evals validate lists them all.`] : []),
  ];
}

function resultLine(trial: Trial, index: number, { cases, forecast }: Progress, variant?: string): Line {
  const facts = cases[index]?.facts;
  if (!facts) return [];
  const traits = [
    facts.mode,
    variant && prose(variant, 80),
    forecast.columns.length > 1 && prose(forecast.columns[facts.column] ?? '', 80),
    trial.arm !== 'head' && ARM_WORDS[trial.arm],
    trial.stage === 'follow-up'
      ? `follow-up ${trial.index + 1}`
      : facts.plannedTrials > 1 && `trial ${trial.index + 1}`,
    forecast.estimate && 'estimate',
    trial.cached ? 'cached' : duration(trial.metrics.durationMs),
  ];
  const name: Line = [quoted(ownerOf(facts)), ' / ', quoted(facts.id), ` (${traits.filter(Boolean).join(', ')})`];
  const why = trial.outcome === 'passed' ? [] : [` ${trial.outcome}: `, ...whyNotPassed(trial)];
  return [{ tone: OUTCOME_TONES[trial.outcome] }, ' ', ...name, ...why];
}

/**
 * A live dashboard in a terminal, else a line per result; then the summary. Call `close` if the run throws, before
 * printing anything else, so that the dashboard gives the screen back.
 */
export function terminalReporter(options: TerminalOptions): Reporter & { close(): void } {
  const { stream, env, quiet = false, verbose = false, debug = false } = options;
  const colors = colorsFor(stream, env);
  const live = stream.isTTY && env.TERM !== 'dumb' && !env.CI && !verbose && !debug;
  const shown = { debug, conversation: verbose, info: !quiet, warning: !quiet };
  let progress: Progress | undefined;
  let dashboard: Dashboard | undefined;

  function print(text: string): void {
    if (dashboard) dashboard.print(text);
    else stream.write(`${text}\n`);
  }

  function close(): void {
    dashboard?.close();
    dashboard = undefined;
  }

  function follow(event: Extract<RunEvent, { case: number }>): void {
    if (!progress) return;
    if (live) {
      progress.apply(event, Date.now());
      // Not before the first trial: until then the command may be asking whether to spend.
      dashboard ??= new Dashboard(stream, progress, colors);
    } else if (event.type === 'trial-finished')
      print(paint(resultLine(event.trial, event.case, progress, event.variant), colors));
  }

  function report(event: RunEvent): void {
    if (event.type === 'message') {
      const label = event.level === 'warning' ? `${colors.yellow('Warning:')} ` : '';
      if (shown[event.level]) print(label + plainText(event.text));
    } else if (event.type === 'planned') {
      if (quiet && event.forecast.overCap) print(`Warning: ${oneLine(event.forecast.overCap, 600)}`);
      if (quiet || event.cases.length === 0) return;
      progress = new Progress(event.cases, event.forecast);
      print([...faultLines(event, colors), renderForecast(event.forecast), ''].join('\n'));
    } else if (event.type === 'finished') {
      close();
      const width = stream.columns || Number.POSITIVE_INFINITY;
      print(renderSummary(event.record, { colors, width, quiet, faultsNamed: progress !== undefined }));
      progress = undefined;
      if (!quiet && event.record.cases.length > 0) print(`  Report: ${plainText(join(event.output, 'report.html'))}`);
    } else follow(event);
  }

  return Object.assign(report, { close });
}
