import * as z from 'zod';
import type { Transcript } from '../agents/transcript.js';
import { callsOf } from '../agents/transcript.js';
import { groupsOf } from '../basics/group-by.js';
import { JUDGE_ERROR } from '../grade/decision.js';
import type { Grades } from '../grade/evidence.js';
import {
  type CheckResult,
  outcomeOfChecks,
  routingCapSchema,
  type Trial,
  TrialError,
  type TrialPosition,
  trialSchema,
} from '../record/trial.js';
import { addUsage, NO_USAGE, type Usage } from '../record/usage.js';
import { toolsSummarySchema } from '../tools/tools.js';
import type { TrialLog } from './trial-log.js';

const MAX_ANSWER_CHARS = 2_000;
const MODEL_DELAY = 'model_delay';

export const trialResultSchema = z.object({
  /** The part that goes into the run record. */
  trial: trialSchema,
  transcript: z.custom<Transcript>(),
  raw: z.string(),
  /** The bytes of the files that the agent made or changed, one character to a byte. */
  files: z.array(z.tuple([z.string(), z.string()])),
  /** The seeded files that the agent deleted. Present only if this and `files` are enough to rebuild the workspace. */
  deleted: z.array(z.string()).optional(),
  /** Whether those files or the answer hold the workspace's path, which a rebuilt one does not have. */
  namesWorkspace: z.boolean().optional(),
  /** In routing: the skills that took the prompt, by their names on this arm, and whether each is one of the catalog's. */
  decision: z
    .object({
      fired: z.array(z.object({ name: z.string(), ours: z.boolean() })),
      unknown: z.array(z.string()),
      cap: routingCapSchema.optional(),
    })
    .optional(),
  model: z.string().optional(),
  effort: z.string().optional(),
  /** The judge, where its server gave it a name. */
  judge: z.string().optional(),
  /** Installed skills that the agent listed with no description. */
  undescribed: z.array(z.string()),
  tools: toolsSummarySchema.optional(),
  failedHooks: z.array(z.string()).optional(),
});

/** The result of every kind of trial: what a runner gives, the cache keeps and the engine returns. */
export type TrialResult = z.infer<typeof trialResultSchema> & {
  /** When each answer that comes from the cache was given. A trial that is graded again has a fresh judge. */
  cachedAt?: { model: number; judge?: number };
};

type LoggedTrial = { position: TrialPosition; log: TrialLog };
type OwnFields = Pick<Trial, 'outcome'> & Partial<Trial>;

export function resultOf({ position, log }: LoggedTrial, fields: OwnFields, judgeUsage?: Usage): TrialResult {
  const { transcript, usage, model, effort, linesLeftOut } = log;
  const calls = groupsOf(callsOf(transcript.steps), (call) => call.name);
  const metrics = {
    durationMs: Math.round(log.durationMs),
    steps: transcript.steps.filter((step) => step.kind !== 'user').length,
    toolCalls: Object.fromEntries(calls.map((same) => [same[0].name, same.length])),
    usage,
    judgeUsage: judgeUsage?.requests ? judgeUsage : undefined,
    stderrTail: log.stderrTail?.slice(-MAX_ANSWER_CHARS) || undefined,
  };
  const answer = transcript.answer.slice(0, MAX_ANSWER_CHARS) || undefined;
  const raw = linesLeftOut ? `${log.raw}${JSON.stringify({ linesLeftOut })}\n` : log.raw;
  const trial = { ...position, checks: [], answer, metrics, ...fields };
  // Work whose time an outage has stretched must not be held to another limit later.
  const work = log.delays.lostMs(Infinity) > 0 ? { files: log.work.files } : log.work;
  return {
    trial,
    transcript,
    raw,
    ...work,
    model,
    effort,
    undescribed: [...log.undescribed],
    tools: log.tools?.summary(),
    failedHooks: log.failedHooks.length > 0 ? log.failedHooks : undefined,
  };
}

export function erroredResult(trial: LoggedTrial, { kind, message }: TrialError): TrialResult {
  return resultOf(trial, { outcome: 'errored', error: { kind, message } });
}

/** The result of a trial that checks decide: those of its conversation, if it had one, and then `grades`. */
export function gradedResult(trial: LoggedTrial, grades: Grades[] = [], fields: Partial<Trial> = {}): TrialResult {
  const { conversation, checks: byTurn = [], judgeUsage = NO_USAGE, error: cutShort } = trial.log.conversation ?? {};
  const checks = [...byTurn, ...grades.flatMap((each) => each.checks)].map((check) => excuseDelay(check, trial.log));
  // What else failed may have done so because the work was cut off.
  const delayed = checks.find((check) => check.failure === MODEL_DELAY);
  const outcome = delayed ? 'errored' : outcomeOfChecks(checks);
  const cause = delayed ? new TrialError('model', delayed.reason ?? '') : cutShort;
  const error = outcome === 'errored' ? errorOf(checks, cause) : undefined;
  const usage = grades.map((each) => each.usage).reduce(addUsage, judgeUsage);
  return resultOf(trial, { outcome, checks, error, conversation, ...fields }, usage);
}

/** A limit on time is undecided if it might have held with a model that worked. */
function excuseDelay(check: CheckResult, { delays, modelError }: TrialLog): CheckResult {
  if (!check.late) return check;
  const lostMs = delays.lostMs(check.late.limitMs);
  if (!modelError && lostMs <= check.late.byMs) return check;
  const why =
    modelError?.message ?? `${(lostMs / 1000).toFixed(1)} s went on waiting for a model that was failing or silent.`;
  return { ...check, outcome: 'errored', failure: MODEL_DELAY, reason: `${check.reason} ${why}` };
}

function errorOf(checks: CheckResult[], cutShort: TrialError | undefined): Trial['error'] {
  if (cutShort) return { kind: cutShort.kind, message: cutShort.message };
  const errored = checks.filter((check) => check.outcome === 'errored' && !check.informational);
  const byJudge = errored.find((check) => check.failure === JUDGE_ERROR);
  return {
    kind: byJudge ? 'judge' : errored[0]?.kind === 'hook' ? 'hook' : 'crash',
    message: (byJudge ?? errored[0])?.reason ?? 'A check could not be decided.',
  };
}

export function withFields(result: TrialResult, fields: Partial<Trial>): TrialResult {
  return { ...result, trial: { ...result.trial, ...fields } };
}
