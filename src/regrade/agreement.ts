import { groupsOf } from '../basics/group-by.js';
import type { Mark } from '../record/mark.js';
import type { RunRecord } from '../record/run-record.js';
import type { CheckResult } from '../record/trial.js';
import { markedOutcome } from '../review/apply.js';
import { type Rate, rateOf } from '../verdict/rates.js';
import { isGraded } from '../verdict/tally.js';

/** The judge against the person who made the marks. */
export interface Agreement {
  /** Of the checks that the person passed, those that the judge passes. Null where there are none. */
  passes: Rate | null;
  /** The same for those that the person failed. */
  failures: Rate | null;
  /** The checks on which they differ, most often first. These need rewording. */
  differences: {
    suite: string;
    id: string;
    check: string;
    /** How often the judge passed what the person failed, and the reverse. */
    tooLenient: number;
    tooStrict: number;
    /** The judge's, in one of those trials. */
    reason?: string;
  }[];
}

/** The one of `others` that is worded as `check` of `own` is. Redaction can word several alike, which pair in order. */
export function namesakeIn(others: CheckResult[], check: CheckResult, own: CheckResult[]): CheckResult | undefined {
  const alike = (checks: CheckResult[]): CheckResult[] => checks.filter(({ text }) => text === check.text);
  return alike(others)[alike(own).indexOf(check)];
}

/** A check's self among today's results: the one of the same words, else the one that has taken its place. */
export function successorOf(index: number, before: CheckResult[], now: CheckResult[]): CheckResult | undefined {
  const isIn = (checks: CheckResult[]) => (check: CheckResult) => checks.some(({ text }) => text === check.text);
  const old = before[index];
  if (!old || isIn(now)(old)) return old && namesakeIn(now, old, before);
  const [gone, come] = [before.filter((check) => !isIn(now)(check)), now.filter((check) => !isIn(before)(check))];
  return gone.length === come.length ? come[gone.indexOf(old)] : undefined;
}

/** The marks must fit `before`. Only trials that were graded again count. */
export function agreementOf(marks: Mark[], before: RunRecord, after: RunRecord): Agreement {
  const pairs = marks.flatMap((mark) => {
    const result = before.cases[mark.case];
    const [old, now] = [result, after.cases[mark.case]].map((each) => each?.trials[mark.trial]);
    if (!result || !old || !now || old === now) return [];
    return old.checks.flatMap((check, index) => {
      const person = markedOutcome(check, index, mark);
      const judged = successorOf(index, old.checks, now.checks);
      if (!person || !isGraded({ outcome: person }) || !judged?.votes || !isGraded(judged)) return [];
      return { result, person, judged, agrees: person === judged.outcome };
    });
  });
  const rateAmong = (outcome: string): Rate | null => {
    const own = pairs.filter(({ person }) => person === outcome);
    return rateOf(own.filter(({ agrees }) => agrees).length, own.length);
  };
  const differing = groupsOf(
    pairs.filter(({ agrees }) => !agrees),
    ({ result, judged }) => [result.suite, result.id, judged.text].join('\0'),
  );
  const differences = differing
    .sort((a, b) => b.length - a.length)
    .map((same) => {
      const [{ result, judged }] = same;
      const tooLenient = same.filter(({ person }) => person === 'failed').length;
      return {
        suite: result.suite,
        id: result.id,
        check: judged.text,
        tooLenient,
        tooStrict: same.length - tooLenient,
        reason: judged.reason,
      };
    });
  return { passes: rateAmong('passed'), failures: rateAmong('failed'), differences };
}
