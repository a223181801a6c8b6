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
  /** How many marks on the judge's checks count for nothing, since the check is gone and none is in its place. */
  unmatched: number;
  /** The checks on which they differ, most often first. These need rewording. */
  differences: {
    suite: string;
    id: string;
    check: string;
    /** The check that was marked, where this one has taken its place. */
    replaces?: string;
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

/** The checks that `others` lacks, in runs. Each run is keyed by the words of the shared check above it. */
function gapsIn(checks: CheckResult[], others: CheckResult[]): Map<string | undefined, CheckResult[]> {
  const gaps = new Map<string | undefined, CheckResult[]>();
  let above: string | undefined;
  for (const check of checks) {
    if (others.some(({ text }) => text === check.text)) above = check.text;
    else gaps.set(above, [...(gaps.get(above) ?? []), check]);
  }
  return gaps;
}

/** A check's self among today's results: the one of the same words, else the one that has taken its place. */
export function successorOf(index: number, before: CheckResult[], now: CheckResult[]): CheckResult | undefined {
  const old = before[index];
  if (!old) return undefined;
  const gap = [...gapsIn(before, now)].find(([, gone]) => gone.includes(old));
  if (!gap) return namesakeIn(now, old, before);
  const [above, gone] = gap;
  const come = gapsIn(now, before).get(above) ?? [];
  return gone.length === come.length ? come[gone.indexOf(old)] : undefined;
}

/** The marks must fit `before`. Only trials that were graded again count. */
export function agreementOf(marks: Mark[], before: RunRecord, after: RunRecord): Agreement {
  const marked = marks.flatMap((mark) => {
    const result = before.cases[mark.case];
    const [old, now] = [result, after.cases[mark.case]].map((each) => each?.trials[mark.trial]);
    if (!result || !old || !now || old === now) return [];
    return old.checks.flatMap((check, index) => {
      const person = markedOutcome(check, index, mark);
      const judged = successorOf(index, old.checks, now.checks);
      return person && isGraded({ outcome: person }) ? { result, person, check, judged } : [];
    });
  });
  const unmatched = marked.filter(({ check, judged }) => check.votes && !judged).length;
  const pairs = marked.flatMap(({ judged, ...rest }) =>
    judged?.votes && isGraded(judged) ? { ...rest, judged, agrees: rest.person === judged.outcome } : [],
  );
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
      const [{ result, check, judged }] = same;
      const tooLenient = same.filter(({ person }) => person === 'failed').length;
      return {
        suite: result.suite,
        id: result.id,
        check: judged.text,
        ...(check.text !== judged.text && { replaces: check.text }),
        tooLenient,
        tooStrict: same.length - tooLenient,
        reason: judged.reason,
      };
    });
  return { passes: rateAmong('passed'), failures: rateAmong('failed'), unmatched, differences };
}
