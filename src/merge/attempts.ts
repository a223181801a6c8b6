import { lstat, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';

/** Lies beside what a CI job leaves, since every attempt's results stay after the job is run again. */
export const ATTEMPT_FILE = 'attempt.json';
const MOST_BYTES = 4096;

const attemptSchema = z.object({
  /** The same for every job and attempt of one evaluation. */
  run: z.string(),
  job: z.string(),
  attempt: z.int().min(1),
  /** Every other job waits for this one, and so is run again whenever it is. */
  isFirst: z.boolean().optional(),
});
export type Attempt = z.infer<typeof attemptSchema>;

export function writeAttempt(folder: string, attempt: Attempt): Promise<void> {
  return writeFile(join(folder, ATTEMPT_FILE), JSON.stringify(attempt));
}

/** Undefined where the folder does not say. */
export async function readAttempt(folder: string): Promise<Attempt | undefined> {
  const file = join(folder, ATTEMPT_FILE);
  try {
    const stats = await lstat(file);
    if (!stats.isFile() || stats.size > MOST_BYTES) return undefined;
    return attemptSchema.parse(JSON.parse(await readFile(file, 'utf8')));
  } catch {
    return undefined;
  }
}

/** Leaves out what a job left before it was run again, even if it has left no result since. */
export function ofLatestAttempts<T extends { made?: Attempt }>(parts: T[]): T[] {
  const replaces = (later: Attempt | undefined, { run, job, attempt }: Attempt): boolean =>
    later?.run === run && later.attempt > attempt && (later.job === job || later.isFirst === true);
  return parts.filter(({ made }) => !made || !parts.some((other) => replaces(other.made, made)));
}
