import type { SessionServer } from '../../agents/agent.js';
import { withDeadline } from '../../basics/deadline.js';
import { describeHttpError } from '../../basics/http-client.js';
import { childOf } from '../../basics/json.js';
import type { Endpoint, Handler } from '../../gateway/endpoints.js';
import { TrialError } from '../../record/trial.js';
import type { Sandbox } from '../../sandbox/sandbox.js';
import { redactorOf } from '../../secrets/redact.js';
import type { Answers } from '../answers.js';
import { expand, valuesGiven } from '../declaration.js';
import type { RealServer, WantedServer } from '../wanted-servers.js';
import type { Backend } from './backend.js';
import { launchOf, type Place, pluginVariables, processVariables } from './launch.js';
import { onlyLists, toolsOf } from './lists.js';
import { mockBackend } from './mock-backend.js';
import { realBackend } from './real-backend.js';
import { Recording } from './recording.js';
import { serveMcp } from './serve.js';
import { type Connection, overHttp, overStdio } from './transports.js';

const SHOWN_CHARS = 300;

export interface ServersSetting extends Place {
  /** Real servers only give their lists, and are then stopped. */
  listsOnly: boolean;
  /** Those that a declaration may name. */
  variables: Record<string, string>;
  answers: Answers;
  startSeconds: number;
  /** For the proxy to a server with a URL. */
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  redact(text: string): string;
  sandbox(): Promise<Sandbox>;
  /** The caller closes it. */
  openEndpoint(handler: Handler): Endpoint;
}

function wantsSignIn(error: unknown): boolean {
  return childOf(error, 'code') === 401 || childOf(error, 'code') === 403;
}

/** One workspace's MCP servers. This file and those that it imports load the SDK. */
export class Servers {
  readonly recording: Recording;
  /** Set once a real server that had started has failed. */
  failure: TrialError | undefined;
  private readonly connections = new Set<Connection>();
  /** What the real servers have been given. */
  private readonly secrets: [string, string][] = [];
  private redact = (text: string): string => this.setting.redact(text);

  constructor(private readonly setting: ServersSetting) {
    this.recording = new Recording(setting.workspace, (text) => this.redact(text));
  }

  /** Undefined for a plugin's server that wants a sign-in. Throws `TrialError`. */
  async start(server: WantedServer): Promise<SessionServer | undefined> {
    const { answers, workspace, openEndpoint } = this.setting;
    const { name, plugin, alwaysLoad, timeout } = server;
    const backend =
      'mock' in server ? mockBackend(name, server.mock, answers, workspace) : await this.startReal(server);
    return backend && { name, plugin, alwaysLoad, timeout, url: openEndpoint(serveMcp(backend)).url };
  }

  async close(): Promise<void> {
    await Promise.all([...this.connections].map((connection) => this.end(connection)));
  }

  private async end(connection: Connection): Promise<void> {
    this.connections.delete(connection);
    await connection.close();
  }

  private async startReal(server: RealServer): Promise<Backend | undefined> {
    const { startSeconds, signal } = this.setting;
    let connection: Connection | undefined;
    const failed = (how: string, error: unknown): TrialError => {
      const code = childOf(error, 'code');
      const status = typeof code === 'number' && code >= 400 ? `HTTP ${code}. ` : '';
      const cause = this.redact(status + describeHttpError(error))
        .slice(0, SHOWN_CHARS)
        .replace(/\.?\s*$/, '.');
      const words = this.redact(connection?.lastWords() ?? '');
      const message = `The MCP server ${server.name} ${how}: ${cause}${words && ` ${words}`}`;
      return new TrialError('crash', `${message}\nFix the server, or mock it under \`mocks\`.`);
    };
    try {
      const own = await this.connect(server);
      connection = own;
      const onFailure = (error: unknown): void => {
        if (this.connections.has(own)) this.failure ??= failed('failed during the trial', error);
      };
      const late = new Error(`It gave no answer within ${startSeconds} s`);
      return await withDeadline(startSeconds, signal, late, (signal) => this.greet(server, own, signal, onFailure));
    } catch (error) {
      const failure = failed('did not start', error);
      if (connection) await this.end(connection);
      signal.throwIfAborted();
      if (server.pluginFolder !== undefined && wantsSignIn(error)) return undefined;
      throw failure;
    }
  }

  private async greet(
    { name }: RealServer,
    connection: Connection,
    signal: AbortSignal,
    onFailure: (error: unknown) => void,
  ): Promise<Backend> {
    const { workspace, listsOnly } = this.setting;
    let [isReady, early]: [boolean, unknown] = [false, undefined];
    const note = (error: unknown): void => {
      if (isReady) onFailure(error);
      else early ??= error;
    };
    const backend = await realBackend(connection, { workspace, signal, onFailure: note });
    const tools = await toolsOf(backend).catch((error: unknown) => Promise.reject(early ?? error));
    const served = listsOnly ? await onlyLists(backend, tools) : this.recording.watch(name, backend, tools);
    if (early) throw early;
    if (listsOnly) await this.end(connection);
    isReady = true;
    return served;
  }

  private async connect(server: RealServer): Promise<Connection> {
    const { variables, env, sandbox } = this.setting;
    const { declared } = server;
    const own = pluginVariables(server, this.setting);
    this.secrets.push(...valuesGiven(declared, variables));
    const redactOwn = redactorOf(this.secrets);
    this.redact = (text) => this.setting.redact(redactOwn(text));
    const ofProcess = 'command' in declared && processVariables(this.setting, env);
    const expanded = expand(declared, { ...variables, ...ofProcess, ...own });
    const connection =
      'url' in expanded
        ? overHttp(expanded, env)
        : overStdio(
            (await sandbox()).launch(launchOf(server, { ...expanded, env: { ...own, ...expanded.env } }, this.setting)),
          );
    this.connections.add(connection);
    return connection;
  }
}
