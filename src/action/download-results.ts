import { existsSync } from 'node:fs';
import { lstat, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { SetupError } from '../basics/problem.js';
import { downloadArtifacts, whyRefused } from '../github/artifacts.js';
import { ofLatestAttempts, readAttempt } from '../merge/attempts.js';
import { type ActionContext, jobFolder, type Unevaluated, unevaluatedSchema } from './action-context.js';
import { markAttempt, UNEVALUATED_FILE } from './result-artifacts.js';

/** What one job left for `publish`: a folder with a run record, or the reason why it has none. */
export type UploadedResult = { name: string; attempt: number; folder: string; url: string } | Unevaluated;

/** The artifact store does not work, so it cannot show what the other jobs found. */
export class StoreError extends SetupError {
  constructor(message: string, remedy: string) {
    super([{ level: 'error', code: 'no-artifacts', message, remedy }]);
  }
}

const MOST_BYTES = 16 * 2 ** 20;
const OF_AN_ATTEMPT = /\.(?:attempt|started)-\d+$/;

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

/** While the store takes nothing, a job that has left no result in this attempt may have had one. */
async function requireStore(context: ActionContext): Promise<void> {
  const why = await markAttempt(context);
  if (why) throw new StoreError(`This attempt's results could not be uploaded. ${why}`, 'Then run all jobs again.');
}

/** The latest result of each job of this workflow run, or of the one that triggered it. Throws `SetupError`. */
export async function downloadResults(context: ActionContext): Promise<UploadedResult[]> {
  const { inputs, trigger, repository } = context;
  const { upstream } = trigger;
  const names = new RegExp(`^${inputs.name}(\\.plan|\\.shard-[\\w-]+)?(${OF_AN_ATTEMPT.source}|$)`);
  const from = upstream && { ...repository, id: upstream.id, token: inputs['github-token'] ?? '' };
  const notDownloaded = (why: string): StoreError =>
    new StoreError(
      `The artifacts could not be downloaded. ${why}`,
      from ? 'Give this job `actions: read`.' : 'Then run all jobs again.',
    );
  const downloads = await downloadArtifacts(names, await jobFolder(context), from).catch((error: unknown) => {
    throw notDownloaded(whyRefused(error));
  });
  const dated = await Promise.all(
    downloads.map(async (download) => {
      const job = download.name.replace(OF_AN_ATTEMPT, '');
      const attempt = (await readAttempt(download.folder))?.attempt ?? 1;
      return { ...download, made: { run: '', job, attempt, isFirst: job.endsWith('.plan') } };
    }),
  );
  const now = upstream?.attempt ?? context.attempt;
  const renewed = new Set(
    dated.flatMap(({ made, failure, name }) =>
      !failure && made.attempt >= now && !name.includes('.started-') ? made.job : [],
    ),
  );
  const lost = dated.find(({ made, failure }) => failure && !renewed.has(made.job));
  if (lost?.failure) throw notDownloaded(lost.failure);

  const results = ofLatestAttempts(dated).filter(({ name, failure }) => !failure && !name.includes('.started-'));
  const latest = [...new Map(results.map((each) => [each.made.job, each])).values()];
  if (!upstream && (latest.length === 0 || latest.some(({ made }) => made.attempt < now))) await requireStore(context);
  return Promise.all(
    latest.map(({ id, name, folder, made: { job, attempt } }) =>
      existsSync(join(folder, 'run.json'))
        ? { name: job, attempt, folder, url: `${upstream?.url ?? context.runUrl}/artifacts/${id}` }
        : readUnevaluated(name, join(folder, UNEVALUATED_FILE)),
    ),
  );
}
