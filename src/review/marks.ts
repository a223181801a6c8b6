import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import * as z from 'zod';
import { SetupError } from '../basics/problem.js';
import { readDocument } from '../files/read-document.js';
import { markSchema } from '../record/mark.js';

/** What the report's "Export marks" saves. */
const marksSchema = z.strictObject({ schema: z.literal(1), run: z.string(), marks: z.array(markSchema) });

export function badMarks(file: string, messages: string[]): SetupError {
  const remedy = "Export the marks again from the run's report.html.";
  return new SetupError(messages.map((message) => ({ level: 'error', code: 'bad-marks', file, message, remedy })));
}

export function readMarks(file: string): z.infer<typeof marksSchema> {
  if (!existsSync(file)) throw badMarks(file, ['There is no such file.']);
  const path = realpathSync(file);
  const parsed = marksSchema.safeParse(readDocument(dirname(path), basename(path)).value);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => `${path.join('.') || 'The top level'}: ${message}.`);
  throw badMarks(file, faults.slice(0, 20));
}
