import type { CheckResult } from '../record/trial.js';

/** What became of one check. */
export type Decision = Omit<CheckResult, 'kind' | 'text'>;

/** A sentence for the judge: something that must hold, must not have happened, or is scored from 1 to 5. */
export interface Claim {
  form: 'required' | 'forbidden' | 'score';
  text: string;
}

/** One vote on one claim. Unless it is a score, `value` says whether the trial passes. */
export interface JudgeAnswer {
  value: boolean | number;
  reason: string;
  evidence: string;
  /** The judge says that only an image that it was not shown could decide this. */
  needsImage?: boolean;
}

/** The votes on one claim. There are fewer than were `asked` for where the judge failed, for the reason in `fault`. */
export interface Ballot {
  asked: number;
  findings: JudgeAnswer[];
  fault?: string;
}

/** A check that waits for the judge, so that one request can serve all of a trial's checks. */
export interface Referral {
  claims: Claim[];
  settle(ballotOf: (claim: Claim) => Ballot): Decision;
}

/** The `failure` of a check that the judge left undecided. */
export const JUDGE_ERROR = 'judge_error';

const EXCERPT_LENGTH = 160;

/** A value as a reason shows it: on one line, and short. */
export function quote(value: unknown): string {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

export function decided(passed: boolean, reason?: string): Decision {
  return { outcome: passed ? 'passed' : 'failed', ...(reason ? { reason } : {}) };
}

/** A pass needs more than half of the votes that were asked for. It is errored if the missing votes could tip it. */
export function tally(ballot: Ballot, passes = (value: JudgeAnswer['value']): boolean => value === true): Decision {
  const inFavour = ballot.findings.filter((finding) => passes(finding.value));
  const against = ballot.findings.filter((finding) => !passes(finding.value));
  const passed = inFavour.length > ballot.asked / 2;
  const speaker = passed ? inFavour[0] : against.length >= ballot.asked / 2 ? against[0] : undefined;
  if (!speaker) return { outcome: 'errored', reason: ballot.fault, failure: JUDGE_ERROR };
  return {
    ...decided(passed, speaker.reason),
    ...(speaker.evidence ? { evidence: speaker.evidence } : {}),
    votes: { passed: inFavour.length, failed: against.length },
  };
}
