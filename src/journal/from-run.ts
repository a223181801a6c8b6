import { posix } from 'node:path';
import { digestOf } from '../basics/digest.js';
import type { Settings } from '../options/schema.js';
import { type CaseResult, isWritten } from '../record/case-result.js';
import type { Column, RunRecord } from '../record/run-record.js';
import { type Arm, type Outcome, type Trial, wasStopped } from '../record/trial.js';
import { addUsage, NO_USAGE, type Usage } from '../record/usage.js';
import { redactCommand } from '../secrets/redact-command.js';
import { isGraded, tally } from '../verdict/tally.js';
import { caseName, type JournalRecord, type JournalResult, type JournalTokens, SCHEMA } from './record.js';

type SuiteFacts = RunRecord['suites'][number];
export type Annotations = Pick<Settings, 'journalModel' | 'journalNote'>;

export function shortHash(...parts: unknown[]): string {
  return digestOf(...parts).slice(0, 16);
}

function freshTrials(result: CaseResult): Trial[] {
  return result.trials.filter((trial) => !trial.cached && !wasStopped(trial));
}

function countsOn(arm: Arm, trials: Trial[]): JournalResult['arms']['head'] | undefined {
  const own = trials.filter((trial) => trial.arm === arm);
  const { passed, failed } = tally(own);
  return own.length === 0 ? undefined : { passed, failed, trials: own.length };
}

function tokensIn(usages: Usage[], trials = 1): JournalTokens {
  const { input, output, cacheRead, cacheWrite } = usages.reduce(addUsage, NO_USAGE);
  const each = (total: number): number => Math.round(total / trials);
  return { input: each(input), output: each(output), cache_read: each(cacheRead), cache_write: each(cacheWrite) };
}

function usageOf(trials: Trial[]): Pick<JournalResult, 'tokens' | 'judge_tokens'> {
  const metrics = trials.filter((trial) => trial.arm === 'head' && isGraded(trial)).map((trial) => trial.metrics);
  const [agent, judge] = [metrics.map(({ usage }) => usage), metrics.flatMap(({ judgeUsage }) => judgeUsage ?? [])];
  const average = (usages: Usage[]): JournalTokens | undefined =>
    usages.length > 0 ? tokensIn(usages, metrics.length) : undefined;
  return { tokens: average(agent), judge_tokens: average(judge) };
}

function digestsOf(result: CaseResult): Pick<JournalResult, 'digest' | 'case_digest' | 'system' | 'options_digest'> {
  const { digest, caseDigest, system, optionsDigest } = result;
  return { digest, case_digest: caseDigest, system, options_digest: optionsDigest };
}

/** A merged change's result, for the branch's table and badge. Its trials were counted in the pull request's line. */
function mergedResultOf(result: CaseResult): JournalResult | undefined {
  const { id, mode, outcome, trials } = result;
  if (!trials.some(({ shared }) => shared)) return undefined;
  return { id, mode, outcome, ...digestsOf(result), arms: { head: { passed: 0, failed: 0, trials: 0 } } };
}

/** Undefined for a case that this run did not try on the head. */
function resultOf(result: CaseResult): JournalResult | undefined {
  const trials = freshTrials(result);
  const planned = trials.filter(({ arm, stage }) => arm === 'head' && stage === 'planned');
  const [head, last] = [countsOn('head', trials), planned.at(-1)];
  if (!head || !last) return undefined;
  // Where cached trials decided the case, their outcome is an earlier run's.
  const outcome = planned.some((trial) => trial.outcome === result.outcome) ? result.outcome : last.outcome;
  const arms = { head, base: countsOn('base', trials), without: countsOn('without', trials) };
  const { passed, failed } = tally(planned);
  return {
    id: result.id,
    mode: result.mode,
    outcome,
    ...digestsOf(result),
    base_digest: result.baseDigest,
    planned: head.failed > 0 ? { passed, failed } : undefined,
    ...usageOf(trials),
    arms,
  };
}

