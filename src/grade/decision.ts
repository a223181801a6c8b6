import type { CheckResult } from '../record/trial.js';

/** What became of one check. */
export type Decision = Omit<CheckResult, 'kind' | 'text'>;

/** `score` is from 0 to 1, for a weighted mean. Without it a pass is 1 and a failure 0. */
export type Scored = Decision & { score?: number };

/** A sentence for the judge: something that must hold, must not have happened, or is scored from 1 to 5. */
export interface Criterion {
  form: 'required' | 'forbidden' | 'score';
  text: string;
  /** For a metric: whether a value meets its bar. */
  passes?(value: boolean | number): boolean;
}

/** One vote on one criterion. Unless it is a score, `value` says whether the trial passes. */
export interface JudgeAnswer {
  value: boolean | number;
  reason: string;
  evidence: string;
  /** The judge says that only an image that it was not shown could decide this. */
  needsImage?: boolean;
}

/** The votes on one criterion. Where the judge failed there are fewer than `asked`, and `fault` says why. */
export interface Votes {
  asked: number;
  answers: JudgeAnswer[];
  fault?: string;
}

/** A check that waits for the judge, so that one request can serve all of a trial's checks. */
export interface PendingCheck {
  criteria: Criterion[];
  settle(votesOn: (criterion: Criterion) => Votes): Scored;
}

/** The `failure` of a check that the judge left undecided. */
export const JUDGE_ERROR = 'judge_error';

const EXCERPT_LENGTH = 160;

/** A value as a reason shows it: on one line, and short. */
export function quote(value: unknown): string {
  const json = JSON.stringify(value) ?? 'nothing';
  // A text is shown with its own quotation marks, as it was written.
  const text = typeof value === 'string' ? json.replace(/\\(["\\])/g, '$1') : json;
  return text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

export function decided(passed: boolean, reason?: string): Decision {
  return { outcome: passed ? 'passed' : 'failed', ...(reason ? { reason } : {}) };
}

/** Marks a check whose limit on time was missed, since the fault may lie with the model's service. */
export function lateness(limitMs: number, tookMs = limitMs): Pick<Decision, 'late'> {
  return { late: { limitMs, byMs: Math.round(tookMs - limitMs) } };
}

/** A pass needs more than half of the votes that were asked for. It is errored if the missing votes could tip it. */
export function majorityOf(votes: Votes, passes = (value: JudgeAnswer['value']): boolean => value === true): Decision {
  const inFavour = votes.answers.filter((given) => passes(given.value));
  const against = votes.answers.filter((given) => !passes(given.value));
  const passed = inFavour.length > votes.asked / 2;
  const cited = passed ? inFavour[0] : against.length >= votes.asked / 2 ? against[0] : undefined;
  if (!cited) return { outcome: 'errored', reason: votes.fault, failure: JUDGE_ERROR };
  return {
    ...decided(passed, cited.reason),
    ...(cited.evidence ? { evidence: cited.evidence } : {}),
    votes: { passed: inFavour.length, failed: against.length },
  };
}
