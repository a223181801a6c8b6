import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ConversationResult } from '../conversation/conversation-log.js';
import { outcomeOfChecks } from '../record/trial.js';

export interface BotRun extends ConversationResult {
  durationMs: number;
}

interface RunLabels {
  bot: string;
  /** The manifest entry's `name`, or else `bot`. */
  name: string;
  scenario: string;
  /** From 0. */
  attempt: number;
  /** By kind, relative to the run's folder. */
  artifacts: Record<string, string>;
  eventsSeen: string[];
}

/** A line of `results.jsonl`, with the keys that Pipecat's own suite runner writes. Its indexes start at 0. */
function resultLine(run: BotRun, { bot, name, scenario, attempt, artifacts, eventsSeen }: RunLabels): object {
  const { checks, conversation, error } = run;
  const outcome = outcomeOfChecks(checks);
  const counted = checks.filter((check) => !check.informational);
  const failures = counted
    .filter((check) => check.outcome === 'failed' || check.outcome === 'errored')
    .map((check) => ({
      turn_index: check.turn === undefined ? null : check.turn - 1,
      expectation_index:
        check.turn === undefined ? null : counted.filter(({ turn }) => turn === check.turn).indexOf(check),
      event_name: check.kind,
      kind: check.failure,
      reason: check.reason,
    }));
  const undecided = outcome === 'errored' ? checks.find((check) => check.outcome === 'errored')?.reason : undefined;
  return {
    bot,
    name,
    scenario,
    attempt: attempt + 1,
    passed: outcome === 'passed',
    skipped: outcome === 'ungraded',
    error: error?.message ?? undecided ?? null,
    duration_ms: run.durationMs,
    failures,
    turns: conversation.turns.map(({ status, durationMs }, index) => ({
      turn_index: index,
      status: status.replace('-', '_'),
      duration_ms: durationMs,
    })),
    artifacts,
    ...(outcome !== 'passed' && { events_seen: eventsSeen }),
  };
}

export function appendResult(output: string, run: BotRun, about: RunLabels, redact: (text: string) => string): void {
  appendFileSync(join(output, 'results.jsonl'), `${redact(JSON.stringify(resultLine(run, about)))}\n`);
}
