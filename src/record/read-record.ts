import { lstat, readFile } from 'node:fs/promises';
import * as z from 'zod';
import { decodeText } from '../basics/decode-text.js';
import { messageOf, SetupError } from '../basics/problem.js';
import { MOST_SHARDS, type RunRecord, runRecordSchema } from './run-record.js';

const MOST_BYTES = 256 * 2 ** 20;
const YEAR_MS = 365 * 24 * 3600 * 1000;

/** Relative, with forward slashes, and leading nowhere else on any system. */
function staysInside(path: string): boolean {
  return !/[\\\0]|^[a-z]:/i.test(path) && path.split('/').every((part) => !/^[. ]*$/.test(part));
}

const inside = z.string().refine(staysInside, 'expected a relative path that stays inside its folder');

/** The keys that `merge` acts on are checked more strictly than their types, since a record may come from a fork. */
const strictParts = z.object({
  startedAt: z.iso.datetime({ offset: true }),
  durationMs: z.number().min(0).max(YEAR_MS),
  policy: z.object({ caseCount: z.int().min(0) }),
  shard: z
    .object({
      index: z.int().min(1),
      count: z.int().max(MOST_SHARDS),
      system: z.string().regex(/^\w+$/).optional(),
      systems: z.array(z.string()).optional(),
    })
    .refine(({ system, systems }) => (systems ? systems.includes(system ?? '') : !system), 'expected one of `systems`')
    .refine(({ index, count }) => index <= count, 'expected an index no greater than the count')
    .optional(),
  suites: z.array(z.object({ journal: inside.endsWith('.jsonl') })),
  cases: z.array(
    z.object({
      column: z.int().min(0),
      plannedTrials: z.int().min(1),
      trials: z.array(z.object({ folder: inside.startsWith('trials/').optional() })),
    }),
  ),
});

/** Reads and checks a `run.json`, wherever it came from. Rejects with a `SetupError` that names the file and the key. */
export async function readRunRecord(file: string): Promise<RunRecord> {
  try {
    const stats = await lstat(file);
    if (!stats.isFile()) throw new Error('it is not a plain file');
    if (stats.size > MOST_BYTES) throw new Error(`it is larger than ${MOST_BYTES / 2 ** 20} MiB`);
    const record = runRecordSchema.parse(JSON.parse(decodeText(await readFile(file), 'utf-8')));
    strictParts.parse(record);
    // Such a case would belong to no verdict, and so could fail unseen.
    const stray = record.cases.findIndex(({ column }) => column >= record.columns.length);
    if (stray >= 0) throw new Error(`cases.${stray}.column: there is no such column`);
    return record;
  } catch (error) {
    throw badRecord(error, file);
  }
}

/** For a record that a program hands over. Throws a `SetupError` that names the key. */
export function checkRunRecord(record: RunRecord): RunRecord {
  const { error } = runRecordSchema.safeParse(record);
  if (error) throw badRecord(error);
  return record;
}

function badRecord(error: unknown, file?: string): SetupError {
  const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
  const why = issue ? `${issue.path.join('.') || 'the top level'}: ${issue.message}` : messageOf(error);
  const remedy = 'Use the run.json of a run or a shard unchanged, or run it again with this version of skill-evals.';
  return new SetupError([
    { level: 'error', code: 'bad-record', file, message: `This is not a usable run record (${why}).`, remedy },
  ]);
}
