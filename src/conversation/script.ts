import { type Decision, JUDGE_ERROR } from '../grade/decision.js';
import type { CheckResult } from '../record/trial.js';
import type { Expectation, ExpectedMarker, Script, ScriptedTurn } from '../suites/conversation.js';
import { describeCall } from './calls.js';
import type { ConversationLog, ConversationResult } from './conversation-log.js';

export const MET: Decision = { outcome: 'passed' };
export const NOT_CHECKED: Decision = { outcome: 'ungraded', reason: 'Not checked: the turn had ended.' };

export function unmet(failure: string, reason: string): Decision {
  return { outcome: 'failed', failure, reason };
}

const JUDGE_FAILURES = { passed: undefined, failed: 'judge_no', errored: JUDGE_ERROR, ungraded: 'no_judge' };

export function judgedDecision(result: CheckResult | undefined): Decision {
  const { outcome = 'errored', reason, evidence, votes } = result ?? {};
  return { outcome, reason, evidence, votes, failure: JUDGE_FAILURES[outcome] };
}

/** Line breaks and doubled spaces depend on how a reply was streamed, so they do not count. */
export function holdsText(text: string, wanted: string): boolean {
  return text.replace(/\s+/g, ' ').includes(wanted.replace(/\s+/g, ' '));
}

function describeMarker({ kind, first, count, textAfter }: ExpectedMarker): (string | false | undefined)[] {
  return [
    kind && `the marker is ${kind}`,
    first !== undefined && `${first ? 'a' : 'no'} marker comes first`,
    count !== undefined && `the number of markers is ${count}`,
    textAfter !== undefined && `${textAfter ? 'words' : 'no words'} follow the marker`,
  ];
}

function describe(expectation: Expectation): string {
  const { event, contains, excludes, marker, criterion, calls, path, absent, withinMs } = expectation;
  const subject = /response$/.test(event) ? 'reply' : event;
  const verb = event === 'function_call' ? 'calls' : 'ends the call of';
  const parts = [
    calls && `${verb} ${calls.map(describeCall).join(absent ? ' or ' : ' and ')}`,
    path && `${path} exists`,
    contains !== undefined && `the ${subject} contains ${JSON.stringify(contains)}`,
    excludes !== undefined && `the ${subject} does not contain ${JSON.stringify(excludes)}`,
    ...describeMarker(marker ?? {}),
    criterion,
  ].filter(Boolean);
  const what = parts.join('; ') || (subject === 'reply' ? 'a reply comes' : `${event} comes`);
  return `${absent ? 'Must not happen: ' : ''}${what}${withinMs ? ` within ${withinMs} ms` : ''}`;
}

/** Notes how an expectation of the current turn came out. */
export function noteDecision(log: ConversationLog, expectation: Expectation, decision: Decision): void {
  log.note({ kind: expectation.event, text: describe(expectation), ...decision, turn: log.exchanges.length });
}

export function messageOfTurn(turn: ScriptedTurn): string | undefined {
  return turn.user || (turn.dtmf && `(presses ${turn.dtmf})`);
}

export function endsScript({ stopOnFailure }: Script, status: CheckResult['outcome']): boolean {
  return stopOnFailure && (status === 'failed' || status === 'errored');
}

/** `play` begins the turn in the log, and notes each of its expectations. */
export async function followScript(
  script: Script,
  log: ConversationLog,
  play: (turn: ScriptedTurn) => Promise<void>,
  signal: AbortSignal,
): Promise<ConversationResult> {
  const unsent = (): (string | undefined)[] => script.turns.slice(log.exchanges.length).map(messageOfTurn);
  try {
    for (const [index, turn] of script.turns.entries()) {
      await play(turn).finally(() => {
        if (log.exchanges.length === index) log.begin(messageOfTurn(turn), false);
      });
      log.end();
      const status = log.statusOf(index + 1);
      if (endsScript(script, status)) {
        return log.close(`Turn ${index + 1} of ${script.turns.length} ${status}.`, unsent());
      }
    }
    return log.close('Every turn ran.');
  } catch (error) {
    return log.breakOff(error, signal, unsent());
  }
}
