import type { CaseResult } from '../record/case-result.js';
import type { Policy, RunRecord } from '../record/run-record.js';
import { decisiveAt, pooledEvidence } from './e-values.js';
import { testsOf } from './follow-up.js';
import { routingOf } from './routing-scores.js';
import { isGraded } from './tally.js';

/** What only the cases of a whole column can show. A shard, or a run that stopped early, has none of it. */
export interface Comparison {
  /** The cases that were compared with the base, and of those the ones that lean worse, worst first. */
  broadDrop?: { compared: CaseResult[]; worse: CaseResult[] };
  lowAccuracy?: { count: number; total: number; floor: number };
  /** No skill fired, on either arm, in any case that expects one. */
  nothingFired?: { cases: CaseResult[] };
  /** The names of changed skills none of whose selected cases could be graded. */
  ungradedSkills?: string[];
}

type ComparedRun = Pick<RunRecord, 'policy' | 'skills' | 'estimate'>;

export function comparisonOf(cases: CaseResult[], run: ComparedRun): Comparison {
  return {
    broadDrop: broadDrop(cases, run.policy),
    lowAccuracy: lowAccuracy(cases, run.policy),
    nothingFired: nothingFired(cases),
    ungradedSkills: ungradedSkills(cases, run),
  };
}

/** Proven regressions are left out: they fail the run anyway, and one alone could look like a broad drop. */
function broadDrop(cases: CaseResult[], policy: Policy): Comparison['broadDrop'] {
  const tested = cases.flatMap((result) => {
    const { regression } = testsOf(result, policy);
    return regression && regression.state !== 'shown' ? [{ result, ...regression }] : [];
  });
  const worse = tested.filter(({ evidence }) => evidence > 1).sort((a, b) => b.evidence - a.evidence);
  if (worse.length < 2 || pooledEvidence(tested.map(({ eValues }) => eValues)) < decisiveAt(1)) return undefined;
  return { compared: tested.map(({ result }) => result), worse: worse.map(({ result }) => result) };
}

function lowAccuracy(cases: CaseResult[], { minAccuracy: floor }: Policy): Comparison['lowAccuracy'] {
  if (floor === undefined) return undefined;
  const { accuracy } = routingOf(cases.filter(({ purpose }) => purpose !== 'capability'));
  return accuracy && accuracy.value < floor ? { count: accuracy.count, total: accuracy.total, floor } : undefined;
}

function nothingFired(cases: CaseResult[]): Comparison['nothingFired'] {
  const expecting = cases.filter(
    (result) => result.trigger?.expect === 'fire' && result.mode === 'routing' && isGraded(result),
  );
  const fired = expecting.some(({ trials }) =>
    trials.some((trial) => trial.outcome === 'passed' || trial.routing?.fired),
  );
  return expecting.length > 0 && !fired ? { cases: expecting } : undefined;
}

function ungradedSkills(cases: CaseResult[], { skills, estimate }: ComparedRun): string[] | undefined {
  const names = skills
    .filter(({ changed, hasSuites, path }) => {
      if (!changed || !hasSuites) return false;
      const selected = cases.filter(({ skillPath }) => skillPath === path);
      // Implied cases do not make up for ungraded written ones, except in an estimate, which runs only routing.
      const written = selected.filter(({ implied }) => !implied);
      const counted = written.length > 0 && !estimate ? written : selected;
      return counted.length > 0 && !counted.some((result) => isGraded(result) || result.blocks);
    })
    .map(({ name }) => name);
  return names.length > 0 ? names : undefined;
}
