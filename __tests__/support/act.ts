// Runs a workflow under `act`, on this machine and with the built Action. GitHub's API, artifacts and cache are
// scripted. The checkout step is act's own, and act does not enforce `permissions`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { parse } from 'yaml';
import type { RunRecord } from '../../src/record/run-record.js';
import { serveRepository } from '../servers/git.js';
import { type GitHub, MADE_UP_TOKEN, REPOSITORY } from '../servers/github.js';
import { cleanEnv } from './cli.js';
import { folder, git } from './folders.js';
import { PROJECT } from './paths.js';
import type { WorkflowEvent } from './runner.js';

const ACT = process.env.ACT_BINARY ?? '';
/** Why act's tests cannot run here, if they cannot. */
export const NO_ACT = ACT ? undefined : 'ACT_BINARY is not set: see install_act in .ci/tools.sh';
const US = 'OWNER/skill-evals@v1';

export const exampleWorkflow = (name: string) => readFileSync(join(PROJECT, 'examples/workflows', name), 'utf8');

interface Options {
  /** The workflow's text. */
  workflow: string;
  /** Added to each use of the Action but `publish`. */
  inputs?: Record<string, string>;
  /** Every step has these. No model is named unless they name one. */
  env?: Record<string, string>;
  secrets?: Record<string, string>;
}

function withInputs(text: string, inputs: Options['inputs']) {
  if (!inputs) return text;
  const workflow = parse(text);
  for (const step of Object.values<{ steps }>(workflow.jobs).flatMap(({ steps }) => steps)) {
    if (step.uses === US && !['publish', 'accept'].includes(step.with?.command))
      step.with = { ...step.with, ...inputs };
  }
  return JSON.stringify(workflow, null, 2);
}

/** What a release holds, with no node_modules. */
function release() {
  const root = folder();
  for (const name of ['action.yml', 'package.json', 'dist']) {
    cpSync(join(PROJECT, name), join(root, name), { recursive: true });
  }
  return root;
}

/** What act's checkout step copies: one commit, and a remote that wants a token which the clone lacks. */
function cloneOf(origin: string, remote: string, ref: string) {
  const clone = folder();
  const branch = /^refs\/heads\/(.*)/.exec(ref)?.[1];
  const fetched = `refs/remotes/${branch ? `origin/${branch}` : ref.replace('refs/', '')}`;
  git(clone, 'init', '-q');
  git(clone, 'remote', 'add', 'origin', remote);
  git(clone, 'fetch', '-q', '--depth=1', pathToFileURL(origin).href, `${ref}:${fetched}`);
  git(clone, 'checkout', '-q', ...(branch ? ['-B', branch] : ['--detach']), fetched);
  return clone;
}

/** act logs a line of JSON for each event, and plain text where it cannot start. */
function readLog(output: string) {
  const entries = output.split('\n').map((line) => (line.startsWith('{') ? JSON.parse(line) : { msg: line }));
  const ended = entries.filter(({ jobResult }) => jobResult && jobResult !== 'skipped');
  return {
    log: entries.map(({ job = 'act', msg }) => `[${job.trim()}] ${msg.trimEnd()}`).join('\n'),
    /** `success` or `failure`, by the name of each job that ran. */
    jobs: Object.fromEntries(ended.map(({ job, jobResult }) => [job.trim().split('/').at(-1), jobResult])),
    annotations: entries
      .filter(({ command }) => ['error', 'warning', 'notice'].includes(command))
      .map(({ jobID, command, kvPairs, arg }) => ({ job: jobID, level: command, ...kvPairs, message: arg })),
  };
}

const flags = (flag: string, values: object) => Object.entries(values).map(([key, text]) => `${flag}=${key}=${text}`);

/**
 * A runner for a `hostedRepository`, whose `pullRequest` and `push` give the events.
 *
 *     const hosted = await hostedRepository(files);
 *     const act = await actRunner(hosted);
 *     const { status, record } = await act(hosted.pullRequest(change), { workflow, env });
 */
export async function actRunner({ origin, github }: { origin: string; github: GitHub }) {
  const remote = await serveRepository(join(origin, '.git'), { [MADE_UP_TOKEN]: 'write' });
  const action = release();

  return async (event: WorkflowEvent, { workflow, inputs, env, secrets }: Options) => {
    const run = String(event.run ?? 1);
    const files = folder({ 'workflow.yml': withInputs(workflow, inputs), 'event.json': event.payload });
    const ref = event.ref ?? 'refs/heads/main';
    // act runs an action with the first Node on `PATH`.
    const PATH = [dirname(process.env.NODE_24 ?? process.execPath), env?.PATH ?? process.env.PATH].join(delimiter);
    const variables = {
      GITHUB_API_URL: github.apiUrl,
      // The toolkit takes any name but GitHub's own and this kind for an Enterprise server, which has no artifacts.
      GITHUB_SERVER_URL: 'http://github.localhost',
      GITHUB_REPOSITORY: REPOSITORY,
      GITHUB_REF: ref,
      GITHUB_RUN_ID: run,
      GITHUB_RUN_ATTEMPT: String(event.attempt ?? 1),
      ...github.results.env({ run, refs: [ref, 'refs/heads/main'] }),
      NO_COLOR: '1',
      ...env,
      PATH,
    };
    const args = [
      ...[event.name, '--json', '--workflows', join(files, 'workflow.yml'), '--eventpath', join(files, 'event.json')],
      ...['--platform', 'ubuntu-latest=-self-hosted', '--container-daemon-socket', '-', '--defaultbranch', 'main'],
      ...['--local-repository', `${US}=${action}`, '--action-offline-mode', '--action-cache-path', folder()],
      '--no-cache-server',
      ...flags('--env', variables),
      ...flags('--secret', { GITHUB_TOKEN: MADE_UP_TOKEN, ...secrets }),
    ];
    const child = spawn(ACT, args, {
      cwd: cloneOf(origin, remote, ref),
      env: cleanEnv({ PATH, ACT_DISABLE_VERSION_CHECK: '1' }),
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    onTestFinished(() => void child.kill());
    const output = [child.stdout, child.stderr].map(async (stream) => Buffer.concat(await stream.toArray()));
    const [status] = await once(child, 'close');

    const names = github.results.artifacts.filter((each) => each.run === run).map(({ name }) => name);
    const artifacts = Object.fromEntries(names.map((name) => [name, github.results.filesOf(name)]));
    const record = Object.values(artifacts).findLast((each) => each['run.json'])?.['run.json'];
    return {
      /** act's own: 0 if every job passed, else 1. */
      status: status as number | null,
      ...readLog((await Promise.all(output)).join('\n')),
      comments: github.comments.map(({ body }) => body),
      /** The text of each file, by the artifact's name and then by path. */
      artifacts,
      /** The last that was uploaded. A run that selects no case uploads none. */
      record: record ? (JSON.parse(record) as RunRecord) : undefined,
    };
  };
}
