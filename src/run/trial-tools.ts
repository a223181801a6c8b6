import { mkdir } from 'node:fs/promises';
import type { SessionServer } from '../agents/agent.js';
import { pluginDataIn } from '../agents/plugin-data.js';
import { joined } from '../basics/phrases.js';
import { removeFolder } from '../files/remove-folder.js';
import type { Endpoint, Handler } from '../gateway/endpoints.js';
import { TrialError } from '../record/trial.js';
import { pathOf, pickVariables, searchPath } from '../sandbox/environment.js';
import type { Mocks } from '../suites/mocks/mocks.js';
import { Answers } from '../tools/answers.js';
import { commandHandler, writePrograms } from '../tools/commands.js';
import { type Provisions, unmetNeed } from '../tools/declaration.js';
import type { Servers } from '../tools/mcp/servers.js';
import { withWorkspace } from '../tools/mcp/workspace-name.js';
import type { ToolsSummary, TrialTools } from '../tools/tools.js';
import { type WantedServer, wantedServers } from '../tools/wanted-servers.js';
import type { HookedTrial } from './hooks/hooks.js';
import { checkServers, serversFor } from './required-servers.js';
import type { Resources } from './resources.js';
import type { Installed } from './staging/install.js';
import { runStartHooks } from './staging/start-hooks.js';
import { stage } from './staging/workspace.js';
import type { ActiveTrial } from './trial-runner.js';

/** Room for a server that is installed as it starts. */
const START_SECONDS = 120;
const WANTS_SIGN_IN = 'asks for a sign-in, which the trial lacks. Mock it.';

interface ToolsRequest {
  workspace: string;
  hooked?: HookedTrial;
  installed: Installed;
}

const isProcess = (server: WantedServer): boolean => 'declared' in server && 'command' in server.declared;

class OpenTools implements TrialTools {
  readonly launch: TrialTools['launch'];
  servers: SessionServer[] = [];
  home: string | undefined;
  private readonly workspace: string;
  private readonly installed: Installed;
  private readonly answers = new Answers();
  private readonly provisions: Provisions;
  private readonly wanted: WantedServer[];
  private readonly chosen: ReturnType<typeof serversFor>;
  private readonly folders: string[] = [];
  private readonly endpoints: Endpoint[] = [];
  private running: Servers | undefined;

  constructor(
    private readonly resources: Resources,
    private readonly trial: ActiveTrial,
    { workspace, hooked, installed }: ToolsRequest,
  ) {
    const { settings, env } = resources.context;
    this.workspace = workspace;
    this.installed = installed;
    const own = trial.inputs.preparation.env;
    const given = own ? { ...withWorkspace(own, workspace), ...hooked?.env } : hooked?.env;
    this.launch = { env: given, writable: hooked ? [hooked.shared] : [], readable: [] };
    const variables = { ...pickVariables(env, settings.passEnv), ...given };
    this.provisions = { variables, network: settings.network };
    this.wanted = wantedServers(trial.inputs.preparation, installed.plugins);
    this.chosen = serversFor(trial.planned, this.wanted, this.provisions);
  }

  async open(): Promise<void> {
    checkServers(this.trial, this.chosen, this.provisions);
    for (const server of this.chosen.given) {
      const why = 'declared' in server && unmetNeed(server, this.provisions);
      if (why) throw new TrialError('fixture', `The MCP server ${server.name} ${why}`);
    }
    const commands = this.trial.inputs.preparation.mocks?.commands ?? {};
    if (Object.keys(commands).length > 0) await this.mock(commands);
  }

  async startServers(): Promise<void> {
    const { given, leftOut } = this.chosen;
    if (given.length === 0) return;
    const running = await this.openServers();
    this.running = running;
    const started = await this.startEach(running, given);
    this.servers = started.filter((server) => server !== undefined);
    for (const [index, server] of given.entries()) {
      if (!started[index] && 'declared' in server) leftOut.push({ server, why: WANTS_SIGN_IN });
    }
    const had = { given: given.filter((_, index) => started[index]), leftOut };
    checkServers(this.trial, had, this.provisions);
  }

  throwIfFailed(): void {
    const failure = this.running?.failure ?? this.answers.failure;
    if (failure) throw failure;
  }

  hasUsedAnswers(): boolean {
    return this.answers.isDrawnOn;
  }

