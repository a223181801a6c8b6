import type { Step, Transcript } from '../agents/transcript.js';
import { callsOf } from '../agents/transcript.js';
import { clip } from '../basics/plain-text.js';
import type { Grades } from '../grade/evidence.js';
import { type CheckResult, type ErrorKind, outcomeOfChecks, type Trial, TrialError } from '../record/trial.js';
import { addUsage, NO_USAGE, type Usage } from '../record/usage.js';
import type { Check } from '../suites/check.js';
import { describeMade } from './calls.js';

/** What a conversation showed. */
export interface ConversationResult {
  transcript: Transcript;
  checks: CheckResult[];
  conversation: NonNullable<Trial['conversation']>;
  /** The judge's and the simulated user's. */
  judgeUsage: Usage;
  /** What cut it short. An errored check says the same, with its turn. */
  error?: TrialError;
}

/** Grades checks on a transcript, and on the workspace as it is now. */
export type Grade = (checks: Check[], transcript: Transcript) => Promise<Grades>;

/** An error that has a kind of failure of its own, such as `connect_failed`. */
export class ConversationError extends TrialError {
  readonly failure: string;

  constructor(kind: ErrorKind, failure: string, message: string) {
    super(kind, message);
    this.failure = failure;
  }
}

/** One turn: what the user said, if anything, and all that followed. */
export interface LoggedTurn {
  user?: string;
  steps: Step[];
  startedAt: number;
  endedAt?: number;
}

/** Replies are shortened in the record, which holds every turn of every trial. The transcript has the whole text. */
const LONGEST_TEXT = 2000;

/** The user also hears a question that is asked with a tool. */
function wordsOf(step: Step): string | undefined {
  if (step.kind === 'assistant') return step.text;
  return step.kind === 'tool' && step.name === 'ask' && !step.failed ? String(step.input.question) : undefined;
}

export function replyOf(steps: Step[]): string {
  // Codex says a question again after the call that asks it.
  const isEcho = (step: Step, before?: Step): boolean => before?.kind === 'tool' && wordsOf(before) === wordsOf(step);
  return steps.flatMap((step, index) => (isEcho(step, steps[index - 1]) ? [] : (wordsOf(step) ?? []))).join('\n');
}

/** What was said before the user's last message is no answer to it. */
function transcriptOf(steps: Step[]): Transcript {
  const last = steps.findLast((step) => step.kind === 'user' || wordsOf(step) !== undefined);
  return { steps, answer: (last && wordsOf(last)) ?? '' };
}

/** What the log needs to grade checks and to report progress. */
export interface ConversationGrading {
  grade: Grade;
  verbose(text: string): void;
  /** Removes secrets from what the simulated user hears, and from a reply before it is shortened. */
  redact(text: string): string;
}

/** The record of one conversation, written as it happens. */
export class ConversationLog {
  readonly exchanges: LoggedTurn[] = [];
  /** Every step, in order. */
  readonly steps: Step[] = [];
  readonly #checks: CheckResult[] = [];
  #usage = NO_USAGE;

  constructor(readonly grading: ConversationGrading) {}

  /** `sent` is false for a turn that went wrong before its message could be. */
  begin(user?: string, sent = true): void {
    this.end();
    // A greeting may come with the handshake, before the turn that listens for it.
    const steps = user === undefined && this.exchanges.length === 0 ? [...this.steps] : [];
    this.exchanges.push({ user, steps, startedAt: performance.now() });
    if (user === undefined || !sent) return;
    this.steps.push({ kind: 'user', text: user });
    this.grading.verbose(`user: ${user}`);
  }

  end(): void {
    const last = this.exchanges.at(-1);
    if (last) last.endedAt ??= performance.now();
  }

  addStep(step: Step): void {
    if (step.kind === 'user') return;
    this.steps.push(step);
    this.exchanges.at(-1)?.steps.push(step);
    this.grading.verbose(step.kind === 'tool' ? `call: ${describeMade([step])}` : `reply: ${step.text}`);
  }

  note(check: CheckResult): void {
    this.#checks.push(check);
    const outcome = check.failure ? `${check.outcome} (${check.failure})` : check.outcome;
    const turn = check.turn ? `turn ${check.turn} ` : '';
    this.grading.verbose(`${turn}${outcome}: ${check.text}${check.reason ? ` - ${check.reason}` : ''}`);
  }

  spend(usage: Usage): void {
    this.#usage = addUsage(this.#usage, usage);
  }

  /** One result for each check, in order. */
  async grade(checks: Check[], steps = this.steps): Promise<CheckResult[]> {
    if (checks.length === 0) return [];
    const grades = await this.grading.grade(checks, transcriptOf([...steps]));
    this.spend(grades.usage);
    return grades.checks;
  }

  /** A turn of which nothing was expected has passed. One that a metric's judge marked down has not. */
  statusOf(turn: number): CheckResult['outcome'] {
    const checks = this.#checks.filter((check) => check.turn === turn);
    return checks.length === 0 ? 'passed' : outcomeOfChecks(checks.map((each) => ({ ...each, informational: false })));
  }

  /** `unsent` are the messages of the turns that did not run. */
  close(ending: string, unsent: (string | undefined)[] = []): ConversationResult {
    this.end();
    this.grading.verbose(ending);
    const turns = this.exchanges.map(({ user, steps, startedAt, endedAt = startedAt }, index) => ({
      status: this.statusOf(index + 1),
      durationMs: Math.round(endedAt - startedAt),
      user: user && clip(user, LONGEST_TEXT),
      reply: clip(this.grading.redact(replyOf(steps)), LONGEST_TEXT),
      calls: callsOf(steps).map((call) => describeMade([call])),
    }));
    const notRun = unsent.map((user) => ({
      status: 'not-run' as const,
      durationMs: 0,
      user: user && clip(user, LONGEST_TEXT),
    }));
    return {
      transcript: transcriptOf([...this.steps]),
      checks: [...this.#checks],
      conversation: { ending, turns: [...turns, ...notRun] },
      judgeUsage: this.#usage,
    };
  }

  /** Ends the log on an error that affects only this trial. Any other error, or one after an abort, is rethrown. */
  breakOff(error: unknown, signal: AbortSignal, unsent?: (string | undefined)[]): ConversationResult {
    signal.throwIfAborted();
    if (!(error instanceof TrialError)) throw error;
    this.note({
      kind: 'conversation',
      text: 'The conversation runs to its end',
      outcome: 'errored',
      reason: error.message,
      failure: error instanceof ConversationError ? error.failure : 'harness_error',
      turn: this.exchanges.length || undefined,
    });
    return { ...this.close(error.message, unsent), error };
  }
}
