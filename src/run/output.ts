import { createHash } from 'node:crypto';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { messageOf, SetupError } from '../basics/problem.js';
import type { Settings } from '../options/schema.js';
import type { CaseFacts } from '../record/case-result.js';
import type { RunRecord } from '../record/run-record.js';
import type { Trial } from '../record/trial.js';
import type { Findings } from './findings.js';
import { restore } from './staging/workspace.js';

function slug(text: string): string {
  return text.replace(/[^\w-]+/g, '-').slice(0, 40);
}

/** Where a trial's files go, relative to the run's folder. The hash keeps apart the cases whose slugs are equal. */
export function trialFolder(facts: CaseFacts, trial: Pick<Trial, 'arm' | 'stage' | 'index'>, retry: number): string {
  const identity = JSON.stringify([facts.suite, facts.id, facts.mode, facts.catalog, facts.column]);
  const hash = createHash('sha256').update(identity).digest('hex').slice(0, 8);
  const name = [trial.arm, trial.stage, trial.index + 1, ...(retry ? ['retry', retry] : [])].join('-');
  return `trials/${slug(facts.skill ?? 'shared')}/${slug(facts.id)}-${facts.mode}-${hash}/${name}`;
}

/** Makes the run's folder before anything is spent, so that a bad `--output` costs nothing. */
export async function makeOutput(
  settings: Settings,
  { startedAt, id }: Pick<RunRecord, 'startedAt' | 'id'>,
): Promise<string> {
  const home = join(settings.root, '.skill-evals');
  const name = `${startedAt.slice(0, 19).replaceAll(':', '-')}-${id.slice(0, 8)}`;
  const output = settings.output ? resolve(settings.output) : join(home, 'runs', name);
  try {
    await mkdir(output, { recursive: true });
    if (!settings.output) await writeFile(join(home, '.gitignore'), '*\n', { flag: 'wx' }).catch(() => {});
    // A record left by an earlier run must not pass for this one's.
    await rm(join(output, 'run.json'), { force: true });
    return output;
  } catch (error) {
    const message = `The run's folder ${output} cannot be made: ${messageOf(error)}.`;
    throw SetupError.of('output', message, 'Give --output a folder that you can write to.');
  }
}

export async function keepTrial(folder: string, trial: Trial, findings: Findings): Promise<void> {
  await mkdir(folder, { recursive: true });
  await Promise.all([
    writeFile(join(folder, 'trial.json'), `${JSON.stringify(trial, null, 2)}\n`),
    writeFile(join(folder, 'transcript.json'), `${JSON.stringify(findings.transcript, null, 2)}\n`),
    writeFile(join(folder, 'raw.jsonl'), findings.raw),
    rm(join(folder, 'files'), { recursive: true, force: true }).then(() =>
      restore(join(folder, 'files'), new Map(findings.files)),
    ),
  ]);
}

export async function writeRecord(output: string, record: RunRecord): Promise<void> {
  const file = join(output, 'run.json');
  await writeFile(`${file}.partial`, `${JSON.stringify(record, null, 2)}\n`);
  await rename(`${file}.partial`, file);
}
