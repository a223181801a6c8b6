import * as z from 'zod';
import { pastSchema } from './past.js';
import { outcomeSchema, trialSchema, wasStopped } from './trial.js';

export const modeSchema = z.enum(['routing', 'behavior']);
export type Mode = z.infer<typeof modeSchema>;

/** How a case's planned trials give one outcome. Without a rule, all must pass. */
const passRuleSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('pass^k') }),
  z.object({ kind: z.literal('pass@k') }),
  /** A trigger list's: the skill fires at a rate of at least `rate` where it should, and under it where it should not. */
  z.object({ kind: z.literal('trigger-rate'), rate: z.number() }),
]);
export type PassRule = z.infer<typeof passRuleSchema>;

const importanceSchema = z.object({
  severity: z.enum(['P0', 'P1', 'P2']).optional(),
  purpose: z.enum(['capability', 'regression']).optional(),
});

/** What is known of a case before any trial. The gate reads nothing else but the trials. */
const caseFactsSchema = z.object({
  /** The skill's name; null for shared negatives and targets. */
  skill: z.string().nullable(),
  skillPath: z.string().nullable(),
  suite: z.string(),
  /** Where the case is written. */
  file: z.string(),
  line: z.number().optional(),
  id: z.string(),
  /** What its author calls it, beside its id. */
  name: z.string().optional(),
  mode: modeSchema,
  /** An index into the record's `columns`. */
  column: z.number(),
  /** In a shard: its place among the whole run's cases, from 0. `merge` orders by it, and finds gaps. */
  position: z.number().optional(),
  /** Of the case and of all that its head trials could see. Runs with equal digests tested the same thing. */
  digest: z.string().optional(),
  /** Of the case alone: what it asks, and how that is checked. */
  caseDigest: z.string().optional(),
  /** The operating system that its trials ran on. */
  system: z.string().optional(),
  /** Of the options that shape a trial. */
  optionsDigest: z.string().optional(),
  /** As `digest`, for the base's trials of a case that the change leaves as it is, with the same agent and model. */
  baseDigest: z.string().optional(),
  past: pastSchema.optional(),
  /** In routing: the catalog that was installed. */
  catalog: z.string().optional(),
  prompt: z.string(),
  /** In routing: `skill` is the one that should fire or stay quiet, and null where none may fire. */
  trigger: z.object({ expect: z.enum(['fire', 'quiet', 'none']), skill: z.string().nullable() }).optional(),
  /** A routing case made from a behavior prompt. It blocks only as a regression. */
  implied: z.boolean(),
  /** Against the base. Every case is `new` where there is no base, or where the base lacks its skill. */
  change: z.enum(['new', 'edited', 'unchanged']),
  /** Whether the base has this case's skill, so that a `base` arm can run. */
  comparable: z.boolean(),
  plannedTrials: z.number(),
  rule: passRuleSchema.optional(),
  /** As the base has them. */
  ...importanceSchema.shape,
  /** What the change sets them to, where that differs. */
  proposed: importanceSchema.optional(),
  /** The base's version of a case that the change removes or edits. Its id ends in `@base`, and it is outside every rate. */
  former: z.enum(['removed', 'edited']).optional(),
  /** The case once more, in a plugin that the change edits and its usual trial does not show. Its id ends in `@PLUGIN`. */
  inOtherPlugin: z.boolean().optional(),
  /** The change touches nothing that this case tests, so its two arms are the same. */
  sameArms: z.boolean().optional(),
  /** Why it cannot be staged, and whether the base has the same fault. `dropped`: the base ran it, and the head would not. */
  fault: z.object({ message: z.string(), onBase: z.boolean(), dropped: z.boolean().optional() }).optional(),
});
export type CaseFacts = z.infer<typeof caseFactsSchema>;

const standingSchema = z.enum([
  'passing',
  /** Worse than on the base or, where there is none, than in its history. */
  'regressed',
  'fixed',
  'flaky',
  'already-failing',
  'new-failing',
  /** Failed under a gate that does not compare: `strict` or `off`. */
  'failing',
  'errored',
  'ungraded',
]);
export type Standing = z.infer<typeof standingSchema>;

export const caseResultSchema = caseFactsSchema.extend({
  /** Of the head's planned trials, by the case's rule. */
  outcome: outcomeSchema,
  standing: standingSchema,
  /** Whether this case by itself fails the run. */
  blocks: z.boolean(),
  /** The standing's grounds in words and counts, such as "base 6 of 6, this change 0 of 6". */
  evidence: z.string(),
  trials: z.array(trialSchema),
  /** For an edited case that fails: the trials of the base's version of it, on the base. */
  trialsBefore: z.array(trialSchema).optional(),
});
export type CaseResult = z.infer<typeof caseResultSchema>;

/** A case with its trials, before the gate has spoken. */
export type TriedCase = CaseFacts & Pick<CaseResult, 'trials' | 'trialsBefore'>;

/** Whether it fell against its own history, in a run that has no base. */
export function hasDrifted({ standing, comparable }: Pick<CaseResult, 'standing' | 'comparable'>): boolean {
  return standing === 'regressed' && !comparable;
}

/** It errored only because the run stopped first, which says nothing about the case. */
export function neverFinished({ standing, fault, trials }: CaseResult): boolean {
  return standing === 'errored' && !fault && trials.every((trial) => trial.outcome !== 'errored' || wasStopped(trial));
}

/** Whether a suite of the head holds the case as it ran. Only such cases enter rates and journals. */
export function isWritten({ implied, former }: Pick<CaseFacts, 'implied' | 'former'>): boolean {
  return !implied && !former;
}
