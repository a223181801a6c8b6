import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import pLimit from 'p-limit';
import * as z from 'zod';
import { checkArgument, optionsSchema } from '../basics/argument.js';
import { digestOf } from '../basics/digest.js';
import { groupsOf } from '../basics/group-by.js';
import { counted } from '../basics/phrases.js';
import { SetupError } from '../basics/problem.js';
import { type Design, type ExperimentOptions, experiment, firstColumn, type Spending } from '../evaluate/experiment.js';
import type { Preparation } from '../evaluate/prepare.js';
import { lackedJudge } from '../grade/grade.js';
import { needsJudge } from '../grade/needs.js';
import type { SettingsInput } from '../options/schema.js';
import { JUDGE_USAGE } from '../plan/forecast.js';
import type { PlannedCase } from '../plan/plan.js';
import type { CaseResult } from '../record/case-result.js';
import type { Mark } from '../record/mark.js';
import { readRunRecord } from '../record/read-record.js';
import type { RunRecord, Verdict } from '../record/run-record.js';
import { isHeldOut, type Trial, wasStopped } from '../record/trial.js';
import { NO_USAGE } from '../record/usage.js';
import { replaceFile, writeHtml } from '../report/write.js';
import { faultsOf } from '../review/apply.js';
import { badMarks, readMarks } from '../review/marks.js';
import type { Lab } from '../run/lab.js';
import { isRecordOf } from '../secrets/redact.js';
import { decide } from '../verdict/decide.js';
import { type Agreement, agreementOf } from './agreement.js';
import { type Change, changesBetween } from './changes.js';
import { keptWork, regraded, startsOtherwise } from './kept-work.js';

/** It bounds the kept files that are in memory. */
const TRIALS_AT_ONCE = 32;
/** Marks point at checks by their place, which may differ in the copy. So the copy has an id of its own. */
const COPY = '-regraded-';
const OTHER_START = 'Its `setup` now leaves other files than those that the agent worked on. Run the case again.';
const STOPPED = { verdict: 'inconclusive', reason: 'The grading was stopped before it could tell.' } as const;

export interface RegradeOptions extends Omit<ExperimentOptions, 'only' | 'tag'> {
  /** The file of marks that was exported from the run's report. The default is a `marks.json` in the run's folder. */
  marks?: string;
}

/** A kept run, graded again. */
export interface Regrading extends Spending {
  /** The run's id. */
  run: string;
  verdict: { before: Verdict; after: Verdict };
  /** How many trials were graded again. */
  regraded: number;
  changes: Change[];
  /** The behavior trials that keep their old result. `errored`: grading them again went wrong. */
  skipped: { suite: string; id: string; trials: number; why: string; errored: boolean }[];
  agreement?: Agreement;
  /** `regraded.html`, which lies beside the run's own report, as `regraded.json` does. */
  report: string;
}

type Found = Omit<Regrading, keyof Spending>;

/** Only work that was finished can be graded. */
function hasWork(trial: Trial): boolean {
  const { error, checks } = trial;
  const isOfCheck = error?.kind === 'crash' && checks.some(({ reason, turn }) => !turn && reason === error.message);
  return !isHeldOut(trial) && (!error || error.kind === 'judge' || isOfCheck);
}

function whyNot(result: CaseResult, today: PlannedCase | undefined): string | undefined {
  if (result.former) return "It is the base's version of a case that the change removes or edits.";
  if (!today) return 'The repository no longer has this case.';
  const { conversation, fault } = today.case;
  if (!isRecordOf(result.prompt, today.facts.prompt)) return 'The case now has another prompt.';
  if (today.suite.hooks) return 'Its hooks may check what they saw while the agent ran.';
  const isGradedAsItGoes =
    conversation?.kind !== 'scripted' || conversation.bot || conversation.turns.some(({ expect }) => expect[0]);
  return conversation && isGradedAsItGoes ? 'Its turns are graded while the agent runs.' : fault;
}

