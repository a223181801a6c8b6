import { randomUUID } from 'node:crypto';
import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { withDeadline } from '../../basics/deadline.js';
import { messageOf, SetupError } from '../../basics/problem.js';
import { TrialError } from '../../record/trial.js';
import type { Sandbox } from '../../sandbox/sandbox.js';
import { type Answerer, type Channel, type HookResult, openChannel } from './channel.js';
import { type Interpreter, interpreterFor } from './interpreter.js';

const DEFAULT_SECONDS = 600;
/** What `teardown` gets once the run has been told to stop. */
const LAST_SECONDS = 2;
const MESSAGE_LENGTH = 2_000;

export interface ProcessSetting {
  root: string;
  /** A hooks file or the `checks` module, relative to `root`. */
  file: string;
  /** The absolute paths that it may read. */
  readable: string[];
  /** A folder that it may change. For hooks, the suite's workspaces lie under it. */
  scratch: string;
  sandbox: Sandbox;
  signal: AbortSignal;
  /** For each call of a hook. */
  timeoutSeconds?: number;
  /** Where to look for Python. Hooks themselves get the sandbox's environment. */
  env?: NodeJS.ProcessEnv;
  /** Takes what hooks print. */
  log?(line: string): void;
  /** Takes the variables that hooks have set, before anything is made of their answer. */
  onVariables?(env: Record<string, string>): void;
}

type HookName = 'setup_session' | 'setup' | 'check' | 'teardown' | 'a custom check';
type Fault = Extract<HookResult, { error: string }>;

/** The sandboxed process that runs a file's hooks. It starts on first use, and again if a hook ended it or ran out of time. */
export class HooksProcess {
  /** Hooks' temporary folder, which holds `cache_dir`. Their home is apart, so that an agent cannot plant code there. */
  readonly shared: string;
  readonly #inTurn = pLimit(1);
  #interpreter?: Interpreter;
  #channel?: Channel;
  #hasSession = false;
  #sessionError?: unknown;

  constructor(private readonly setting: ProcessSetting) {
    this.shared = join(setting.scratch, `shared-${randomUUID().slice(0, 8)}`);
  }

  /** Resolves to the hook's result or to what it raised. Rejects if it could not run to its end. */
  call(hook: HookName, request: object, answer?: Answerer): Promise<HookResult> {
    return this.#inTurn(async () => {
      if (hook === 'setup') await this.#openSession();
      return this.#request(hook, request, answer);
    });
  }

  describe(hook: HookName, { error, line }: Pick<Fault, 'error' | 'line'>): string {
    return `${this.setting.file}${line ? `:${line}` : ''}, in ${hook}: ${error.slice(0, MESSAGE_LENGTH)}`;
  }

  async close(): Promise<void> {
    await this.#channel?.stop();
  }

  async #openSession(): Promise<void> {
    // A session's set-up is slow, so one that failed is not tried again for every trial.
    if (this.#sessionError) throw this.#sessionError;
    if (this.#hasSession && this.#channel?.alive()) return;
    try {
      const ending = await this.#request('setup_session', {});
      if ('error' in ending) throw new TrialError('hook', this.describe('setup_session', ending));
      this.#hasSession = true;
    } catch (error) {
      this.#sessionError = error;
      throw error;
    }
  }

  async #request(hook: HookName, request: object, answer?: Answerer): Promise<HookResult> {
    const { signal, timeoutSeconds = DEFAULT_SECONDS } = this.setting;
    const isLast = hook === 'teardown' && signal.aborted;
    const seconds = isLast ? LAST_SECONDS : timeoutSeconds;
    const late = new TrialError('hook', `It did not finish within ${seconds} s.`);
    try {
      return await withDeadline(seconds, isLast ? new AbortController().signal : signal, late, async (limit) => {
        const channel = this.#channel?.alive() ? this.#channel : await this.#start(limit);
        return channel.request({ hook, ...request }, limit, answer);
      });
    } catch (error) {
      const stopsTrial = error instanceof TrialError && (error.kind === 'stopped' || error.kind === 'budget');
      if (stopsTrial || error instanceof SetupError || (signal.aborted && !isLast)) throw error;
      throw new TrialError('hook', this.describe(hook, { error: messageOf(error), line: null }));
    }
  }

  async #start(signal: AbortSignal): Promise<Channel> {
    const { root, readable, scratch, sandbox, env = process.env, log = () => {} } = this.setting;
    this.#interpreter ??= await interpreterFor(this.setting.file, sandbox.kind, env);
    const { file, args, host } = this.#interpreter;
    await mkdir(this.shared, { recursive: true });
    const home = await mkdtemp(join(scratch, 'hooks-'));
    await writeFile(join(home, host.name), host.text);
    signal.throwIfAborted();
    const hooks = join(root, this.setting.file);
    const mark = randomUUID();
    const child = sandbox.launch({
      file,
      args: [...args, join(home, host.name), hooks, this.shared, mark],
      cwd: home,
      home,
      writable: [scratch],
      readable: [...this.#interpreter.readable, ...readable],
    });
    this.#hasSession = false;
    this.#channel = openChannel(child, mark, log, this.setting.onVariables);
    return this.#channel;
  }
}
