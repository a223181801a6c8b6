import * as z from 'zod';
import { type Mode, modeSchema } from '../record/case-result.js';
import { outcomeSchema } from '../record/trial.js';

export const SCHEMA = 1;

const armSchema = z.object({ passed: z.number(), failed: z.number(), trials: z.number() });

const tokensSchema = z.object({
  input: z.number(),
  output: z.number(),
  cache_read: z.number(),
  cache_write: z.number(),
});
export type JournalTokens = z.infer<typeof tokensSchema>;

/** A key that the first release did not read. Another program may have used its name, and that line must still open. */
function added<T extends z.ZodType>(schema: T): z.ZodCatch<z.ZodOptional<T>> {
  return schema.optional().catch(undefined);
}

const resultSchema = z.object({
  id: z.string(),
  mode: modeSchema,
  outcome: outcomeSchema,
  /** The digest of what the case's trials could see. Results with equal digests differ by chance alone. */
  digest: z.string().optional(),
  /** Of the case alone, and of what the base's trials could see. */
  case_digest: added(z.string()),
  base_digest: added(z.string()),
  /** The operating system, and the digest of the options that shape a trial. */
  system: added(z.string()),
  options_digest: added(z.string()),
  /** The head's planned trials, where some trial failed. */
  planned: added(z.object({ passed: z.number(), failed: z.number() })),
  /** What one of the head's trials used, on average. */
  tokens: added(tokensSchema),
  judge_tokens: added(tokensSchema),
  /** Only the trials that this run made. */
  arms: z.object({ head: armSchema, base: armSchema.optional(), without: armSchema.optional() }),
});
export type JournalResult = z.infer<typeof resultSchema>;

const text = z.string().nullish();
const names = z.array(z.string()).nullish();

/** The keys of a line that are read back. The first five are all that Magpie's schema 1 requires. */
const lineSchema = z.object({
  schema: z.literal(SCHEMA),
  skill: z.string(),
  date: z.string(),
  ref: z.string().nullable(),
  model: z.string().nullable(),
  id: text,
  run_id: text,
  path: text,
  timestamp: text,
  branch: text,
  dirty: z.boolean().nullish(),
  pull_request: z.number().nullish(),
  cli: text,
  agent: text,
  agent_version: added(text),
  asked: added(z.array(z.string().nullable())),
  base_branch: added(z.string()),
  run_url: added(z.string()),
  effort: text,
  judge: text,
  notes: text,
  passed: z.number().nullish(),
  failed: z.number().nullish(),
  graded_cases: names,
  failed_cases: names,
  errored_cases: names,
  skill_digest: text,
  results: z.array(resultSchema).nullish(),
  implied: added(z.array(resultSchema)),
  tokens: added(tokensSchema),
  cost: z.object({ usd: z.number().nullish(), cli_calls: added(z.number()) }).nullish(),
  /** An imported row of a table. */
  legacy: z.boolean().nullish(),
  result: text,
  runs: z.number().nullish(),
  /** The row as it was written, where rendering its values would give other bytes. */
  row: text,
  /** Its place in the imported table, from the bottom, and the date that keeps it there. */
  position: z.number().nullish(),
  sort_date: text,
});
export const recordSchema = z.compile(lineSchema);
export type JournalRecord = z.infer<typeof recordSchema>;

const ROUTING = ' (routing)';

/** A case's name in Magpie's lists, which know of no modes. */
export function caseName({ id, mode }: { id: string; mode: Mode }): string {
  return mode === 'routing' ? id + ROUTING : id;
}

/** Each case that a run graded, and whether it passed. A line that does not list what it graded names only failures. */
export function gradedIn(record: JournalRecord): Map<string, boolean> {
  const errored = new Set(record.errored_cases);
  const graded = new Map((record.graded_cases ?? []).filter((name) => !errored.has(name)).map((name) => [name, true]));
  for (const name of record.failed_cases ?? []) graded.set(name, false);
  return graded;
}

function compare(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

/** Oldest first. Lines of the same second stay in their order. */
export function byMoment(a: JournalRecord, b: JournalRecord): number {
  return (
    compare(a.sort_date ?? a.date, b.sort_date ?? b.date) ||
    compare(a.timestamp ?? '', b.timestamp ?? '') ||
    (a.position ?? 0) - (b.position ?? 0)
  );
}

/** The same, whatever the order in which a union merge has left the lines. */
export function byTime(a: JournalRecord, b: JournalRecord): number {
  return byMoment(a, b) || compare(a.id ?? '', b.id ?? '');
}
