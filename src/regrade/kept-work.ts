// An agent's work as a run's folder keeps it. That folder may be a download, so no link in it is followed.
import { join } from 'node:path';
import * as z from 'zod';
import type { Transcript } from '../agents/transcript.js';
import { parseJson } from '../basics/json.js';
import { leaves, locate } from '../files/location.js';
import { readTextIfAble } from '../files/read-text.js';
import { type CheckResult, outcomeOfChecks, type Trial } from '../record/trial.js';
import { collect, snapshot } from '../run/staging/workspace.js';
import type { TrialResult } from '../run/trial-result.js';

const stepSchema = z.union([
  z.looseObject({ kind: z.enum(['user', 'assistant']), text: z.string() }),
  z.looseObject({
    kind: z.literal('tool'),
    name: z.string(),
    nativeName: z.string(),
    input: z.record(z.string(), z.unknown()),
  }),
]);
const transcriptSchema = z.object({ answer: z.string(), steps: z.array(stepSchema) });

/** The work, or why it cannot be graded again. */
export async function keptWork(runFolder: string, trial: Trial): Promise<TrialResult | string> {
  const { folder, files = [], deleted = [] } = trial;
  const text = folder && readTextIfAble(runFolder, `${folder}/transcript.json`);
  const { data } = transcriptSchema.safeParse(text && parseJson(text));
  if (!data || trial.shared) return "The run's folder has no transcript of it.";
  const home = `${folder}/files`;
  const listed = locate(runFolder, home) === 'folder' ? [...(await snapshot(join(runFolder, home))).files.keys()] : [];
  const kept = await collect(join(runFolder, home), listed.sort());
  if (files.some((file) => !kept.has(file))) return "The run's folder lacks some of the files that the agent made.";
  const gone = deleted.filter((path) => !leaves(path));
  return { trial, transcript: data as Transcript, raw: '', files: [...kept], deleted: gone, undescribed: [] };
}

const READS_WORKSPACE = ['file', 'glob', 'json', 'json-schema', 'text', 'command', 'script', 'hook', 'custom'];

/**
 * The old trial with today's results. Where its workspace cannot be rebuilt exactly, as after a commit, a check that reads
 * the workspace and is worded as before keeps its result.
 */
export function regraded(old: Trial, now: Trial): Trial {
  const asBefore = (check: CheckResult): CheckResult | undefined =>
    READS_WORKSPACE.includes(check.kind) ? old.checks.find(({ text }) => text === check.text) : undefined;
  const checks = old.deleted ? now.checks : now.checks.map((check) => asBefore(check) ?? check);
  const metrics = { ...old.metrics, judgeUsage: now.metrics.judgeUsage };
  return { ...old, outcome: outcomeOfChecks(checks), checks, error: undefined, metrics };
}
