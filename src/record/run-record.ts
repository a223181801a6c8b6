import * as z from 'zod';
import { problemSchema } from '../basics/problem.js';
import { type CaseResult, caseResultSchema, modeSchema } from './case-result.js';
import { usageSchema } from './usage.js';

const verdictSchema = z.enum(['pass', 'fail', 'inconclusive', 'skipped']);
export type Verdict = z.infer<typeof verdictSchema>;

const policySchema = z.object({
  gate: z.enum(['regression', 'strict', 'off']),
  minAccuracy: z.number().optional(),
  /** The trials of the routing cases that the change did not select. Only `minAccuracy` uses it. */
  unselectedRouting: z.number().optional(),
  protectCases: z.boolean().optional(),
  requireEvals: z.boolean().optional(),
  /** Whether behavior cases also run on the `without` arm. */
  baseline: z.boolean(),
  /** The cases of one column in the whole run, all shards together: the gate divides its error budget by it. */
  caseCount: z.number(),
});
export type Policy = z.infer<typeof policySchema>;

/** One agent with one model. Each is gated and journaled on its own. */
const columnSchema = z.object({
  agent: z.string(),
  agentVersion: z.string().nullable(),
  /** The id that the requests named, else the one asked for. */
  model: z.string().nullable(),
  effort: z.string().nullable(),
  judge: z.string().nullable(),
  /** The model, effort and judge as they were asked for, which a shard knows even if it made no request. */
  asked: z.array(z.string().nullable()).optional(),
  /** `--cli` and `--grader-cli`, with credentials redacted. */
  cli: z.string().optional(),
  graderCli: z.string().optional(),
  /** Set by `merge` on the column of cases that ran once more, on this other operating system. */
  system: z.string().optional(),
});
export type Column = z.infer<typeof columnSchema>;

/** Something that a reader of the report should know, in a sentence or two. */
const noteSchema = z.object({ code: z.string(), message: z.string() });
export type Note = z.infer<typeof noteSchema>;

const revisionSchema = z.object({ commit: z.string(), branch: z.string(), dirty: z.boolean() });
export type Revision = z.infer<typeof revisionSchema>;

export const runRecordSchema = z.object({
  schema: z.literal(1),
  id: z.string(),
  /** Of skill-evals. */
  version: z.string(),
  startedAt: z.string(),
  durationMs: z.number(),
  verdict: verdictSchema,
  /** Why, in one sentence of plain text. */
  reason: z.string(),
  /** The offline model produced it: an estimate, and not an evaluation. */
  estimate: z.boolean(),
  /** `review` has applied a reader's marks. */
  reviewed: z.boolean().optional(),
  policy: policySchema,
  columns: z.array(columnSchema.extend({ verdict: verdictSchema, reason: z.string() })),
  /** The head as it was before the first trial; null outside git. */
  revision: revisionSchema.nullable(),
  /** The base's commit. */
  base: z.string().nullable(),
  /** The branch that the change is for, where that is known. */
  baseBranch: z.string().optional(),
  pullRequest: z.number().optional(),
  runUrl: z.string().optional(),
  /** Null where no trial ran. */
  sandbox: z.enum(['bubblewrap', 'docker', 'none']).nullable(),
  filters: z.object({
    mode: z.enum(['routing', 'behavior', 'both']),
    paths: z.array(z.string()),
    skill: z.array(z.string()),
    only: z.array(z.string()),
    tag: z.array(z.string()),
  }),
  /** `--evals` and `--bot-url`, without which a case cannot be run again. */
  evals: z.string().optional(),
  botUrl: z.string().optional(),
  /** `index` counts from 1. A shard that is due on several `systems` has a record for each, which names its `system`. */
  shard: z
    .object({
      index: z.number(),
      count: z.number(),
      system: z.string().optional(),
      systems: z.array(z.string()).optional(),
      /** A digest of the whole run's cases, and of each option that all its shards must agree on. */
      digests: z.record(z.string(), z.string()).optional(),
    })
    .optional(),
  /** Why the run ended early or evaluated nothing. It cannot pass then. */
  stopped: z
    .object({
      cause: z.enum(['interrupted', 'budget', 'no-key', 'missing-shard', 'held-back', 'estimate']),
      /** What interrupted it, unless a signal did: a fault in the set-up, or a vendor that took no more requests. */
      fault: z.enum(['set-up', 'unavailable']).optional(),
      message: z.string(),
    })
    .optional(),
  /** The skills whose cases were selected, and those that the change touched. */
  skills: z.array(
    z.object({
      name: z.string(),
      path: z.string(),
      /** Of the files that a trial installs. */
      digest: z.string(),
      changed: z.boolean(),
      hasSuites: z.boolean(),
      modes: z.array(modeSchema),
      why: z.string(),
      /** Present where the change edited the description. */
      description: z.object({ before: z.string(), after: z.string() }).optional(),
    }),
  ),
  suites: z.array(
    z.object({ path: z.string(), dialect: z.string(), skillPath: z.string().nullable(), journal: z.string() }),
  ),
  /** The base's cases that the change removed or edited. */
  caseChanges: z.array(z.object({ suite: z.string(), id: z.string(), change: z.enum(['removed', 'edited']) })),
  cases: z.array(caseResultSchema),
  /** A confirmed description that mends a routing regression. Present, if empty, wherever one was asked for. */
  suggestions: z.array(z.object({ skillPath: z.string(), description: z.string(), reason: z.string() })).optional(),
  problems: z.array(problemSchema),
  notes: z.array(noteSchema),
  /** What this run spent, judge included. Cached trials add nothing. */
  usage: usageSchema,
  /** Earlier runs from the base's journals, for display. The gate reads each case's `past`. */
  history: z
    .array(
      z.object({
        suite: z.string(),
        /** The column whose agent and model made these runs. Without it, they may be of several. */
        column: z.number().optional(),
        /** Oldest first. */
        runs: z.array(
          z.object({ date: z.string(), passed: z.number(), graded: z.number(), costUsd: z.number().nullable() }),
        ),
        cases: z.array(z.object({ id: z.string(), mode: modeSchema, passed: z.number(), graded: z.number() })),
      }),
    )
    .optional(),
});
export type RunRecord = z.infer<typeof runRecordSchema>;

type Stopped = NonNullable<RunRecord['stopped']>;
/** `fault` where there is one, else `cause`. Programs switch on `cause`, so that list never grows. */
export type StopReason = NonNullable<Stopped['fault']> | Stopped['cause'];

/** The earlier runs of a case's suite, with its agent and model. */
export function historyFor(
  history: RunRecord['history'],
  { suite, column }: Pick<CaseResult, 'suite' | 'column'>,
): NonNullable<RunRecord['history']>[number] | undefined {
  return history?.find((each) => each.suite === suite && (each.column ?? column) === column);
}

export const EXIT_STATUS: Record<Verdict, number> = { pass: 0, skipped: 0, fail: 1, inconclusive: 3 };

/** The most jobs that a GitHub matrix can have. */
export const MOST_SHARDS = 256;
