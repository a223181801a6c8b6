import { caseName, gradedIn, type JournalRecord } from './record.js';

/** One case under one content, agent and model. */
export interface CaseHistory {
  journal: string;
  skill: string;
  case: string;
  agent?: string;
  model: string | null;
  /** The runs that graded it. */
  runs: number;
  /** Those in which it failed, if only in one trial. */
  failedRuns: number;
  passedTrials: number;
  failedTrials: number;
  lastFailed: string;
}

export interface Flakiness {
  /** Passed and failed with the same content and model, the most often failed first. */
  flaky: CaseHistory[];
  /** Never passed with the content that it last ran with, for each model of that run. */
  broken: CaseHistory[];
}

interface CaseRun {
  name: string;
  digest?: string;
  passed: number;
  failed: number;
}

/** `listed` is every case that the journal names, for an early Magpie line that does not say what it graded. */
function caseRunsIn(record: JournalRecord, listed: Set<string>): CaseRun[] {
  if (record.results) {
    return record.results.map((result) => ({ name: caseName(result), digest: result.digest, ...result.arms.head }));
  }
  const graded = gradedIn({ ...record, graded_cases: record.graded_cases ?? [...listed] });
  return Array.from(graded, ([name, passed]) => ({ name, passed: Number(passed), failed: Number(!passed) }));
}

/** A line with no digest has only its commit to go by, and a dirty checkout may hold anything. */
function conditionsOf(record: JournalRecord, { digest }: CaseRun): string | undefined {
  const content = digest ?? record.skill_digest ?? (record.dirty || record.ref === 'unknown' ? null : record.ref);
  const { agent, model, cli, effort, judge } = record;
  return content ? JSON.stringify([content, agent, model ?? cli, effort, judge]) : undefined;
}

interface Histories {
  /** By the conditions; those that it last ran under come last. */
  all: Map<string, CaseHistory>;
  /** Its last run, and the conditions that it had there: one set for each agent and model. */
  last: { run: unknown; conditions: Set<string> };
}

/** For each case, its history under each set of conditions. */
function historiesOf(journal: string, records: JournalRecord[]): Histories[] {
  const listed = new Set(records.flatMap((record) => record.failed_cases ?? []));
  const cases = new Map<string, Histories>();
  for (const record of records.filter(({ legacy }) => !legacy)) {
    for (const run of caseRunsIn(record, listed)) {
      const { name, passed, failed } = run;
      const conditions = conditionsOf(record, run);
      if (conditions === undefined || passed + failed === 0) continue;
      const key = `${record.results ? record.path : ''}\0${name}`;
      const known = cases.get(key);
      const histories = known?.all ?? new Map<string, CaseHistory>();
      const runId = record.run_id ?? record;
      const last = known?.last.run === runId ? known.last : { run: runId, conditions: new Set<string>() };
      last.conditions.add(conditions);
      const sofar = histories.get(conditions);
      histories.delete(conditions);
      cases.set(key, { all: histories, last });
      histories.set(conditions, {
        journal,
        skill: record.skill,
        case: name,
        agent: record.agent ?? record.cli ?? undefined,
        model: record.model,
        runs: (sofar?.runs ?? 0) + 1,
        failedRuns: (sofar?.failedRuns ?? 0) + Number(failed > 0),
        passedTrials: (sofar?.passedTrials ?? 0) + passed,
        failedTrials: (sofar?.failedTrials ?? 0) + failed,
        lastFailed: failed > 0 ? record.date : (sofar?.lastFailed ?? ''),
      });
    }
  }
  return [...cases.values()];
}

function totalsByModel(histories: CaseHistory[]): CaseHistory[] {
  const byModel = new Map<string, CaseHistory>();
  for (const history of histories) {
    const subject = JSON.stringify([history.agent, history.model]);
    const total = byModel.get(subject);
    const added = (key: 'runs' | 'failedRuns' | 'passedTrials' | 'failedTrials'): number =>
      history[key] + (total?.[key] ?? 0);
    byModel.set(subject, {
      ...history,
      runs: added('runs'),
      failedRuns: added('failedRuns'),
      passedTrials: added('passedTrials'),
      failedTrials: added('failedTrials'),
      lastFailed: total && total.lastFailed > history.lastFailed ? total.lastFailed : history.lastFailed,
    });
  }
  return [...byModel.values()];
}

function byFailures(a: CaseHistory, b: CaseHistory): number {
  return b.failedRuns / b.runs - a.failedRuns / a.runs || b.runs - a.runs || (a.case < b.case ? -1 : 1);
}

/** `journals` holds each journal's records, oldest first. */
export function rankFlaky(journals: Map<string, JournalRecord[]>): Flakiness {
  const cases = [...journals].flatMap(([path, records]) => historiesOf(path, records));
  const isMixed = (history: CaseHistory): boolean => history.passedTrials > 0 && history.failedTrials > 0;
  return {
    flaky: cases.flatMap(({ all }) => totalsByModel([...all.values()].filter(isMixed))).sort(byFailures),
    broken: cases
      .flatMap(({ all, last }) => [...last.conditions].flatMap((each) => all.get(each) ?? []))
      .filter(({ passedTrials }) => passedTrials === 0)
      .sort(byFailures),
  };
}
