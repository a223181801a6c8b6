import * as z from 'zod';
import { type Usage, usageSchema } from './usage.js';

export const outcomeSchema = z.enum(['passed', 'failed', 'errored', 'ungraded']);
export type Outcome = z.infer<typeof outcomeSchema>;

export const armSchema = z.enum(['head', 'base', 'without']);
export type Arm = z.infer<typeof armSchema>;

/** A `follow-up` trial was added because a planned one failed, so it stays out of every rate. */
export const stageSchema = z.enum(['planned', 'follow-up']);
export type Stage = z.infer<typeof stageSchema>;

export const checkResultSchema = z.object({
  kind: z.string(),
  /** What was expected, as a sentence. */
  text: z.string(),
  outcome: outcomeSchema,
  /** What happened. */
  reason: z.string().optional(),
  /** The judge's quotation from the transcript or a file. */
  evidence: z.string().optional(),
  /** Present where a judge decided it. */
  votes: z.object({ passed: z.number(), failed: z.number() }).optional(),
  /** A metric's measured value. */
  value: z.union([z.number(), z.boolean()]).optional(),
  /** For a check that failed on time: its limit, and by how much it was missed, which is 0 for work that was cut off. */
  late: z.object({ limitMs: z.number(), byMs: z.number() }).optional(),
  /** It is shown and does not count towards the trial's outcome. */
  informational: z.boolean().optional(),
  /** In a conversation: the turn, from 1, and the kind of failure. */
  turn: z.number().optional(),
  failure: z.string().optional(),
});
export type CheckResult = z.infer<typeof checkResultSchema>;

const errorKindSchema = z.enum([
  'timeout',
  'crash',
  'model',
  'judge',
  'hook',
  /** The case cannot be staged. Trying again cannot help. */
  'fixture',
  /** The trial reached its own cap on cost. Trying again cannot help. */
  'budget',
  /** The run stopped before or during the trial. */
  'stopped',
]);
export type ErrorKind = z.infer<typeof errorKindSchema>;

/** Thrown where a trial cannot find out. It costs that trial and no other. */
export class TrialError extends Error {
  readonly kind: ErrorKind;
  /** What the failed work cost, by the agent's own account. */
  readonly usage: Usage | undefined;

  constructor(kind: ErrorKind, message: string, usage?: Usage) {
    super(message);
    this.name = 'TrialError';
    this.kind = kind;
    this.usage = usage;
  }
}

export const routingCapSchema = z.enum(['max-tool-calls', 'max-inspection-calls']);
export type RoutingCap = z.infer<typeof routingCapSchema>;

export const trialSchema = z.object({
  arm: armSchema,
  stage: stageSchema,
  /** From 0 within its arm and stage. A retry after an error has the same index. */
  index: z.number(),
  outcome: outcomeSchema,
  error: z.object({ kind: errorKindSchema, message: z.string() }).optional(),
  routing: z
    .object({
      result: z.enum(['correct-trigger', 'true-negative', 'missed', 'wrong-skill', 'false-trigger']),
      /** The installed skill that took the prompt. */
      fired: z.string().nullable(),
      /** Other skills that the same reply called. */
      alsoFired: z.array(z.string()).optional(),
      /** Skills that the model asked for and that are not installed. */
      unknown: z.array(z.string()).optional(),
      /** The limit that ended the trial before any skill fired. */
      cap: routingCapSchema.optional(),
    })
    .optional(),
  checks: z.array(checkResultSchema),
  /** In behavior mode with a skill installed: whether the agent loaded it. */
  skillLoaded: z.boolean().optional(),
  /** The skills, and slash commands as in `/serve`, that it loaded although neither the case nor its skill names them. */
  alsoLoaded: z.array(z.string()).optional(),
  /** The start of the agent's final answer. */
  answer: z.string().optional(),
  conversation: z
    .object({
      /** How it ended, as a sentence. */
      ending: z.string(),
      turns: z.array(
        z.object({
          status: z.enum([...outcomeSchema.options, 'not-run']),
          durationMs: z.number(),
          user: z.string().optional(),
          reply: z.string().optional(),
          calls: z.array(z.string()).optional(),
        }),
      ),
    })
    .optional(),
  /** The workspace files that the agent made or changed. */
  files: z.array(z.string()).optional(),
  /** Those that it deleted. Present only where the two lists are all that the agent did to the workspace. */
  deleted: z.array(z.string()).optional(),
  /** Those that it deleted, where it did more than the two lists tell, such as a commit. */
  removed: z.array(z.string()).optional(),
  /** Its answer or one of its files holds the workspace's path, which leads nowhere once the trial is over. */
  namesWorkspace: z.boolean().optional(),
  /** After `setup`, which may not do the same twice: digests of the paths that it created and deleted, and of its diff. */
  sinceSetup: z.object({ paths: z.string(), diff: z.string().optional() }).optional(),
  /** Of the case's own checks, whose results end `checks`: a digest of each as it was written, with the code that it ran. */
  checkDigests: z.array(z.string()).optional(),
  metrics: z.object({
    durationMs: z.number(),
    steps: z.number(),
    toolCalls: z.record(z.string(), z.number()),
    /** The agent's. For a cached trial, what it cost when it ran. */
    usage: usageSchema,
    /** The judge's and the simulated user's. */
    judgeUsage: usageSchema.optional(),
    stderrTail: z.string().optional(),
  }),
  cached: z.boolean().optional(),
  /** Of all that decided its result, where a run on another machine may use that result. */
  key: z.string().optional(),
  /** It is cached, and comes from the data branch, which has no transcript. */
  shared: z.boolean().optional(),
  /** Relative to the run's folder. It holds `trial.json`, `transcript.json`, `raw.jsonl` and `files/`. */
  folder: z.string().optional(),
  /** A reader's mark, applied by `review`. */
  review: z.object({ mistake: z.enum(['agent', 'grader', 'case']).optional(), note: z.string().optional() }).optional(),
});
export type Trial = z.infer<typeof trialSchema>;

/** How long a result may stand in for a fresh trial. */
export const RESULT_LIFETIME_MS = 7 * 24 * 60 * 60 * 1000;

/** Which of a case's trials is meant. */
export type TrialPosition = Pick<Trial, 'arm' | 'stage' | 'index'>;

/** A metric that has a value and no bar to hold it to. */
function isOnlyMeasured({ outcome, value }: CheckResult): boolean {
  return outcome === 'ungraded' && value !== undefined;
}

/** A pass needs every check that counts to have passed. A proven failure outweighs an error or an undecided check. */
export function outcomeOfChecks(checks: readonly CheckResult[]): Outcome {
  const counted = checks.filter((check) => !check.informational && !isOnlyMeasured(check));
  const order: Outcome[] = ['failed', 'errored', 'ungraded', 'passed'];
  return order.find((outcome) => counted.some((check) => check.outcome === outcome)) ?? 'ungraded';
}

/** Whether the run stopped before the trial could end. */
export function wasStopped({ error }: Trial): boolean {
  return error?.kind === 'stopped';
}

/** Whether the trial did not run, since it would have lacked what its case requires. */
export function isHeldOut({ checks }: Trial): boolean {
  return checks.some(({ kind }) => kind === 'requires');
}
