import { counted } from '../../basics/phrases.js';
import { clip } from '../../basics/plain-text.js';
import type { CaseResult } from '../../record/case-result.js';
import type { RunRecord } from '../../record/run-record.js';
import { type Trial, wasStopped } from '../../record/trial.js';
import { tokensOf } from '../../record/usage.js';
import { routingOf } from '../../verdict/routing-scores.js';
import {
  ARM_WORDS,
  cellName,
  columnName,
  dollars,
  duration,
  modeWords,
  ownerOf,
  STANDING_WORDS,
  standingWord,
  whole,
} from '../format.js';
import { textOf } from '../outline/blocks.js';
import { isFailing, toneOf } from '../outline/cases.js';
import { evidenceSentence, expectedRouting, observedRouting } from '../outline/failures.js';
import { reproduceCommand } from '../reproduce.js';
import type { Details, Row, Run, ShownTrial } from './page/data.js';
import { TrialFolderReader } from './trial-folder.js';

const STANDINGS = Object.keys(STANDING_WORDS);
const MOST_CHARACTERS = 6000;

/** JSON that cannot end the script element that holds it. */
function scriptSafeJson(value: unknown): string {
  return JSON.stringify(value).replaceAll('<', '\\u003c');
}

function clipped<T>(value: T): T {
  return JSON.parse(
    JSON.stringify(value, (_, part) => (typeof part === 'string' ? clip(part, MOST_CHARACTERS) : part)),
  );
}

function rowOf(result: CaseResult, index: number, record: RunRecord): Row {
  const traits = [result.severity, result.purpose, record.estimate && 'offline estimate'];
  const column = record.columns.length > 1 && columnName(record.columns[result.column]);
  return {
    index,
    owner: clip(ownerOf(result), 200),
    id: clip(result.id, 200),
    name: result.name && clip(result.name, 200),
    prompt: clip(result.prompt, 200),
    mode: result.mode,
    traits: [modeWords(result), ...traits, column].filter(Boolean).join(', '),
    standing: standingWord(result, record),
    tone: toneOf(result),
    failed: result.outcome === 'failed' || isFailing(result),
    cells:
      result.mode === 'routing'
        ? routingOf([result]).confusion.map((cell) => cellName(cell, result.column, record))
        : undefined,
    trials: result.trials.map((trial) => {
      const { arm, stage, outcome } = trial;
      return { arm, stage, outcome, stopped: wasStopped(trial) || undefined };
    }),
  };
}

function metricsOf({ metrics, cached, shared, skillLoaded }: Trial): string {
  const calls = Object.entries(metrics.toolCalls).map(([name, count]) => `${name} × ${count}`);
  return [
    duration(metrics.durationMs),
    counted(metrics.steps, 'step'),
    `${whole(tokensOf(metrics.usage))} tokens`,
    dollars(metrics.usage.costUsd),
    calls.join(', '),
    cached && (shared ? 'from an earlier run, whose report has the transcript' : 'from the cache'),
    skillLoaded !== undefined && (skillLoaded ? 'skill loaded' : 'skill never loaded'),
  ]
    .filter(Boolean)
    .join(' · ');
}

function trialOf(trial: Trial, reader: TrialFolderReader): ShownTrial {
  const { outcome, checks, error, routing, conversation, answer, folder, review } = trial;
  const facts = clipped({
    title: `${ARM_WORDS[trial.arm]}, ${trial.stage === 'planned' ? 'trial' : 'follow-up'} ${trial.index + 1}`,
    metrics: metricsOf(trial),
    routing: routing && textOf(observedRouting(routing)),
    stderr: trial.metrics.stderrTail,
    ...{ outcome, checks, error, conversation, answer, folder, review },
  });
  return { ...facts, ...reader.read(trial) };
}

/**
 * The page's data, a piece at a time: the grid's rows as one document, then each case's details on a line of its own,
 * which the page parses only when that case is opened. The cases that need a reader come first.
 */
export function* dataHtml(record: RunRecord, runFolder: string): Generator<string> {
  const rank = (result: CaseResult): number => (result.blocks ? -1 : STANDINGS.indexOf(result.standing));
  const cases = [...record.cases.entries()].sort(([, a], [, b]) => rank(a) - rank(b));
  const rows = cases.map(([index, result]) => rowOf(result, index, record));
  yield `<script type="application/json" id="run">${scriptSafeJson({ id: record.id, arms: ARM_WORDS, rows } satisfies Run)}</script>\n`;

  const reader = new TrialFolderReader(runFolder);
  yield '<script type="application/jsonl" id="details">';
  for (const [, result] of cases) {
    const facts = clipped({
      prompt: result.prompt,
      place: result.line === undefined ? result.file : `${result.file}:${result.line}`,
      expected: result.mode === 'routing' ? textOf(expectedRouting(result)) : undefined,
      grounds: evidenceSentence(result),
      command: reproduceCommand(result, record),
    });
    yield `${scriptSafeJson({ ...facts, trials: result.trials.map((trial) => trialOf(trial, reader)) } satisfies Details)}\n`;
  }
  yield '</script>\n';
}