  summary(): ToolsSummary {
    const { agent } = this.trial.planned.column;
    const leftOut = this.chosen.leftOut.map(
      ({ server, why }) => `Trials ran without the MCP server ${server.name} of the plugin ${server.plugin}. It ${why}`,
    );
    if (!agent.takesServers && this.wanted.length > 0) {
      const names = joined(this.wanted.map(({ name }) => name));
      leftOut.push(`The agent ${agent.name} takes no MCP servers, so its trials ran without ${names}.`);
    }
    return { leftOut, unmatched: [...this.answers.unmatched], recording: this.running?.recording.text() };
  }

  async close(): Promise<void> {
    for (const endpoint of this.endpoints) endpoint.close();
    await this.running?.close();
    await Promise.all(this.folders.map(removeFolder));
  }

  /** A plugin's server may need what its start hook installs, so one that fails is tried again after that has run. */
  private async startEach(running: Servers, given: WantedServer[]): Promise<(SessionServer | undefined)[]> {
    const { resources, trial, workspace, installed } = this;
    const mayNeedHook = (server: WantedServer): boolean =>
      isProcess(server) &&
      !!installed.session.plugins?.some(({ name, hasHooks }) => hasHooks && name === server.plugin);
    let hooksRun: Promise<string[]> | undefined;
    const starts = given.map((server) =>
      running.start(server).catch(async (error: unknown) => {
        if (!mayNeedHook(server)) throw error;
        hooksRun ??= runStartHooks(resources, trial, workspace, installed, this);
        trial.log.failedHooks = await hooksRun;
        return running.start(server);
      }),
    );
    // Each must have settled before any is closed.
    await Promise.allSettled(starts);
    return Promise.all(starts);
  }

  private async mock(commands: Mocks['commands']): Promise<void> {
    const { url } = (await this.opener())(commandHandler(commands, this.answers));
    const folder = await this.newFolder('bin');
    await writePrograms(folder, Object.keys(commands), url);
    this.launch.firstOnPath = folder;
    this.launch.readable.push(folder);
    if (!this.trial.planned.column.onHost) return;
    // A command that stands for the agent is not launched by us, and takes only variables.
    const rest = this.launch.env?.PATH ?? pathOf(...searchPath(this.resources.context.env));
    this.launch.env = { ...this.launch.env, PATH: pathOf(folder, rest) };
  }

  private async openServers(): Promise<Servers> {
    const { settings, env, signal, redact } = this.resources.context;
    const { planned, inputs } = this.trial;
    const files = inputs.serverFiles.flat();
    const scripts = files.length > 0 ? await this.newFolder('scripts') : undefined;
    if (scripts) await stage(scripts, files);
    const home = await this.newFolder('home');
    // Once a server runs, it could put a link in the way.
    for (const { name } of this.installed.plugins) await mkdir(pluginDataIn(home, name), { recursive: true });
    if (this.chosen.given.some(isProcess)) this.home = home;
    const { Servers } = await import('../tools/mcp/servers.js');
    return new Servers({
      workspace: this.workspace,
      home,
      launch: this.launch,
      scripts,
      listsOnly: planned.facts.mode === 'routing',
      variables: this.provisions.variables,
      answers: this.answers,
      startSeconds: Math.min(START_SECONDS, planned.case.timeoutSeconds ?? settings.timeout ?? Infinity),
      env,
      signal,
      redact,
      sandbox: () => this.resources.sandbox.get(),
      openEndpoint: await this.opener(),
    });
  }

  private async newFolder(name: string): Promise<string> {
    const folder = await this.resources.folder(name);
    this.folders.push(folder);
    return folder;
  }

  private async opener(): Promise<(handler: Handler) => Endpoint> {
    const gateway = await this.resources.gateway.get();
    return (handler) => {
      const endpoint = gateway.openEndpoint(handler);
      this.endpoints.push(endpoint);
      return endpoint;
    };
  }
}

/**
 * Opens the tools of a staged workspace. `setUp` then starts their servers, and the caller closes them.
 * Throws as `checkRequirements` does.
 */
export async function openTools(resources: Resources, trial: ActiveTrial, request: ToolsRequest): Promise<TrialTools> {
  const tools = new OpenTools(resources, trial, request);
  try {
    await tools.open();
    return tools;
  } catch (error) {
    await tools.close();
    throw error;
  }
}