function designFor(
  { plan, settings, inputs }: Preparation,
  folder: string,
  record: RunRecord,
  marks?: Mark[],
): Design<Found> {
  const behavior = plan.cases.filter(({ facts }) => facts.mode === 'behavior');
  const written = [
    ...firstColumn(behavior.filter(({ suite }) => !suite.target)),
    ...behavior.filter(({ suite }) => suite.target),
  ];
  const todayOf = ({ id, suite, skill }: CaseResult): PlannedCase | undefined => {
    const namesakes = written.filter(({ facts }) => facts.id === id);
    return (
      namesakes.find(({ facts }) => facts.suite === suite && facts.skill === skill) ??
      namesakes.find(({ facts }) => skill !== null && facts.skill === skill)
    );
  };
  const kept = record.cases.flatMap((result) => {
    if (result.mode !== 'behavior' || !result.trials.some(hasWork)) return [];
    const today = todayOf(result);
    return { result, today, why: whyNot(result, today), trials: result.trials.filter(hasWork) };
  });
  const due = kept.filter(({ why }) => !why);
  if (due.length === 0) {
    const why = kept[0]
      ? `${kept[0].result.id}: ${kept[0].why}`
      : 'It has no finished behavior trial, and routing has no checks.';
    throw SetupError.of(
      'no-match',
      `Nothing in this run can be graded again. ${why}`,
      "Run this in the run's repository, or name that with --root.",
    );
  }
  const cases = [...new Set(due.flatMap(({ today }) => today ?? []))];

  async function run(lab: Lab): Promise<Found> {
    const limit = pLimit(TRIALS_AT_ONCE);
    const again = new Map<Trial, Trial>();
    const setbacks: { result: CaseResult; why: string; errored: boolean }[] = [];
    let isCutShort = false;
    const regradeOne = async ({ result, today, why }: (typeof kept)[number], old: Trial): Promise<void> => {
      const work = why ?? (today && (await keptWork(folder, old, today.case)));
      if (typeof work !== 'object' || !today) return void setbacks.push({ result, why: String(work), errored: false });
      const { trial } = await lab.run(cases.indexOf(today), { kept: work, label: 'graded again' });
      if (trial.error || isHeldOut(trial)) {
        isCutShort ||= wasStopped(trial);
        const message = wasStopped(trial)
          ? 'The run stopped first.'
          : (trial.error?.message ?? trial.checks[0]?.reason);
        return void setbacks.push({ result, why: message ?? '', errored: true });
      }
      if (startsOtherwise(old, trial, 'paths')) return void setbacks.push({ result, why: OTHER_START, errored: false });
      const unjudged = old.checks.some(lackedJudge) ? undefined : trial.checks.find(lackedJudge);
      if (unjudged) return void setbacks.push({ result, why: unjudged.reason ?? '', errored: true });
      const isOfBase = old.arm === 'base' && !result.sameArms;
      const staged = inputs.of(today, 'head');
      const hasArmFiles = staged.parts.used?.files?.some((files) => files.length > 0) ?? false;
      again.set(old, regraded(work, trial, today.case, staged, { skills: isOfBase, files: isOfBase && hasArmFiles }));
    };
    await Promise.all(kept.flatMap((each) => each.trials.map((trial) => limit(() => regradeOne(each, trial)))));
    const judge = settings.graderCli ? 'command' : cases[0]?.column.judge?.id;
    const judged = record.columns.map((column) => ({ ...column, judge: column.judge && (judge ?? null) }));
    const rest =
      setbacks.length > 0
        ? ` The old result stands in ${setbacks.length} of its ${counted(setbacks.length + again.size, 'finished behavior trial')}.`
        : '';
    const decided = decide({
      ...record,
      columns: again.size > 0 ? judged : record.columns,
      cases: record.cases.map((result) => ({
        ...result,
        trials: result.trials.map((trial) => again.get(trial) ?? trial),
      })),
      notes: [
        ...record.notes,
        { code: 'regraded', message: `This is a copy of the run, graded again. No agent ran for it.${rest}` },
      ],
    });
    const checks = decided.cases.map(({ trials }) => trials.map((trial) => trial.checks));
    const id = `${record.id}${COPY}${digestOf(checks).slice(0, 8)}`;
    const after: RunRecord = { ...decided, id, ...(isCutShort ? STOPPED : {}) };
    const report = join(folder, 'regraded.html');
    await replaceFile(join(folder, 'regraded.json'), [`${JSON.stringify(after, null, 2)}\n`]);
    await writeHtml(after, report);
    const sorted = setbacks.sort((a, b) => record.cases.indexOf(a.result) - record.cases.indexOf(b.result));
    return {
      run: record.id,
      verdict: { before: record.verdict, after: after.verdict },
      regraded: again.size,
      changes: changesBetween(record, after),
      skipped: groupsOf(sorted, ({ result, why }) => [result.suite, result.id, why].join('\0')).map((same) => {
        const [{ result, ...rest }] = same;
        return { suite: result.suite, id: result.id, trials: same.length, ...rest };
      }),
      agreement: marks && agreementOf(marks, record, after),
      report,
    };
  }

  const counts = cases.map((planned) => {
    const trials = due.flatMap((each) => (each.today === planned ? each.trials : []));
    const known = trials.find(({ metrics }) => metrics.judgeUsage)?.metrics.judgeUsage;
    const judge = needsJudge(planned.case.checks, settings.exact) ? (known ?? JUDGE_USAGE) : NO_USAGE;
    return { trials: trials.length, usage: { agent: NO_USAGE, judge } };
  });
  return { cases, counts, onlyGrades: true, run };
}

