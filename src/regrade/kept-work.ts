// An agent's work as a run's folder keeps it. That folder may be a download, so no link in it is followed.
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { NO_ANSWER } from '../agents/questions.js';
import type { Transcript } from '../agents/transcript.js';
import { parseJson } from '../basics/json.js';
import { leaves, locate } from '../files/location.js';
import { readTextIfAble } from '../files/read-text.js';
import { describeCheck } from '../grade/check-kinds.js';
import { readsDiff } from '../grade/needs.js';
import type { TrialInputs } from '../plan/inputs/trial-inputs.js';
import { type CheckResult, outcomeOfChecks, type Trial } from '../record/trial.js';
import { readsRedacted } from '../run/redacted.js';
import { collect, snapshot } from '../run/staging/workspace.js';
import type { TrialResult } from '../run/trial-result.js';
import { isRecordOf } from '../secrets/redact.js';
import type { Case } from '../suites/case.js';
import { type Check, runsCommand, type SingleCheck, singleChecks } from '../suites/check.js';
import { namesakeIn } from './agreement.js';
import { readsEarlierSkill } from './earlier-skill.js';

const stepSchema = z.union([
  z.looseObject({ kind: z.enum(['user', 'assistant']), text: z.string() }),
  z.looseObject({
    kind: z.literal('tool'),
    name: z.string(),
    nativeName: z.string(),
    input: z.record(z.string(), z.unknown()),
  }),
]);
const transcriptSchema = z.object({ answer: z.string(), steps: z.array(stepSchema) });

/** Whether the user said, after the first prompt, what the case says today. */
function hasTurnsOf({ conversation }: Case, steps: Transcript['steps']): boolean {
  const said = steps.flatMap((step) => (step.kind === 'user' ? step.text : [])).slice(1);
  const turns = conversation?.kind === 'scripted' ? conversation.turns.slice(1) : [];
  return (
    turns.every(({ user = '' }, at) => isRecordOf(said[at] ?? '', user)) &&
    said.slice(turns.length).every((text) => text === NO_ANSWER)
  );
}

/** The work, or why it cannot be graded again. */
export async function keptWork(runFolder: string, trial: Trial, today: Case): Promise<TrialResult | string> {
  const { folder, files = [], removed = [], deleted = removed } = trial;
  const text = folder && readTextIfAble(runFolder, `${folder}/transcript.json`);
  const { data } = transcriptSchema.safeParse(text && parseJson(text));
  if (!data || trial.shared) return "The run's folder has no transcript of it.";
  if (!hasTurnsOf(today, (data as Transcript).steps)) return 'The case now has other turns.';
  const home = `${folder}/files`;
  const listed = locate(runFolder, home) === 'folder' ? [...(await snapshot(join(runFolder, home))).files.keys()] : [];
  const kept = await collect(join(runFolder, home), listed.sort());
  if (files.some((file) => !kept.has(file))) return "The run's folder lacks some of the files that the agent made.";
  const gone = deleted.filter((path) => !leaves(path));
  return { trial, transcript: data as Transcript, raw: '', files: [...kept], deleted: gone, undescribed: [] };
}

const NOT_REBUILT =
  "It needs more than a run keeps, such as a commit, a secret or a skill's earlier files. Run the case again.";

/** The path of an installed skill, for any agent. */
const IN_SKILLS = /\bskills[\\/]/;

/** What a trial had from the base, and would have from the checkout when it is rebuilt. */
interface FromBase {
  skills: boolean;
  /** Those of the case's inputs and scripts of which each arm has its own. */
  files: boolean;
}

/** Whether `setup` has now made other files or text than those that the agent worked on, as with a date in them. */
export function startsOtherwise(old: Trial, now: Trial, part: 'paths' | 'diff'): boolean {
  const [then, today] = [old.sinceSetup?.[part], now.sinceSetup?.[part]];
  return Boolean(old.deleted && then && today) && then !== today;
}

