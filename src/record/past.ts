import * as z from 'zod';

const countsSchema = z.object({ passed: z.number(), failed: z.number() });
export type Counts = z.infer<typeof countsSchema>;

/** One earlier run's trials of a case, on content that was merged. */
const pastRunSchema = countsSchema.extend({
  date: z.string(),
  /** Those of its trials that did not depend on another's result. */
  planned: countsSchema.optional(),
  /** Of all that the trials could see, where the journal's line has one that can be compared with today's. */
  digest: z.string().optional(),
  model: z.string().optional(),
  agentVersion: z.string().optional(),
  judge: z.string().optional(),
});
export type PastRun = z.infer<typeof pastRunSchema>;

/** What the journals know of one case with one agent and model. */
export const pastSchema = z.object({
  /** Oldest first. */
  runs: z.array(pastRunSchema),
  /** Whether it describes the base well enough to choose the follow-up trials. */
  steers: z.boolean(),
});
export type Past = z.infer<typeof pastSchema>;
