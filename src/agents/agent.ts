import type { ModelDelays } from '../basics/model-delays.js';
import type { Vendor } from '../basics/vendor.js';
import type { ModelAccess } from '../gateway/gateway.js';
import type { Usage } from '../record/usage.js';
import type { Child, Command } from '../sandbox/sandbox.js';
import type { Step, ToolCall, Transcript } from './transcript.js';

/** What is run: a coding agent's CLI, a command, an endpoint, or one that a library user passes in. */
export interface Agent {
  name: string;
  /** What a result cache may rely on. An agent without a version is never cached. */
  version?: string;
  /** Where it looks for skills, relative to its workspace. Without it, it runs no routing cases. */
  skillsFolder?: string;
  /** The manifests, such as `.claude-plugin/plugin.json`, by which it loads a plugin's folder. */
  pluginManifests?: string[];
  /** The folder of a plugin whose programs it puts on the `PATH` of its shell. */
  pluginPrograms?: string;
  /** Whether it connects to `SessionSetting.servers`. */
  takesServers?: boolean;
  /** The model APIs that it speaks, by preference. Without any it gets no gateway and needs no key. */
  vendors?: Vendor[];
  /** The model that it asks for by default, for the forecast. */
  defaultModel?: string;
  /** Its npm package, from which the `docker` sandbox builds an image. */
  package?: { name: string; version: string; command: string };
  /** Finds or installs it. Called once, and only if a trial has to run. Throws `SetupError`. */
  prepare?(progress: (text: string) => void, signal: AbortSignal): Promise<void>;
  /** The prompt with which a user calls a skill that the model cannot invoke, where the agent has a form for that. */
  callByName?(skill: string, prompt: string): string;
  /** Throws as `Session.send` does. */
  open(setting: SessionSetting): Promise<Session>;
}

/** A plugin's copy, outside the workspace. */
export interface SessionPlugin {
  name: string;
  folder: string;
  /** Its skills, which are among `SessionSetting.skills`. */
  skills: string[];
  /** Its slash commands, without its name before them. */
  commands: string[];
  /** Those of them that the model is not offered. */
  userCommands?: string[];
  /** The other names that their frontmatter gives some of them, each with the name in `commands`. */
  commandAliases?: ReadonlyMap<string, string>;
  hasHooks: boolean;
  /** The values of the settings under its `userConfig`, by name. Some may be secrets. */
  settings?: Record<string, unknown>;
}

/** An MCP server that is already running, and speaks Streamable HTTP on loopback with no sign-in. */
export interface SessionServer {
  name: string;
  url: string;
  /** The plugin that declares it. The agent must not also start the plugin's own. */
  plugin?: string;
  /** As its declaration has them: whether its tools are never deferred, and the limit on a call in milliseconds. */
  alwaysLoad?: boolean;
  timeout?: number;
}

export interface SessionSetting {
  /**
   * `routing`: it may read and search its workspace, and nothing is written or executed.
   * `behavior`: every tool is allowed. `answer`: no tools and no skills, with `system` as the system prompt.
   */
  mode: 'routing' | 'behavior' | 'answer';
  workspace: string;
  /** A fresh, empty folder. */
  home: string;
  /** The names of the skills that are installed, under `skillsFolder` or in a plugin. */
  skills: string[];
  /** Those names, by the other name that a skill's frontmatter gives it. */
  aliases?: ReadonlyMap<string, string>;
  plugins?: SessionPlugin[];
  servers?: SessionServer[];
  /** The home folder of the servers that run beside it. They can write there, so put no file or secret in it. */
  serversHome?: string;
  /** Whether mocks of programs are first on its `PATH`. */
  hasMockedPrograms?: boolean;
  system?: string;
  model?: string;
  effort?: string;
  /** Whether the agent's own skills stay on. */
  bundledSkills: boolean;
  /** The cap on one trial. The gateway enforces it, so it matters to an agent only with direct access. */
  maxCostUsd?: number;
  /** What the suite's hooks have set. `launch` already applies it. */
  variables?: Record<string, string>;
  /** Present if the agent has `vendors`. */
  access?: ModelAccess;
  /** Resolves once the gateway has passed on the rest of the reply that the model is writing, or that has broken off. */
  replyEnded?(): Promise<void>;
  /** Present where the model is on the user's own server, which may take many minutes over a request. */
  selfHosted?: { contextTokens?: number; replyTokens: number };
  /**
   * Starts a process in the sandbox, in the workspace, with `HOME`, `TMPDIR`, `PATH` and `command.env` and no more.
   * `readable` names the folders of the agent's own installation. `home` may be `serversHome`.
   */
  launch(command: Command & { readable?: string[]; home?: string }): Child;
}

/** `stop` refuses the call and ends the turn: the decision has been made. */
export type Ruling = 'allow' | 'deny' | 'stop';

export interface Turn {
  prompt: string;
  /** On abort, `send` ends its processes and rejects. */
  signal: AbortSignal;
  /** In routing, told of every tool call once, before it runs where the agent allows that. */
  supervise?(call: ToolCall): Ruling;
  /**
   * Gives the user's answer to a question that the agent asks with a tool. `steps` are the turn's so far: the same
   * objects that its reply will hold. Never rejects.
   */
  answer?(question: string, steps?: Step[]): Promise<string>;
  /** Takes a function that gives the turn's steps so far. They are all that is known of a turn that ends in an error. */
  follow?(stepsSoFar: () => Step[]): void;
  /** Takes each line of the agent's own output, for the raw transcript. */
  log(line: string): void;
  /** Where an agent with direct access counts the time that it loses to its model's faults. */
  delays?: ModelDelays;
}

/** The agent's side of one turn. `usage` and `model` are its own account, used where no gateway counted. */
export interface Reply extends Transcript {
  usage?: Usage;
  model?: string;
  stderrTail?: string;
  /** It has asked a question with a tool, and takes the next prompt as the answer. */
  awaitsAnswer?: boolean;
}

/** One conversation. A later `send` continues it. */
export interface Session {
  /** Rejects with `TrialError` where this turn failed, and with `SetupError` where every turn would. */
  send(turn: Turn): Promise<Reply>;
  /** Forgets the conversation, so that the process can serve another trial. Called before each, the first included. */
  reset?(signal: AbortSignal): Promise<void>;
  /** Whether the next `reset` starts a new process, whose start hooks then run again. */
  readonly restarts?: boolean;
  /** Leaves as a user does, so that the hooks for a session's end run. An abort cuts that short. Never rejects. */
  finish?(signal: AbortSignal): Promise<void>;
  /** The hooks that have failed in this conversation or before it began, each as a sentence. */
  failedHooks?(): string[];
  /** Ends its processes. Never rejects. */
  close(): Promise<void>;
}