/** The run's own suites, so that a fault in another stops nothing. One that has moved is looked for in its skill. */
function scopeOf({ cases, evals, filters }: RunRecord, root = '.'): Pick<SettingsInput, 'mode' | 'paths' | 'skill'> {
  if (evals) return { mode: 'both', paths: filters.paths, skill: filters.skill };
  const places = cases
    .filter(({ mode }) => mode === 'behavior')
    .map(({ suite, skillPath }) => [suite, skillPath ?? suite]);
  const paths = places.flatMap((both) => both.find((path) => existsSync(resolve(root, path))) ?? []);
  return { mode: 'both', paths: [...new Set(paths)] };
}

function marksFor(record: RunRecord, file: string): Mark[] {
  const { run, marks } = readMarks(file);
  if (run.startsWith(record.id + COPY))
    throw badMarks(file, ["These marks were made in regraded.html, whose checks may not be the run's."]);
  const faults =
    run === record.id ? faultsOf(marks, record) : [`These marks are for the run ${run}, and not for ${record.id}.`];
  if (faults.length > 0) throw badMarks(file, faults);
  return marks;
}

/**
 * Grades the behavior trials in a run's folder again, with today's checks and judge, and runs no agent. The run's own
 * files stay as they are. Rejects with `SetupError` on bad input or set-up.
 */
export async function regrade(run: string, options: RegradeOptions = {}): Promise<Regrading> {
  checkArgument('run', run, z.string("Give a run's folder."));
  checkArgument('options', options, optionsSchema({ marks: z.string('Give the path of a file.').optional() }));
  const { marks: given, ...rest } = options;
  const isRecord = basename(run) === 'run.json' && statSync(run, { throwIfNoEntry: false })?.isFile();
  const folder = resolve(isRecord ? dirname(run) : run);
  if (!existsSync(join(folder, 'run.json'))) {
    throw SetupError.of(
      'no-run',
      `${run} holds no run.json.`,
      "Give a run's folder, such as one under .skill-evals/runs.",
    );
  }
  const record = await readRunRecord(join(folder, 'run.json'));
  const file = given ?? [join(folder, 'marks.json')].find((each) => existsSync(each));
  const marks = file === undefined ? undefined : marksFor(record, file);
  const scope = scopeOf(record, rest.root);
  return experiment('regrade', { evals: record.evals, ...rest }, scope, (preparation) =>
    designFor(preparation, folder, record, marks),
  );
}
