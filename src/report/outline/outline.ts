import { counted } from '../../basics/phrases.js';
import type { Column, RunRecord, Verdict } from '../../record/run-record.js';
import { wasStopped } from '../../record/trial.js';
import { tokensOf } from '../../record/usage.js';

import { dollars, duration, outOf, whole } from '../format.js';
import { type Block, type Line, list, paragraph, prose, quoted, some, type Tone } from './blocks.js';
import { failuresOf, passesOf, suggestionsOf, ungradedOf } from './cases.js';
import { caveatsOf, problemsOf, selectionOf, warningsOf } from './caveats.js';

import { figuresOf, routingDetailsOf } from './figures.js';
import { judgeDisagreement } from './statistics.js';

/** All that a report says, in the parts that its renderers order and leave out. */
export interface Outline {
  title: Line;
  /** The reason, and what limits it. No report leaves this out. */
  verdict: Block[];
  caveats: Block[];
  figures: Block[];
  failures: Block[];
  details: Block[];
  problems: Block[];
  passes: Block[];
  selection: Block[];
  /** Cost, time and model. */
  closing: Line;
}

const TITLES: Record<Verdict, [Tone, string]> = {
  pass: ['good', 'Skill evals passed'],
  fail: ['bad', 'Skill evals failed'],
  inconclusive: ['doubt', 'Skill evals were inconclusive'],
  skipped: ['neutral', 'No skill evals to run'],
};

function titleOf(record: RunRecord): Line {
  const [tone, title] = TITLES[record.verdict];
  if (record.stopped?.cause === 'no-key') return [{ tone: 'doubt' }, ' Not evaluated'];
  // An estimate is never shown in the colour of a pass.
  if (record.estimate) return [{ tone: tone === 'good' ? 'neutral' : tone }, ` ${title} (offline estimate)`];
  return [{ tone }, ` ${title}${record.reviewed ? ' (reviewed)' : ''}`];
}

function columnLine({ agent, agentVersion, model, effort, judge }: Column, estimate: boolean): Line {
  return [
    prose([agent, agentVersion].filter(Boolean).join(' '), 80),
    ...(model ? [' with ', quoted(model)] : []),
    effort && !estimate ? ` at ${prose(effort, 20)} effort` : '',
    ...(judge ? [', judged by ', quoted(judge)] : []),
  ];
}

function closingOf(record: RunRecord): Line {
  const trials = record.cases.flatMap((result) => result.trials).filter((trial) => !wasStopped(trial));
  const cached = trials.filter((trial) => trial.cached).length;
  if (trials.length === 0) return [`No trial ran · ${duration(record.durationMs)}`];
  const spent = `${dollars(record.usage.costUsd)} · ${whole(tokensOf(record.usage))} tokens`;
  const parts: Line[] = [
    [cached > 0 ? `${outOf(cached, trials.length)} trials from the cache` : counted(trials.length, 'trial')],
    [record.estimate ? 'offline estimate, no cost' : spent],
    [duration(record.durationMs)],
    some(record.columns.map((column) => columnLine(column, record.estimate))),
    record.base ? ['base ', quoted(record.base.slice(0, 7))] : [],
  ];
  return parts.filter((part) => part.length > 0).flatMap((part, index) => (index === 0 ? part : [' · ', ...part]));
}

/** The verdict as bare lines, for a format that has no layout. */
export function verdictLines(record: RunRecord): Line[] {
  return [titleOf(record), [prose(record.reason)], ...warningsOf(record)];
}

export function outlineOf(record: RunRecord): Outline {
  return {
    title: titleOf(record),
    verdict: [paragraph(prose(record.reason)), ...list(warningsOf(record))],
    caveats: caveatsOf(record),
    figures: figuresOf(record),
    failures: [...suggestionsOf(record), ...failuresOf(record), ...ungradedOf(record)],
    details: [...judgeDisagreement(record), ...routingDetailsOf(record)],
    problems: problemsOf(record),
    passes: passesOf(record),
    selection: selectionOf(record),
    closing: closingOf(record),
  };
}
