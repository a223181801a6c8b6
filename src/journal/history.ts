import { groupsOf } from '../basics/group-by.js';
import type { CaseFacts } from '../record/case-result.js';
import type { Column, RunRecord } from '../record/run-record.js';
import type { EarlierRun, EarlierRuns } from './earlier-runs.js';
import { caseName, gradedIn } from './record.js';
import { isOfAgent, isOfModel, ofLatestModel } from './same-subject.js';

type History = NonNullable<RunRecord['history']>;

const TREND_RUNS = 10;
const CASE_RUNS = 20;

/** Magpie's lines name no agent, and a run that nobody answered knows no model. */
function ofColumn(lines: EarlierRun[], column: Column): EarlierRun[] {
  const ofAgent = lines.filter((line) => !line.agent || isOfAgent(line, column));
  return column.model === null ? ofLatestModel(ofAgent) : ofAgent.filter((line) => isOfModel(line, column.model));
}

function trendsIn(lines: EarlierRun[], cases: CaseFacts[]): Pick<History[number], 'runs' | 'cases'> {
  const graded = lines.map(gradedIn);
  const runs = lines.slice(-TREND_RUNS).map(({ date, passed, failed, cost }) => ({
    date,
    passed: passed ?? 0,
    graded: (passed ?? 0) + (failed ?? 0),
    costUsd: cost?.usd ?? null,
  }));
  const byName = new Map(cases.map((result) => [caseName(result), result]));
  const perCase = Array.from(byName, ([name, { id, mode }]) => {
    const outcomes = graded.flatMap((run) => run.get(name) ?? []).slice(-CASE_RUNS);
    return { id, mode, passed: outcomes.filter(Boolean).length, graded: outcomes.length };
  });
  return { runs, cases: perCase.filter((each) => each.graded > 0) };
}

/** What the report shows of earlier runs: for each suite and column, those of the same agent and model. */
export function historyOf(
  { columns, cases, baseBranch }: { columns: Column[]; cases: CaseFacts[]; baseBranch?: string },
  earlier: EarlierRuns,
): History | undefined {
  const isOfBase = (line: EarlierRun): boolean =>
    !line.pull_request && (line.isKept || line.branch === (baseBranch ?? line.branch));
  const history = groupsOf(cases, ({ suite, column }) => `${column} ${suite}`).flatMap((same) => {
    const [{ suite, column }] = same;
    const lines = columns[column] ? ofColumn(earlier.get(suite)?.filter(isOfBase) ?? [], columns[column]) : [];
    return lines.length > 0 ? { suite, column, ...trendsIn(lines, same) } : [];
  });
  return history.length > 0 ? history : undefined;
}
