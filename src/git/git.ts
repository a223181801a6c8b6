import { devNull } from 'node:os';
import { resolve } from 'node:path';
import { simpleGit } from 'simple-git';
import { isWithin } from '../basics/paths.js';
import { messageOf, SetupError } from '../basics/problem.js';
import { OF_ANOTHER_GIT } from '../files/file-tree.js';

export interface GitOptions {
  input?: string | Buffer;
  env?: Record<string, string>;
  /** Keys and values. They travel in the environment, so a secret among them is on no command line. */
  config?: [string, string][];
  /** Exit statuses other than 0 that are an answer, not a failure. */
  answers?: number[];
}

const REMEDIES: [RegExp, string][] = [
  [/not on the PATH/, 'Install git before the repository is checked out.'],
  [
    /dubious ownership|unsafe repository/,
    'The checkout belongs to another user. Run as that user, or add it to `safe.directory` with `git config --global`.',
  ],
  [/unknown option/, 'This git is too old. Install 2.32 or later.'],
  [/from promisor remote/, 'This partial clone lacks some files. Let git reach its remote, or check out in full.'],
];

/** What to do, where git's words show the cause. */
export function remedyOf(detail: string): string | undefined {
  return REMEDIES.find(([words]) => words.test(detail))?.[1];
}

/** Git failed. It is bad set-up to the user, and must never be read as an empty answer. */
export class GitError extends SetupError {
  /** What git said. */
  readonly detail: string;

  constructor(command: string, detail: string) {
    const remedy = remedyOf(detail) ?? 'Check that git is installed and that the command works in this checkout.';
    super([{ level: 'error', code: 'git-failed', message: `git ${command} failed: ${detail}`, remedy }]);
    this.detail = detail;
  }
}

const NO_HOOKS: [string, string][] = [
  ['core.hooksPath', devNull],
  ['core.fsmonitor', 'false'],
];
const SILENCE_LIMIT_MS = 300_000;

/** Adds configuration for every git that is started with `env`, after any that it holds already. */
export function addGitConfig(env: NodeJS.ProcessEnv, config: [string, string][]): void {
  let count = Number(env.GIT_CONFIG_COUNT) || 0;
  for (const [key, value] of config) {
    env[`GIT_CONFIG_KEY_${count}`] = key;
    env[`GIT_CONFIG_VALUE_${count++}`] = value;
  }
  env.GIT_CONFIG_COUNT = String(count);
}

const standingConfig = new Map<string, [string, string][]>();

/** Gives every later command in the checkout at `top` this configuration, and no other process. */
export function configureCheckout(top: string, config: [string, string][]): void {
  standingConfig.set(resolve(top), config);
}

function environment(folder: string, options: GitOptions): NodeJS.ProcessEnv {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OF_ANOTHER_GIT.test(name)));
  const standing = [...standingConfig].flatMap(([top, config]) => (isWithin(resolve(folder), top) ? config : []));
  addGitConfig(env, [...NO_HOOKS, ...standing, ...(options.config ?? [])]);
  return { ...env, GIT_OPTIONAL_LOCKS: '0', GIT_TERMINAL_PROMPT: '0', LC_ALL: 'C', ...options.env };
}

/** Runs git with no hooks and no prompts, and resolves to its output. Any failure throws a `GitError`. */
export async function gitBytes(folder: string, args: string[], options: GitOptions = {}): Promise<Buffer> {
  const env = environment(folder, options);
  let output: Buffer[] = [];
  try {
    const client = simpleGit({
      baseDir: folder,
      // The environment is the user's own, and their proxy, certificates and SSH command must still apply.
      allowEnvironment: Object.keys(env),
      allowConfig: ['*'],
      // The default stops reading 50 ms after the exit, which can cut a long list of files short.
      completion: { onClose: true, onExit: false },
      timeout: { block: SILENCE_LIMIT_MS },
      input: () => options.input,
      // The default takes a failure that printed nothing for a success.
      errors: (error, { exitCode, stdOut, stdErr }) => {
        output = stdOut;
        if (exitCode === 0 || options.answers?.includes(exitCode)) return undefined;
        const said = Buffer.concat(stdErr).toString().trim();
        return said ? new Error(said) : (error ?? new Error(`exit status ${exitCode}`));
      },
    })
      .env(env)
      // simple-git waits 50 ms more for a command that prints nothing. We wait for its output to close, which is enough.
      .outputHandler((_, stdout) => queueMicrotask(() => stdout.emit('data', Buffer.alloc(0))));
    await (args[0] === 'cat-file' ? client.binaryCatFile(args.slice(1)) : client.raw(args));
  } catch (error) {
    const detail = messageOf(error).includes('spawn git ENOENT') ? 'git is not on the PATH.' : messageOf(error);
    throw new GitError(args[0] ?? '', detail);
  }
  return Buffer.concat(output);
}

/** Git's output as text, without its last newline. */
export async function git(folder: string, args: string[], options?: GitOptions): Promise<string> {
  return (await gitBytes(folder, args, options)).toString().replace(/\r?\n$/, '');
}

/** The entries of a command that was given `-z`. */
export async function gitList(folder: string, args: string[], options?: GitOptions): Promise<string[]> {
  return (await gitBytes(folder, args, options)).toString().split('\0').slice(0, -1);
}

export async function isRepository(folder: string): Promise<boolean> {
  try {
    return (await git(folder, ['rev-parse', '--is-inside-work-tree'])) === 'true';
  } catch (error) {
    if (error instanceof GitError && /not a git repository|not on the PATH/.test(error.detail)) return false;
    throw error;
  }
}

/** Returns `ref`, unless git would read it as an option. */
export function checkedRef(ref: string): string {
  if (!ref.startsWith('-')) return ref;
  throw SetupError.of('bad-ref', `The ref "${ref}" starts with a dash.`, 'Give a branch, a tag or a commit.');
}

/** The commit that `ref` names, if this repository has it. */
export async function findCommit(folder: string, ref: string): Promise<string | undefined> {
  const args = ['rev-parse', '--verify', '--quiet', `${checkedRef(ref)}^{commit}`];
  return (await git(folder, args, { answers: [1] })) || undefined;
}

export async function requireCommit(folder: string, ref: string): Promise<string> {
  const commit = await findCommit(folder, ref);
  if (commit) return commit;
  const remedy = 'Check its spelling, or fetch it. A branch that was never checked out is called origin/NAME.';
  throw SetupError.of('unknown-ref', `This repository has no commit "${ref}".`, remedy);
}

export async function findMergeBase(folder: string, a: string, b: string): Promise<string | undefined> {
  return (await git(folder, ['merge-base', a, b], { answers: [1] })) || undefined;
}
