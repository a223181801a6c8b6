import { counted, joined, someOf } from '../basics/phrases.js';
import { type CaseResult, hasDrifted, isWritten, type Standing } from '../record/case-result.js';
import type { Policy, Verdict } from '../record/run-record.js';
import { isHeldOut } from '../record/trial.js';
import type { Comparison } from './comparison.js';
import { isHeldAgainstHistory } from './drift.js';
import { isBinding } from './standing.js';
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
  { whole, hasBase }: { whole: boolean; hasBase: boolean },
): VerdictWithReason {
  if (cases.length === 0) return { verdict: 'skipped', clause: 'there was nothing to evaluate' };
  if (policy.gate !== 'off') {
    const failures = failuresOf(cases, findings, policy, hasBase);
    if (failures.length > 0) return { verdict: 'fail', clause: joined(failures) };
    const doubt = whyInconclusive(cases, findings, policy);
    if (doubt) return { verdict: 'inconclusive', clause: doubt };
  }
  const anyGraded = cases.some(({ trials }) => trials.some((trial) => trial.arm === 'head' && isGraded(trial)));
  if (whole && !anyGraded && !cases.every(needsNoGrade)) {
    return { verdict: 'inconclusive', clause: 'no case could be graded' };
  }
  return { verdict: 'pass', clause: passOf(cases, policy) };
}

/** The change only adds or edits the case, and it is one that a person decides, that is held out or that never blocks. */
function needsNoGrade({ sameArms, standing, purpose, mode, trials }: CaseResult): boolean {
  const undecided = trials.flatMap(({ checks }) => checks.filter(({ outcome }) => outcome === 'ungraded'));
  const isManual = mode === 'behavior' && undecided.length > 0 && undecided.every(({ kind }) => kind === 'manual');
  return (
    sameArms === true && (purpose === 'capability' || (standing === 'ungraded' && (isManual || trials.some(isHeldOut))))
  );
}

function failuresOf(cases: CaseResult[], findings: Comparison, { gate }: Policy, hasBase: boolean): string[] {
  const { broadDrop, broadDrift, lowAccuracy } = findings;
  const blocking = cases.filter(({ blocks }) => blocks);
  const hidden = blocking.filter(({ former }) => former).length;
  const drifted = blocking.filter(hasDrifted).length;
  const regressed = countOf(blocking, 'regressed') - hidden - drifted;
  const fresh = countOf(blocking, 'new-failing');
  const others = blocking.length - regressed - hidden - drifted - fresh;
  const accuracy = lowAccuracy && `${lowAccuracy.count} of ${lowAccuracy.total}`;
  return [
    regressed > 0 && `${counted(regressed, 'case')} regressed`,
    drifted > 0 && `${counted(drifted, 'case')} drifted`,
    hidden > 0 && `${counted(hidden, 'case')} that this change removes or edits regressed`,
    fresh > 0 && `${counted(fresh, hasBase ? 'new or edited case' : 'case')} failed more often than not`,
    others > 0 && `${counted(others, gate === 'strict' ? 'case' : 'P0 case')} failed`,
    broadDrop && `there is a broad drop against the base across ${counted(broadDrop.worse.length, 'case')}`,
    broadDrift && `there is a broad drift from earlier runs across ${counted(broadDrift.worse.length, 'case')}`,
    lowAccuracy && `routing accuracy (${accuracy}) is under the minimum of ${lowAccuracy.floor}`,
  ].filter((clause) => typeof clause === 'string');
}

/** Why a column with no proven failure still cannot pass. */
function whyInconclusive(cases: CaseResult[], findings: Comparison, policy: Policy): string | undefined {
  const { nothingFired, ungradedSkills, unprovenSkills } = findings;
  const quoted = (names: string[]): string => someOf(names.map((name) => `"${name}"`));
  const dropped = cases.filter(({ fault }) => fault?.dropped).map(({ file }) => file);
  if (dropped.length > 0) return `this change stops ${quoted([...new Set(dropped)])} from being evaluated`;
  const errored = cases.filter(
    (result) => result.standing === 'errored' && isBinding(result, policy) && !result.fault?.onBase,
  );
  if (errored.length > 0) return `${counted(errored.length, 'case')} errored, so the result is not known`;
  if (ungradedSkills) return `${quoted(ungradedSkills)} changed, and none of the selected cases could be graded`;
  const expected = (nothingFired?.cases ?? []).filter(
    (result) => isBinding(result, policy) && result.proposed?.purpose !== 'capability' && !result.sameArms,
  );
  // Cases that expect no firing pass even with nothing installed, so only behavior cases can remove this doubt.
  if (expected.some(isWritten) || (expected.length > 0 && cases.every(({ mode }) => mode === 'routing'))) {
    return 'no skill fired in any case that expects one, so installation or detection may be broken';
  }
  if (!unprovenSkills) return undefined;
  return `${quoted(unprovenSkills)} changed, and nothing passed on the base or with this change (add a case that passes, or mark known failures with \`purpose: capability\`)`;
}

function passOf(all: CaseResult[], { gate }: Policy): string {
  const kinds: [string, CaseResult[]][] = [
    ['case', all.filter(isWritten)],
    ['behavior prompt', all.filter(({ former }) => !former)],
  ];
  const [noun, cases] = kinds.find(([, each]) => each.length > 0) ?? ['removed or edited case', all];
  const passed = gate === 'regression' ? countOf(cases, 'passing') + countOf(cases, 'fixed') : tally(cases).passed;
  const rest = (['regressed', 'flaky', 'already-failing', 'failing', 'errored', 'ungraded'] as const)
    .filter((standing) => countOf(cases, standing) > 0)
    .map((standing) => `${countOf(cases, standing)} ${standing.replace('-', ' ')}`);
  const total = counted(cases.length, noun);
  // Beside a verdict of "passed", "0 of 3 passed" reads as a mistake.
  const share = passed > 0 ? `${passed} of ${total} passed` : `nothing blocks among ${total}`;
  const counts = `${share}${rest.length > 0 ? ` (${rest.join(', ')})` : ''}`;
  if (gate === 'off') return `the gate is off, and ${counts}`;
  if (countOf(all, 'regressed') > 0) return `only cases that this change removes or edits regressed, and ${counts}`;
  if (gate === 'regression' && all.some(({ comparable }) => comparable))
    return `no regression was found, and ${counts}`;
  if (gate === 'regression' && all.some(isHeldAgainstHistory)) return `no drift was found, and ${counts}`;
  return counts;
}

function countOf(cases: CaseResult[], standing: Standing): number {
  return cases.filter((result) => result.standing === standing).length;
}