function modelOf(column: Column, { journalModel }: Annotations): { model: string | null; model_source: string | null } {
  if (journalModel && (column.cli || !column.model)) return { model: journalModel, model_source: 'journal-model' };
  if (column.model) return { model: column.model, model_source: 'agent' };
  const named = /(?:^|\s)--model[=\s]+['"]?([^\s'"]+)/.exec(column.cli ?? '')?.[1];
  return { model: named ?? null, model_source: named ? 'cli' : null };
}

function spendingOf(trials: Trial[]): Pick<JournalRecord, 'cost' | 'tokens'> {
  const judged = trials.flatMap(({ metrics }) => metrics.judgeUsage ?? []);
  const usage = [...trials.map(({ metrics }) => metrics.usage), ...judged].reduce(addUsage, NO_USAGE);
  const milliseconds = trials.reduce((sum, { metrics }) => sum + metrics.durationMs, 0);
  const cost = {
    cli_calls: trials.length,
    grader_calls: judged.reduce((sum, { requests }) => sum + requests, 0),
    wall_seconds: Math.round(milliseconds / 100) / 10,
    usd: usage.costUsd === null ? null : Number(usage.costUsd.toFixed(6)),
  };
  return { cost, tokens: tokensIn([usage]) };
}

function talliesOf(results: JournalResult[]): Partial<JournalRecord> & Record<string, unknown> {
  const having = (...outcomes: Outcome[]): string[] =>
    results.filter(({ outcome }) => outcomes.includes(outcome)).map(caseName);
  return {
    cases: results.length,
    passed: having('passed').length,
    failed: having('failed').length,
    errored: having('errored').length,
    manual: having('ungraded').length,
    graded_cases: having('passed', 'failed', 'errored'),
    failed_cases: having('failed'),
    errored_cases: having('errored'),
  };
}

/** The journal's line for one suite's `cases` in one column, or undefined where none of them had a new trial on the head. */
export function lineOf(
  run: RunRecord,
  suite: SuiteFacts,
  column: Column,
  cases: CaseResult[],
  annotations: Annotations,
): string | undefined {
  const isOnBranch = !run.pullRequest && run.revision?.branch === run.baseBranch;
  const results = cases
    .filter(isWritten)
    .flatMap((result) => resultOf(result) ?? ((isOnBranch && mergedResultOf(result)) || []));
  const implied = cases.filter((result) => result.implied && !result.former).flatMap((each) => resultOf(each) ?? []);
  const trials = cases.flatMap(freshTrials).filter((trial) => trial.error?.kind !== 'fixture');
  const isNews = trials.some(({ arm }) => arm === 'head') || results.some(({ arms }) => arms.head.trials === 0);
  if (results.length === 0 || !isNews) return undefined;
  const skill = run.skills.find(({ path }) => path === suite.skillPath);
  const timestamp = new Date(run.startedAt).toISOString().replace(/\.\d+Z$/, 'Z');
  const folder = posix.dirname(suite.journal);
  const record: JournalRecord & Record<string, unknown> = {
    schema: SCHEMA,
    id: shortHash(run.id, suite.path, cases[0]?.column),
    run_id: run.id,
    skill: skill?.name ?? posix.basename(folder === '.' ? suite.path : folder),
    path: suite.path,
    date: timestamp.slice(0, 'YYYY-MM-DD'.length),
    timestamp,
    ref: run.revision?.commit.slice(0, 8) ?? 'unknown',
    branch: run.revision?.branch ?? 'HEAD',
    dirty: run.revision?.dirty ?? false,
    ...modelOf(column, annotations),
    cli: redactCommand(column.cli ?? column.agent),
    ...talliesOf(results),
    notes: annotations.journalNote ?? '',
    // Keep the keys from `agent` to `results` together: read.ts skips that part of a line when it renders a table.
    agent: column.agent,
    agent_version: column.agentVersion,
    asked: column.asked,
    effort: column.effort,
    judge: column.judge,
    grader_cli: column.graderCli === undefined ? null : redactCommand(column.graderCli),
    skill_digest: skill?.digest ?? null,
    pull_request: run.pullRequest,
    base_branch: run.baseBranch,
    run_url: run.runUrl,
    tags: run.filters.tag,
    filters: run.filters,
    ...spendingOf(trials),
    implied: implied.length > 0 ? implied : undefined,
    results,
  };
  return JSON.stringify(record);
}
