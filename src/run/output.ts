import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { digestOf } from '../basics/digest.js';
import { messageOf, SetupError } from '../basics/problem.js';
import type { Settings } from '../options/schema.js';
import type { RunRecord } from '../record/run-record.js';
import type { RunContext } from './run-context.js';
import { restore } from './staging/workspace.js';
import { type TrialResult, withFields } from './trial-result.js';
import type { TrialRequest } from './trial-runner.js';

function slug(text: string): string {
  return text.replace(/[^\w-]+/g, '-').slice(0, 40);
}

/** Where a trial's files go, relative to the run's folder. The hash keeps apart the cases whose slugs are equal. */
export function trialFolder({ planned: { facts }, position, edits }: TrialRequest, retry: number): string {
  const hash = digestOf(facts.suite, facts.id, facts.mode, facts.catalog, facts.column).slice(0, 8);
  const arm = edits ? `${position.arm}-edited-${edits.id.slice(0, 12)}` : position.arm;
  const name = [arm, position.stage, position.index + 1, ...(retry ? ['retry', retry] : [])].join('-');
  return `trials/${slug(facts.skill ?? 'shared')}/${slug(facts.id)}-${facts.mode}-${hash}/${name}`;
}

/** Makes the run's folder before anything is spent, so that a bad `--output` costs nothing. */
export async function makeOutput(
  settings: Settings,
  { startedAt, id }: Pick<RunRecord, 'startedAt' | 'id'>,
  /** For a job other than a run, which has its folders beside theirs. */
  job?: string,
): Promise<string> {
  const home = join(settings.root, '.skill-evals');
  const name = `${startedAt.slice(0, 19).replaceAll(':', '-')}-${id.slice(0, 8)}`;
  const output = settings.output ? resolve(settings.output) : join(home, job ?? 'runs', name);
  try {
    await mkdir(output, { recursive: true });
    if (!settings.output) await writeFile(join(home, '.gitignore'), '*\n', { flag: 'wx' }).catch(() => {});
    // A record left by an earlier run must not pass for this one's.
    await rm(join(output, `${job ?? 'run'}.json`), { force: true });
    return output;
  } catch (error) {
    const message = `The run's folder ${output} cannot be made: ${messageOf(error)}.`;
    throw SetupError.of('output', message, 'Give --output a folder that you can write to.');
  }
}

/** Writes a trial's files under `folder`, and gives the result with that folder noted. A failure is only a warning. */
export async function writeTrial(
  { output, tell }: RunContext,
  folder: string,
  result: TrialResult,
): Promise<TrialResult> {
  if (result.trial.error?.kind === 'stopped' && result.raw === '') return result;
  const written = withFields(result, { folder });
  const recording = result.tools?.recording;
  const at = (name: string): string => join(output, folder, name);
  try {
    await mkdir(at('.'), { recursive: true });
    await Promise.all([
      writeFile(at('trial.json'), `${JSON.stringify(written.trial, null, 2)}\n`),
      writeFile(at('transcript.json'), `${JSON.stringify(result.transcript, null, 2)}\n`),
      writeFile(at('raw.jsonl'), result.raw),
      recording ? writeFile(at('mocks.yaml'), recording) : rm(at('mocks.yaml'), { force: true }),
      rm(at('files'), { recursive: true, force: true }).then(() => restore(at('files'), new Map(result.files))),
    ]);
    return written;
  } catch (error) {
    tell('warning', `The transcript for ${folder} could not be written: ${messageOf(error)}`);
    return result;
  }
}

export async function writeRecord(output: string, record: RunRecord): Promise<void> {
  const file = join(output, 'run.json');
  await writeFile(`${file}.partial`, `${JSON.stringify(record, null, 2)}\n`);
  await rename(`${file}.partial`, file);
}
