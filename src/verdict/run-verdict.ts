import { counted, joined, someOf } from '../basics/phrases.js';
import type { CaseResult, Standing } from '../record/case-result.js';
import type { Policy, Verdict } from '../record/run-record.js';
import type { Comparison } from './comparison.js';
import { isGraded, tally } from './tally.js';

/** A verdict and its reason, as a clause that starts in lower case and has no full stop. */
export interface VerdictWithReason {
  verdict: Verdict;
  clause: string;
}

/** The verdict of one column. `whole` is false for a shard, whose cases may all be ungraded in a run that is fine. */
export function columnVerdict(
  cases: CaseResult[],
  findings: Comparison,
  policy: Policy,
  whole: boolean,
): VerdictWithReason {
  if (cases.length === 0) return { verdict: 'skipped', clause: 'there was nothing to evaluate' };
  if (policy.gate !== 'off') {
    const failures = failuresOf(cases, findings, policy);
    if (failures.length > 0) return { verdict: 'fail', clause: joined(failures) };
    const doubt = whyInconclusive(cases, findings);
    if (doubt) return { verdict: 'inconclusive', clause: doubt };
  }
  if (whole && !cases.some(({ trials }) => trials.some((trial) => trial.arm === 'head' && isGraded(trial)))) {
    return { verdict: 'inconclusive', clause: 'no case could be graded' };
  }
  return { verdict: 'pass', clause: passOf(cases, policy) };
}

function failuresOf(cases: CaseResult[], { broadDrop, lowAccuracy }: Comparison, { gate }: Policy): string[] {
  const blocking = cases.filter(({ blocks }) => blocks);
  const regressed = countOf(blocking, 'regressed');
  const fresh = countOf(blocking, 'new-failing');
  const others = blocking.length - regressed - fresh;
  const accuracy = lowAccuracy && `${lowAccuracy.count} of ${lowAccuracy.total}`;
  return [
    regressed > 0 && `${counted(regressed, 'case')} regressed`,
    fresh > 0 && `${counted(fresh, 'new or edited case')} failed more often than not`,
    others > 0 && `${counted(others, gate === 'strict' ? 'case' : 'P0 case')} failed`,
    broadDrop && `there is a broad drop against the base across ${counted(broadDrop.worse.length, 'case')}`,
    lowAccuracy && `routing accuracy (${accuracy}) is under the minimum of ${lowAccuracy.floor}`,
  ].filter((clause) => typeof clause === 'string');
}

/** Why a column with no proven failure still cannot pass. */
function whyInconclusive(cases: CaseResult[], { nothingFired, ungradedSkills }: Comparison): string | undefined {
  const errored = cases.filter((result) => result.standing === 'errored' && isBinding(result) && !result.fault?.onBase);
  if (errored.length > 0) return `${counted(errored.length, 'case')} errored, so the result is not known`;
  if (ungradedSkills)
    return `${someOf(ungradedSkills.map((name) => `"${name}"`))} changed, and none of the selected cases could be graded`;
  // Cases that expect no firing pass even with nothing installed, so only behavior cases can remove this doubt.
  if (nothingFired && (nothingFired.cases.some(isBinding) || cases.every(({ mode }) => mode === 'routing'))) {
    return 'no skill fired in any case that expects one, so installation or detection may be broken';
  }
  return undefined;
}

function isBinding({ implied, purpose }: CaseResult): boolean {
  return !implied && purpose !== 'capability';
}

function passOf(all: CaseResult[], { gate }: Policy): string {
  const written = all.filter(({ implied }) => !implied);
  const cases = written.length > 0 ? written : all;
  const noun = written.length > 0 ? 'case' : 'implied case';
  const passed = gate === 'regression' ? countOf(cases, 'passing') + countOf(cases, 'fixed') : tally(cases).passed;
  const rest = (['flaky', 'already-failing', 'failing', 'errored', 'ungraded'] as const)
    .filter((standing) => countOf(cases, standing) > 0)
    .map((standing) => `${countOf(cases, standing)} ${standing.replace('-', ' ')}`);
  const counts = `${passed} of ${counted(cases.length, noun)} passed${rest.length > 0 ? ` (${rest.join(', ')})` : ''}`;
  if (gate === 'off') return `the gate is off, and ${counts}`;
  if (gate === 'regression' && all.some(({ comparable }) => comparable))
    return `no regression was found, and ${counts}`;
  return counts;
}

function countOf(cases: CaseResult[], standing: Standing): number {
  return cases.filter((result) => result.standing === standing).length;
}
