import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import type { Problem } from '../basics/problem.js';
import { problemSchema } from '../basics/problem.js';
import { cacheVariables } from '../github/actions-cache.js';
import { type GitHubApi, openApi, type Repository } from '../github/api.js';
import type { WorkflowTrigger } from '../github/event.js';
import type { Settings, SettingsInput } from '../options/schema.js';
import type { RunRecord, Verdict } from '../record/run-record.js';
import { type Inputs, readInputs, readOptionInputs } from './read-inputs.js';

/** What one use of the Action knows: its inputs, its workflow run and the event behind it. */
export interface ActionContext {
  inputs: Inputs;
  inputProblems: Problem[];
  /** The inputs that are options of the library. */
  given: SettingsInput;
  /** The environment that the library gets. */
  env: NodeJS.ProcessEnv;
  repository: Repository;
  runUrl: string;
  /** Of the workflow run, from 1. */
  attempt: number;
  api: GitHubApi;
  trigger: WorkflowTrigger;
  signal: AbortSignal;
}

/** A decided run, with the folder that holds its files. */
export interface Evaluated {
  record: RunRecord;
  folder: string;
  settings: Settings;
  /** The artifact that holds the folder already. */
  reportUrl?: string;
}

/** Why there is no run to show. */
export const unevaluatedSchema = z.object({
  cause: z.enum(['set-up', 'crash', 'cancelled', 'held-back']),
  problems: z.array(problemSchema),
});
export type Unevaluated = z.infer<typeof unevaluatedSchema>;

export type JobResult = (Evaluated | Unevaluated) & {
  /** An earlier job has put the annotations on the files, and GitHub would show each twice. */
  isAnnotated?: boolean;
};

export function verdictOf(result: JobResult): Verdict {
  return 'record' in result ? result.record.verdict : 'inconclusive';
}

/** The inputs, and the keys and tokens that a workflow sets. `ACTIONS_RUNTIME_TOKEN` stays: the toolkit reads it. */
const NOT_FOR_CHILDREN =
  /^(INPUT_.*|GITHUB_TOKEN|GH_TOKEN|(ANTHROPIC|OPENAI|GEMINI|GOOGLE|JUDGE)_(API_KEY|AUTH_TOKEN))$/i;

function libraryEnv(key: string | undefined): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => !/^INPUT_/i.test(name));
  const env = { ...Object.fromEntries(kept), ...cacheVariables(process.env) };
  // The key is not enumerable: the library reads it by name, and a copy made for a child process leaves it out.
  return key ? Object.defineProperty(env, 'ANTHROPIC_API_KEY', { value: key, enumerable: false }) : env;
}

/** Reads the inputs, and then takes them out of the environment that git and tar inherit. */
export function readContext(signal: AbortSignal): ActionContext {
  const { inputs, inputProblems } = readInputs();
  const given = readOptionInputs();
  const env = libraryEnv(inputs['anthropic-api-key']);
  for (const name of Object.keys(process.env)) if (NOT_FOR_CHILDREN.test(name)) delete process.env[name];

  const [owner = '', repo = ''] = (env.GITHUB_REPOSITORY ?? '').split('/');
  const repository = { owner, repo };
  const runUrl = `${env.GITHUB_SERVER_URL || 'https://github.com'}/${owner}/${repo}/actions/runs/${env.GITHUB_RUN_ID}`;
  const api = openApi(inputs['github-token'] ?? '', repository, env.GITHUB_API_URL || 'https://api.github.com');
  const trigger = { event: env.GITHUB_EVENT_NAME ?? '', fork: false };
  const attempt = Number(env.GITHUB_RUN_ATTEMPT) || 1;
  return { inputs, inputProblems, given, env, repository, runUrl, attempt, api, trigger, signal };
}

/** A new folder, which the runner removes after the job. */
export function jobFolder({ env }: ActionContext): Promise<string> {
  return mkdtemp(join(env.RUNNER_TEMP || tmpdir(), 'skill-evals-'));
}

export function unevaluated(cause: Unevaluated['cause'], message: string, remedy: string): Unevaluated {
  return { cause, problems: [{ level: 'error', code: cause, message, remedy }] };
}