/** Whether a check would look at something that the trial had and that cannot be rebuilt. */
function looksAtLost(check: Check, old: Trial, { mocks, setup }: Case, fromBase: FromBase): boolean {
  const isOfTurn = check.kind === 'group' && check.within?.turn !== undefined;
  return singleChecks([check]).some((each) => {
    const isLost = !old.deleted || fromBase.files || (fromBase.skills && IN_SKILLS.test(JSON.stringify(each)));
    // The mocks would start afresh, with answers that the agent had used up. `setup` would make other hashes and dates.
    // A command might also follow a path into the workspace that is gone.
    if (runsCommand(each) || each.kind === 'custom')
      return isLost || mocks !== undefined || Boolean(setup?.length || old.namesWorkspace);
    if (each.kind === 'limit') return isOfTurn && each.measure === 'seconds';
    const readsFiles =
      each.kind === 'text'
        ? ['diff', 'created'].includes(each.of)
        : each.kind === 'json' || each.kind === 'json-schema'
          ? each.file !== undefined
          : ['file', 'glob'].includes(each.kind);
    return readsFiles && isLost;
  });
}

/** The old result of the very check that gave `check`. Where a trial has no digests, the wording must do. */
function unchangedIn(old: Trial, check: CheckResult, now: Trial): CheckResult | undefined {
  const digestIn = ({ checks, checkDigests }: Trial, result: CheckResult): string | undefined =>
    checkDigests?.at(checks.indexOf(result) - checks.length);
  const digest = digestIn(now, check);
  if (!old.checkDigests || !digest) return namesakeIn(old.checks, check, now.checks);
  return old.checks.find((each) => digestIn(old, each) === digest && each.informational === check.informational);
}

/**
 * The old trial with today's results. A check of what cannot be rebuilt exactly, as after a commit, keeps its result if it
 * is unchanged, and is otherwise ungraded.
 */
export function regraded(work: TrialResult, now: Trial, today: Case, inputs: TrialInputs, fromBase: FromBase): Trial {
  const old = work.trial;
  const [lacksSecret, lacksSkill] = [readsRedacted(work), readsEarlierSkill(work.transcript, inputs)];
  const lacksStart = (check: SingleCheck): boolean => readsDiff([check]) && startsOtherwise(old, now, 'diff');
  const withMembers = (check: Check): Check[] => [
    check,
    ...(check.kind === 'group' ? check.checks.flatMap(withMembers) : []),
  ];
  const lost = today.checks
    .flatMap(withMembers)
    .filter(
      (check) =>
        looksAtLost(check, old, today, fromBase) ||
        singleChecks([check]).some((each) => lacksSecret(each) || lacksSkill(each) || lacksStart(each)),
    )
    .map(describeCheck);
  const settled = (check: CheckResult, mayKeep = true): CheckResult => {
    if (!lost.some((text) => isRecordOf(check.text, text))) return check;
    const { kind, text, informational } = check;
    const before = mayKeep ? unchangedIn(old, check, now) : undefined;
    if (before && before.outcome !== 'errored') return before;
    return { kind, text, informational, outcome: 'ungraded', reason: NOT_REBUILT };
  };
  // A weighted score is worded alike whatever its members, which are shown after it.
  const members = (all: CheckResult[]): string[][] =>
    all.filter(({ informational }) => informational).map(({ text, outcome }) => [text, outcome]);
  const isScoreAlike = isDeepStrictEqual(members(old.checks), members(now.checks.map((check) => settled(check))));
  const checks = now.checks.map((check) => settled(check, check.kind !== 'group' || isScoreAlike));
  const metrics = { ...old.metrics, judgeUsage: now.metrics.judgeUsage };
  return {
    ...old,
    outcome: outcomeOfChecks(checks),
    checks,
    checkDigests: now.checkDigests,
    error: undefined,
    metrics,
  };
}
