// Runs the built Action as GitHub's runner would, in a depth-1 clone of a real remote.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from 'yaml';
import { MADE_UP_TOKEN, REPOSITORY, startGitHub } from '../servers/github.js';
import { MADE_UP_KEY, type Script } from '../servers/model.js';
import { cleanEnv, scriptedModel, startNode } from './cli.js';
import { commit, type Files, folder, git, repository, writeFiles } from './folders.js';
import { byDescription } from './library.js';
import { ACTION, PROJECT } from './paths.js';

const PULL_REQUEST = 7;
const MERGE_REF = `refs/pull/${PULL_REQUEST}/merge`;

const DECLARED: Record<string, { default?: string }> = parse(readFileSync(join(PROJECT, 'action.yml'), 'utf8')).inputs;

export interface WorkflowEvent {
  name: string;
  payload: object;
  /** What is checked out. Without it, nothing is. */
  ref?: string;
  /** The workflow run, whose jobs share artifacts. */
  run?: number;
  attempt?: number;
}

export interface Step {
  inputs?: Record<string, string>;
  env?: Record<string, string>;
  /** Whether the cache and artifact services are there. */
  services?: boolean;
  script?: string;
  /** Runs between the checkout and the Action. */
  before?(workspace: string): void;
}

/** The runner sets every input that action.yml declares, and no other. */
function inputVariables(given: Record<string, string>) {
  const stray = Object.keys(given).find((name) => !DECLARED[name]);
  if (stray) throw new Error(`action.yml has no input ${stray}.`);
  const textOf = (name: string) => given[name] ?? DECLARED[name]?.default?.replace(/^\$\{\{.*/, MADE_UP_TOKEN) ?? '';
  return Object.fromEntries(Object.keys(DECLARED).map((name) => [`INPUT_${name.toUpperCase()}`, textOf(name)]));
}

function outputsIn(file: string): Record<string, string> {
  const entries = readFileSync(file, 'utf8').matchAll(/^(.+)<<(.+)\r?\n([\s\S]*?)\r?\n\2$/gm);
  return Object.fromEntries(Array.from(entries, ([, name, , value]) => [name, value]));
}

/** The lines that the runner would obey: `::name` at the start of one, and `##[name]` anywhere in another. */
function commandsIn(log: string): string[] {
  return log.split(/\r\n|\r|\n/).filter((line) => /^\s*::|##\[/.test(line) && !/^::(debug|add-mask)::/.test(line));
}

/** A repository on GitHub, with a scripted model for its workflows. */
export async function hostedRepository(files: Files, script: Script = byDescription) {
  const origin = repository(files);
  // Nobody works in this copy, so pushes to any of its branches are fine.
  git(origin, 'config', 'receive.denyCurrentBranch', 'ignore');
  const [github, model] = [await startGitHub(), await scriptedModel(script)];
  const machine = folder();
  let runs = 100;
  github.compare = (from, to) => {
    const lines = (...args: string[]) => git(origin, ...args).split('\n');
    const commits = lines('log', '--format=%ce', `${from}..${to}`).map((email) => ({
      commit: { committer: { email } },
    }));
    const files = lines('diff', '--name-only', `${from}...${to}`).map((filename) => ({ filename }));
    return { body: { status: git(origin, 'merge-base', from, to) === from ? 'ahead' : 'diverged', commits, files } };
  };

  /** Adds a commit to the pull request's branch, and makes its merge commit. */
  function pullRequest(change: Files, { branch = 'change', from = REPOSITORY, author = 'author', labels = [''] } = {}) {
    git(origin, 'checkout', '-qf', ...(git(origin, 'branch', '--list', branch) ? [branch] : ['-b', branch, 'main']));
    const sha = commit(origin, change);
    git(origin, 'checkout', '-q', '--detach', 'main');
    git(origin, 'merge', '-q', '--no-ff', '-m', 'Merge', sha);
    git(origin, 'update-ref', MERGE_REF, 'HEAD');
    git(origin, 'checkout', '-q', 'main');
    const pull = {
      number: PULL_REQUEST,
      user: { login: author },
      labels: labels.filter(Boolean).map((name) => ({ name })),
      head: { sha, ref: branch, label: `${from.split('/')[0]}:${branch}`, repo: { full_name: from } },
      base: { sha: git(origin, 'rev-list', '--max-parents=0', 'main'), ref: 'main', repo: { full_name: REPOSITORY } },
    };
    github.pulls = [pull];
    return { name: 'pull_request', payload: { pull_request: pull }, ref: MERGE_REF, run: ++runs, sha };
  }

  function push(change: Files) {
    const before = git(origin, 'rev-parse', 'main');
    const payload = { before, after: commit(origin, change), repository: { default_branch: 'main' } };
    return { name: 'push', payload, ref: 'refs/heads/main', run: ++runs };
  }

  /** A new comment on the pull request. Its workflow checks the default branch out. */
  function comment(body: string, login: string, action = 'created') {
    const { id } = github.addComment(body, { login, type: 'User' });
    const issue = { number: PULL_REQUEST, pull_request: {} };
    const payload = { action, issue, comment: { id, body, user: { login }, author_association: 'MEMBER' } };
    return { name: 'issue_comment', payload, ref: 'refs/heads/main', run: ++runs };
  }

  /** Every job has the same paths and starts with them empty, as on a hosted runner. */
  function freshMachine({ payload, ref }: WorkflowEvent) {
    const empty = { 'work/.keep': '', 'temp/summary': '', 'temp/output': '', 'temp/event.json': payload };
    writeFiles(machine, { work: null, temp: null, ...empty });
    writeFiles(machine, { 'work/.keep': null });
    const workspace = join(machine, 'work');
    if (!ref) return workspace;
    git(workspace, 'init', '-q');
    git(workspace, 'remote', 'add', 'origin', pathToFileURL(origin).href);
    git(workspace, 'fetch', '-q', '--depth=1', 'origin', ref);
    const branch = /^refs\/heads\/(.*)/.exec(ref)?.[1];
    git(workspace, 'checkout', '-q', ...(branch ? ['-B', branch] : ['--detach']), 'FETCH_HEAD');
    return workspace;
  }

  function start(event: WorkflowEvent, { inputs, env, services, script = ACTION, before }: Step = {}) {
    const workspace = freshMachine(event);
    before?.(workspace);
    const temp = (name: string) => join(machine, 'temp', name);
    const run = String(event.run ?? ++runs);
    const variables = cleanEnv({
      CI: 'true',
      GITHUB_ACTIONS: 'true',
      GITHUB_API_URL: github.apiUrl,
      GITHUB_SERVER_URL: 'https://github.com',
      GITHUB_REPOSITORY: REPOSITORY,
      GITHUB_RUN_ID: run,
      GITHUB_RUN_ATTEMPT: String(event.attempt ?? 1),
      GITHUB_REF: event.ref ?? 'refs/heads/main',
      GITHUB_EVENT_NAME: event.name,
      GITHUB_EVENT_PATH: temp('event.json'),
      GITHUB_STEP_SUMMARY: temp('summary'),
      GITHUB_OUTPUT: temp('output'),
      GITHUB_WORKSPACE: workspace,
      RUNNER_TEMP: temp(''),
      RUNNER_OS: 'Linux',
      ANTHROPIC_BASE_URL: model.url,
      ...(services && github.results.env({ run, refs: [event.ref ?? '', 'refs/heads/main'] })),
      ...inputVariables({ 'anthropic-api-key': MADE_UP_KEY, jobs: '1', ...inputs }),
      ...env,
    });
    const { child, done } = startNode(script, [], workspace, variables);
    const ended = done.then(({ status, stdout, stderr }) => ({
      status,
      workspace,
      log: stdout + stderr,
      commands: commandsIn(stdout + stderr),
      summary: readFileSync(temp('summary'), 'utf8'),
      outputs: outputsIn(temp('output')),
    }));
    return { child, ended };
  }

  const step = (event: WorkflowEvent, options?: Step) => start(event, options).ended;
  /** The lines of a file on one of the remote's branches. */
  const linesOn = (branch: string, path: string) => git(origin, 'show', `${branch}:${path}`).split('\n');
  const branches = () => git(origin, 'branch', '--format=%(refname:short)').split('\n');
  return { origin, github, model, pullRequest, push, comment, start, step, linesOn, branches };
}

/** A command that says the prompt back stands in for the agent, where a test is about what happens around a run. */
export const ECHO = { cli: 'cat', mode: 'behavior' };
export const echoes = (id: string, prompt = 'Say hello') => ({ id, prompt, checks: [{ contains: 'hello' }] });
/** Adds a file to a skill, which selects its behavior cases. */
export const touch = (name: string, text = 'More.') => ({ [`skills/${name}/notes.txt`]: text });
