import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import type { Agent } from '../agents/agent.js';
import { resultsFolder } from '../basics/cache-folder.js';
import { ServerTime } from '../basics/deadline.js';
import { memoize } from '../basics/memoize.js';
import { removeFolder } from '../files/remove-folder.js';
import type { Halt } from '../gateway/gateway.js';
import { startGateway } from '../gateway/start.js';
import { checkoutOf } from '../git/checkout-of.js';
import { startOfflineModel } from '../models/offline.js';
import { checkServer } from '../models/server-check.js';
import { allColumns, type Plan, type PlannedColumn, pricesFor } from '../plan/plan.js';
import type { Note } from '../record/run-record.js';
import { hostSandbox, openSandbox } from '../sandbox/open-sandbox.js';
import type { Sandbox } from '../sandbox/sandbox.js';
import { Graders } from './graders.js';
import { Preflight } from './preflight.js';
import type { RunContext } from './run-context.js';
import { Packages } from './staging/packages.js';
import { makeScratch } from './staging/scratch.js';

/** Something that is made on first use, and closed only if it was made. */
class Lazy<T> {
  private promise: Promise<T> | undefined;
  value: T | undefined;

  constructor(private readonly make: () => Promise<T>) {}

  get(): Promise<T> {
    this.promise ??= this.make().then((value) => (this.value ??= value));
    return this.promise;
  }

  async close(close: (value: T) => unknown): Promise<void> {
    await this.promise?.then(close, () => {});
  }
}

/** What trials need and is slow to start. A run that the cache answers starts none of it, and installs no agent. */
export class Resources {
  readonly notes: Note[] = [];
  readonly gateway: Lazy<Awaited<ReturnType<typeof startGateway>>>;
  readonly sandbox: Lazy<Sandbox>;
  readonly offline = new Lazy(startOfflineModel);
  /** For what the user has asked to run outside the sandbox. */
  readonly host: Sandbox;
  readonly graders: Graders = new Graders(this);
  readonly packages: Packages = new Packages(this);
  readonly serverTime = new ServerTime();
  private readonly scratch = new Lazy(() => this.openScratch());

  constructor(
    readonly context: RunContext,
    plan: Plan,
    onHalt: (halt: Halt) => void,
  ) {
    const { settings, env, credentials, signal, tell } = context;
    this.host = hostSandbox(settings, env);
    this.gateway = new Lazy(async () => {
      const gateway = await startGateway({
        credentials,
        settings: { ...settings, prices: pricesFor(plan, settings) },
        env,
        onHalt,
        debug: (text) => tell('debug', text),
      });
      return {
        ...gateway,
        issueToken: (request) => gateway.issueToken({ ...request, onWait: this.serverTime.onWait }),
      };
    });
    this.sandbox = new Lazy(async () => {
      await context.beforeTrials?.();
      return openSandbox(settings, {
        env,
        signal,
        gatewayPort: (await this.gateway.get()).port,
        hidden: [checkoutOf(settings.root), context.output, resultsFolder(env), await this.scratch.get()],
        agents: allColumns(plan).flatMap(({ agent }) => agent.package ?? []),
        progress: (text) => tell('info', text),
      });
    });
  }

  /** Where a suite's own commands run. */
  async suiteSandbox(): Promise<Sandbox> {
    return this.context.settings.hostCommands ? this.host : this.sandbox.get();
  }

  /** A new, empty folder outside the checkout. */
  async folder(name: string, parent?: string): Promise<string> {
    return mkdtemp(join(parent ?? (await this.scratch.get()), `${name}-`));
  }

  readonly install = memoize(async (agent: Agent) => {
    await agent.prepare?.((text) => this.context.tell('info', text), this.context.signal);
  });

  /** Checks a column's self-hosted model before its first trial, and gives the size of its context if that is known. */
  readonly checkServer = memoize(async ({ selfHosted, vendor, agent }: PlannedColumn) => {
    const { settings, env, signal } = this.context;
    if (!selfHosted || !vendor || settings.skipPreflight) return selfHosted?.model.contextTokens;
    return checkServer({ ...selfHosted, vendor, agent: agent.name, gateway: await this.gateway.get(), env, signal });
  });

  readonly preflightOf = memoize(
    ({ vendor }: PlannedColumn) => new Preflight(this.context.settings.skipPreflight || !vendor),
  );

  async close(): Promise<void> {
    await Promise.all([this.host.close(), this.sandbox.close((sandbox) => sandbox.close())]);
    await Promise.all([
      this.gateway.close((gateway) => gateway.close()),
      this.offline.close((model) => model.close()),
      this.scratch.close(removeFolder),
    ]);
  }

  private async openScratch(): Promise<string> {
    const { folder, clean } = await makeScratch(this.context.settings.root);
    if (!clean) {
      const message = `A parent of the temporary folder holds skills or agent instructions, which a trial with no sandbox loads. Set TMPDIR to another folder.`;
      this.notes.push({ code: 'inherited-skills', message });
    }
    return folder;
  }
}
