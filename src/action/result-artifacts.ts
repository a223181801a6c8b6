import { existsSync } from 'node:fs';
import { lstat, mkdir, mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { messageOf, SetupError } from '../basics/problem.js';
import { downloadArtifacts, uploadArtifact } from '../github/artifacts.js';
import { log } from '../github/log.js';
import { insideRoot } from '../journal/locations.js';
import { additionsOf } from '../journal/record-run.js';
import type { ActionContext, Evaluated, JobResult, Unevaluated } from './action-context.js';
import { unevaluatedSchema } from './action-context.js';

/** What one job left for `publish`: a folder with a run record, or the reason why it has none. */
export type UploadedResult = { name: string; folder: string; url: string } | Unevaluated;

const UNEVALUATED_FILE = 'unevaluated.json';
const MOST_BYTES = 16 * 2 ** 20;
/** `output` may name a folder that holds other things too. */
const ENTRIES = ['run.json', 'report.html', 'report.md', 'junit.xml', 'results.jsonl', 'trials', 'journal'];

/** The runner empties this folder after the job. */
function jobFolder({ env }: ActionContext): Promise<string> {
  return mkdtemp(join(env.RUNNER_TEMP || tmpdir(), 'skill-evals-'));
}

function artifactName({ inputs: { name, command }, given: { shard }, env }: ActionContext): string {
  if (command !== 'run') return `${name}.${command === 'plan' ? 'plan' : 'report'}`;
  return shard ? `${name}.shard-${shard.replace(/\W+/g, '-of-')}-${env.RUNNER_OS}` : name;
}

async function withJournalLines({ record, folder, settings }: Evaluated): Promise<string> {
  for (const { path, lines } of additionsOf(record, settings)) {
    const file = join(folder, 'journal', insideRoot(settings.root, path) ?? 'runs.jsonl');
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, `${lines.join('\n')}\n`);
  }
  return folder;
}

async function upload(context: ActionContext, result: JobResult): Promise<number | undefined> {
  if ('record' in result) return uploadArtifact(artifactName(context), await withJournalLines(result), ENTRIES);
  const folder = await jobFolder(context);
  await writeFile(join(folder, UNEVALUATED_FILE), JSON.stringify(result));
  return uploadArtifact(artifactName(context), folder, [UNEVALUATED_FILE]);
}

/** Resolves to the artifact's address. A failure is a warning. */
export async function uploadResult(context: ActionContext, result: JobResult): Promise<string | undefined> {
  if (!context.inputs.artifact || !context.env.ACTIONS_RESULTS_URL) return undefined;
  try {
    return `${context.runUrl}/artifacts/${await upload(context, result)}`;
  } catch (error) {
    const remedy = 'If this workflow run uses the Action twice, give each use its own `name`.';
    log('warning', `The artifact ${artifactName(context)} was not uploaded. ${remedy} ${messageOf(error)}`);
    return undefined;
  }
}

async function readUnevaluated(name: string, file: string): Promise<Unevaluated> {
  try {
    const stats = await lstat(file);
    if (!stats.isFile() || stats.size > MOST_BYTES) throw new RangeError();
    return unevaluatedSchema.parse(JSON.parse(await readFile(file, 'utf8')));
  } catch {
    const remedy = 'Use one version of the Action in every job, and let no other step upload an artifact of this name.';
    throw SetupError.of('bad-artifact', `The artifact ${name} holds no run of skill-evals.`, remedy);
  }
}

/** The parts of this workflow run, or of the one that triggered it. Throws `SetupError`. */
export async function downloadResults(context: ActionContext): Promise<UploadedResult[]> {
  const { inputs, trigger, repository } = context;
  const { upstream } = trigger;
  const names = new RegExp(`^${inputs.name}(\\.plan|\\.shard-[\\w-]+)?$`);
  const from = upstream && { ...repository, id: upstream.id, token: inputs['github-token'] ?? '' };
  const downloads = await downloadArtifacts(names, await jobFolder(context), from).catch((error: unknown) => {
    const remedy = from ? 'Give this job `actions: read`.' : 'Run this job again.';
    throw SetupError.of('no-artifacts', `The artifacts could not be downloaded: ${messageOf(error)}.`, remedy);
  });
  return Promise.all(
    downloads.map(({ id, name, folder }) =>
      existsSync(join(folder, 'run.json'))
        ? { name, folder, url: `${upstream?.url ?? context.runUrl}/artifacts/${id}` }
        : readUnevaluated(name, join(folder, UNEVALUATED_FILE)),
    ),
  );
}
