import { groupBy } from '../basics/group-by.js';
import { type CaseResult, isWritten } from '../record/case-result.js';
import type { Policy, RunRecord } from '../record/run-record.js';
import { broadDriftEvidence, isHeldAgainstHistory, plannedCounts } from './drift.js';
import { decisiveAt, isBroadDrop } from './e-values.js';
import { testsOf } from './follow-up.js';
import { routingOf } from './routing-scores.js';
import { isBinding } from './standing.js';
import { isGraded } from './tally.js';

/** What only the cases of a whole column can show. A shard, or a run that stopped early, has none of it. */
export interface Comparison {
  /** The cases that were compared with the base, and of those the ones that lean worse, worst first. */
  broadDrop?: { compared: CaseResult[]; worse: CaseResult[] };
  /** The same with no base, against each case's history. */
  broadDrift?: Comparison['broadDrop'];
  lowAccuracy?: { count: number; total: number; floor: number };
  /** No skill fired, on either arm, in any case that expects one. */
  nothingFired?: { cases: CaseResult[] };
  /** The names of changed skills none of whose selected cases could be graded. */
  ungradedSkills?: string[];
  /** The names of changed skills for which cases were graded, and nothing passed on either arm. */
  unprovenSkills?: string[];
}

type ComparedRun = Pick<RunRecord, 'policy' | 'skills' | 'estimate'>;

export function comparisonOf(all: CaseResult[], run: ComparedRun): Comparison {
  const cases = all.filter(({ former }) => !former);
  const bySkill = groupBy(cases, ({ skillPath }) => skillPath);
  const changedSkills = (test: (own: CaseResult[]) => boolean): string[] | undefined => {
    const found = run.skills.filter(
      ({ changed, hasSuites, path }) => changed && hasSuites && test(bySkill.get(path) ?? []),
    );
    return found.length > 0 ? found.map(({ name }) => name) : undefined;
  };
  const binding = all.filter((result) => isBinding(result, run.policy));
  return {
    broadDrop: broadDrop(binding, run.policy),
    broadDrift: run.policy.gate === 'regression' ? broadDrift(binding) : undefined,
    lowAccuracy: lowAccuracy(cases, run.policy),
    nothingFired: nothingFired(cases),
    ungradedSkills: changedSkills((own) => isUngraded(own, run.estimate)),
    unprovenSkills: changedSkills(isUnproven),
  };
}

/** Proven regressions are left out: they fail the run anyway, and one alone could look like a broad drop. */
function broadDrop(cases: CaseResult[], policy: Policy): Comparison['broadDrop'] {
  const tested = cases.flatMap((result) => {
    const { regression } = testsOf(result, policy);
    return regression && regression.state !== 'shown' ? [{ result, ...regression }] : [];
  });
  const worse = tested.filter(({ evidence }) => evidence > 1).sort((a, b) => b.evidence - a.evidence);
  if (!isBroadDrop(tested)) return undefined;
  return { compared: tested.map(({ result }) => result), worse: worse.map(({ result }) => result) };
}

function broadDrift(cases: CaseResult[]): Comparison['broadDrift'] {
  const compared = cases.filter((result) => isHeldAgainstHistory(result) && result.standing !== 'regressed');
  const worse = compared
    .map((result) => ({ result, evidence: broadDriftEvidence([plannedCounts(result)]) }))
    .filter(({ result, evidence }) => evidence > 1 && result.outcome === 'failed')
    .sort((a, b) => b.evidence - a.evidence);
  if (worse.length < 2 || broadDriftEvidence(compared.map(plannedCounts)) < decisiveAt(1)) return undefined;
  return { compared, worse: worse.map(({ result }) => result) };
}

/** The few cases that a change selects may be just those that fail already, which says little about all of them. */
function lowAccuracy(cases: CaseResult[], policy: Policy): Comparison['lowAccuracy'] {
  const { minAccuracy: floor, unselectedRouting = 0 } = policy;
  if (floor === undefined) return undefined;
  const counted = cases.filter(({ mode, purpose }) => mode === 'routing' && purpose !== 'capability');
  const { accuracy } = routingOf(counted);
  const isNoWorse = counted.every(({ standing }) => ['passing', 'fixed', 'already-failing'].includes(standing));
  const others = isNoWorse ? unselectedRouting : 0;
  const isLow = accuracy && (accuracy.count + others) / (accuracy.total + others) < floor;
  return isLow ? { count: accuracy.count, total: accuracy.total, floor } : undefined;
}

function nothingFired(cases: CaseResult[]): Comparison['nothingFired'] {
  const expecting = cases.filter(
    (result) => result.trigger?.expect === 'fire' && result.mode === 'routing' && isGraded(result),
  );
  const fired = expecting.some(({ trials }) =>
    trials.some((trial) => trial.outcome === 'passed' || trial.routing?.fired),
  );
  // A behavior prompt that types a slash command may well do its work with no skill.
  const doubtful = expecting.filter((result) => isWritten(result) || !/^\s*\/[\w:-]+(?:\s|$)/.test(result.prompt));
  return doubtful.length > 0 && !fired ? { cases: doubtful } : undefined;
}

function isUngraded(selected: CaseResult[], estimate: boolean): boolean {
  // Implied cases do not make up for ungraded written ones, except in an estimate, which runs only routing.
  const written = selected.filter(isWritten);
  const counted = written.length > 0 && !estimate ? written : selected;
  return counted.length > 0 && !counted.some((result) => isGraded(result) || result.blocks);
}

/** Cases that fail on both arms would fail on a broken skill too. A capability case is a failure that is known. */
function isUnproven(selected: CaseResult[]): boolean {
  const isKnown = ({ purpose, proposed }: CaseResult): boolean => [purpose, proposed?.purpose].includes('capability');
  // Such a case never blocks, so its passing is no evidence either.
  const anyPassed = selected
    .filter(({ purpose }) => purpose !== 'capability')
    .some(({ trials }) => trials.some(({ arm, outcome }) => arm !== 'without' && outcome === 'passed'));
  return !anyPassed && selected.some((result) => isGraded(result) && !isKnown(result));
}
