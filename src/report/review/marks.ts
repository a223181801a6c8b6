import { readFile, stat } from 'node:fs/promises';
import { z } from 'zod';
import { messageOf, SetupError } from '../../problem.js';

const MOST_BYTES = 10_000_000;
const index = z.int().min(0);

const markSchema = z.strictObject({
  /** Indexes into the record's `cases`, and into that case's `trials`. */
  case: index,
  trial: index,
  mistake: z.enum(['agent', 'grader', 'case']).optional(),
  note: z.string().optional(),
  checks: z.array(z.strictObject({ check: index, outcome: z.enum(['passed', 'failed']) })).default([]),
});
export type Mark = z.infer<typeof markSchema>;

/** What the report's "Export marks" saves. */
const marksSchema = z.strictObject({ schema: z.literal(1), run: z.string(), marks: z.array(markSchema) });

export function badMarks(file: string, messages: string[]): SetupError {
  const remedy = "Export the marks again from the run's report.html.";
  return new SetupError(messages.map((message) => ({ level: 'error', code: 'bad-marks', file, message, remedy })));
}

async function readJson(file: string): Promise<unknown> {
  try {
    if ((await stat(file)).size > MOST_BYTES) throw new Error('it is larger than 10 MB');
    return JSON.parse(new TextDecoder().decode(await readFile(file)));
  } catch (error) {
    throw badMarks(file, [`The marks cannot be read: ${messageOf(error)}.`]);
  }
}

export async function readMarks(file: string): Promise<z.infer<typeof marksSchema>> {
  const parsed = marksSchema.safeParse(await readJson(file));
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => `${path.join('.') || 'The top level'}: ${message}.`);
  throw badMarks(file, faults.slice(0, 20));
}
