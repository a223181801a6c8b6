import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isNameTaken, uploadArtifact, whyRefused } from '../github/artifacts.js';
import { log } from '../github/log.js';
import { insideRoot } from '../journal/locations.js';
import { additionsOf } from '../journal/record-run.js';
import { ATTEMPT_FILE, writeAttempt } from '../merge/attempts.js';
import { type ActionContext, type Evaluated, type JobResult, jobFolder } from './action-context.js';

export const UNEVALUATED_FILE = 'unevaluated.json';
/** `output` may name a folder that holds other things too. */
const ENTRIES = [
  'run.json',
  'report.html',
  'report.md',
  'junit.xml',
  'results.jsonl',
  'journal',
  UNEVALUATED_FILE,
  ATTEMPT_FILE,
];

function artifactName({ inputs: { name, command }, given: { shard }, env }: ActionContext): string {
  if (command !== 'run') return `${name}.${command === 'plan' ? 'plan' : 'report'}`;
  return shard ? `${name}.shard-${shard.replace(/\W+/g, '-of-')}-${env.RUNNER_OS}` : name;
}

/** These leave the comment and the journal to a later `publish` job. */
export function isPlanOrShard({ inputs: { command }, given }: ActionContext): boolean {
  return command === 'plan' || (command === 'run' && given.shard !== undefined);
}

export function mayBePublished(context: ActionContext): boolean {
  const { inputs, trigger } = context;
  return isPlanOrShard(context) || (inputs.command === 'run' && (!inputs.comment || trigger.fork));
}

async function withJournalLines({ record, folder, settings }: Evaluated): Promise<string> {
  for (const { path, lines } of additionsOf(record, settings)) {
    const file = join(folder, 'journal', insideRoot(settings.root, path) ?? 'runs.jsonl');
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, `${lines.join('\n')}\n`);
  }
  return folder;
}

async function folderOf(context: ActionContext, result: JobResult): Promise<string> {
  if ('record' in result) return withJournalLines(result);
  const folder = await jobFolder(context);
  await writeFile(join(folder, UNEVALUATED_FILE), JSON.stringify(result));
  return folder;
}

async function upload(context: ActionContext, folder: string, suffix = ''): Promise<number | undefined> {
  const { inputs, attempt, runUrl } = context;
  const job = artifactName(context);
  await writeAttempt(folder, { run: `${runUrl} ${inputs.name}`, job, attempt, isFirst: inputs.command === 'plan' });
  return uploadArtifact({ name: job + suffix, folder, entries: ENTRIES, optional: 'trials' });
}

/** Resolves to the artifact's address. A failure is a warning. */
export async function uploadResult(context: ActionContext, result: JobResult): Promise<string | undefined> {
  const { inputs, env, attempt, runUrl } = context;
  if (!inputs.artifact || !env.ACTIONS_RESULTS_URL) return undefined;
  try {
    const folder = await folderOf(context, result);
    const id = await upload(context, folder).catch((error: unknown) => {
      // An earlier attempt may hold the name.
      if (attempt === 1 || !isNameTaken(error)) throw error;
      return upload(context, folder, `.attempt-${attempt}`);
    });
    return `${runUrl}/artifacts/${id}`;
  } catch (error) {
    // `publish` can see by itself that nothing was to be run.
    const level = 'record' in result && result.record.verdict === 'skipped' ? 'info' : 'warning';
    log(level, `The artifact ${artifactName(context)} was not uploaded. ${whyRefused(error)}`);
    return undefined;
  }
}

/**
 * Uploads a few bytes that say that this attempt has begun, which voids the job's earlier result even if it never
 * gets to leave another. Resolves to why not, if the store takes nothing.
 */
export async function markAttempt(context: ActionContext): Promise<string | undefined> {
  if (!context.env.ACTIONS_RESULTS_URL) return 'This runner has no artifact service.';
  try {
    await upload(context, await jobFolder(context), `.started-${context.attempt}`);
    return undefined;
  } catch (error) {
    return isNameTaken(error) ? undefined : whyRefused(error);
  }
}
