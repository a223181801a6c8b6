import * as z from 'zod';

const index = z.int().min(0);

/** What a reader says of one trial in the report. */
export const markSchema = z.strictObject({
  /** Indexes into the record's `cases`, and into that case's `trials`. */
  case: index,
  trial: index,
  mistake: z.enum(['agent', 'grader', 'case']).optional(),
  note: z.string().optional(),
  checks: z.array(z.strictObject({ check: index, outcome: z.enum(['passed', 'failed']) })).default([]),
});
export type Mark = z.infer<typeof markSchema>;
