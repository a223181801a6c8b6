import type { Problem } from '../basics/problem.js';
import type { PassRule } from '../record/case-result.js';
import type { McpServer } from '../skills/mcp-server.js';
import type { Catalog, Plugin, Skill } from '../skills/skill.js';
import type { Check } from './check.js';
import type { Conversation } from './conversation.js';
import type { Mocks } from './mocks/mocks.js';
import type { Target } from './target.js';

/** What routing should do with a prompt. */
export type Trigger =
  /** The suite's skill fires, or the one of this name. `path` says which of several that is. */
  | { expect: 'fire'; skill?: string; path?: string }
  /** The suite's skill stays quiet; others may fire. */
  | { expect: 'quiet' }
  /** No skill fires. */
  | { expect: 'none' };

/** Something put into a workspace. `from` is relative to the root, `to` to the workspace (`.` for its top). */
export type Seed =
  /** A file, or a folder's contents. */
  | { kind: 'copy'; from: string; to: string; missing?: true }
  | { kind: 'text'; content: string; to: string }
  /** The repository itself, without build output, eval files and journals. */
  | { kind: 'project' };

/** What a case cannot run without. */
export interface Requirements {
  programs: string[];
  variables: string[];
  /** MCP servers, real or mocked. */
  servers?: string[];
}

/** A real MCP server that a suite declares. */
export interface SuiteServer {
  declared: McpServer;
  /** The word of its command line that names a file of the repository, and that file's place among `serverFiles`. */
  script?: { word: string; to: string };
}

/** The text under a heading, followed by whole files. Each arm reads its own copies, since they are what is under test. */
export interface Section {
  file: string;
  heading: string;
  included: string[];
}

export type SystemPrompt = { text: string } | { section: Section; suffix: string };

/** A prompt or a conversation, with what is expected of it. Every dialect loads into this. */
export interface Case {
  /** Unique in its suite. Where the file gives none, it is derived from the prompt, so it survives reordering. */
  id: string;
  /** What reports call it, for a dialect that keeps no `raw`. */
  name?: string;
  /** The file that holds the case, where that is not the suite's own path. */
  file?: string;
  line?: number;
  /** For a conversation, its first message or its goal. */
  prompt: string;
  /** Absent where the dialect says nothing about triggering. */
  trigger?: Trigger;
  /** A case runs in behavior mode if it has a check or a conversation. */
  checks: Check[];
  /** What success looks like, as context for the judge. */
  reference?: string;
  /** Staged in order before the skill is installed. */
  overlays: Seed[];
  /** Staged in order after the skill is installed. The agent is told where they are. */
  fixtures: Seed[];
  /** Shell commands that run in the staged workspace, before the agent. */
  setup?: string[];
  /** Routing goes without `setup`, which installs what only the work needs. */
  setupIsForBehavior?: true;
  requires?: Requirements;
  mocks?: Mocks;
  /** The files that `mocks` was read from, relative to the root. */
  mockFiles?: string[];
  servers?: Record<string, SuiteServer>;
  /** The repository's files that `servers` run from. They are staged outside the workspace. */
  serverFiles?: Seed[];
  /** What `setup` and the checks run from. They get a copy in `$SKILL_EVALS_FILES`, which the agent cannot read. */
  scripts?: Seed[];
  /** Variables for the agent, `setup`, servers and command checks. */
  env?: Record<string, string>;
  /** The other files that the case was read from, such as its tool's configuration or an expected answer. */
  sources?: string[];
  /** The prompt is sent as it is written, and the skill is not named after it. */
  verbatim?: true;
  /** The names of other skills that are installed with the suite's own in behavior. */
  siblings?: string[];
  /** With this, a trial is one prompt and one answer: no tools and no installed skill. */
  system?: SystemPrompt;
  conversation?: Conversation;
  timeoutSeconds?: number;
  /** The case's own number, else its suite's. */
  trials?: number;
  rule?: PassRule;
  tags: string[];
  severity?: 'P0' | 'P1' | 'P2';
  purpose?: 'capability' | 'regression';
  /** Why the case cannot be staged, such as a missing fixture. It is then errored and the others run. */
  fault?: string;
  /** The case as its file has it, for hooks. */
  raw?: Record<string, unknown>;
}

/** One eval file or folder. */
export interface Suite {
  /** Relative to the root, with forward slashes. This is the suite's identity. */
  path: string;
  dialect: string;
  /** Absent for shared negatives and for suites with a target. */
  skill?: Skill;
  cases: Case[];
  /** Files and folders that hold its cases, answers or fixtures. They stay out of trials unless a case asks for them. */
  owns: string[];
  /** Its `runs.jsonl`, relative to the root. */
  journal: string;
  /** Its `hooks.mjs` or `hooks.py`, relative to the root. */
  hooks?: string;
  /** How many of its behavior trials may run at once: 1 by default where it has hooks, else no limit. */
  concurrency?: number;
  target?: Target;
}

/** An eval file that was recognised and did not load. */
export interface BrokenSuite {
  path: string;
  dialect: string;
  skill?: Skill;
  /** True for a dialect that is known and not supported, as against a file with a fault. */
  unsupported: boolean;
  /** As a suite's. Its answers must stay out of other suites' trials. */
  owns?: string[];
  problems: Problem[];
}

/** What was found in one tree of files: the head's, or the base's. */
export interface Project {
  /** Absolute. */
  root: string;
  /** The files that are not ignored, relative to the root. */
  files: string[];
  /** The symlinks to folders inside the root. What lies behind them is in `files` only under its real path. */
  folderLinks?: string[];
  skills: Skill[];
  catalogs: Catalog[];
  /** Plugins that the root's manifest leaves out. They have no routing, and behavior installs their skills in them. */
  unlisted?: Catalog[];
  /** The plugins that have no skills, and on which others may depend. */
  withoutSkills?: Plugin[];
  suites: Suite[];
  broken: BrokenSuite[];
  leftOut: { path: string; reason: string }[];
  /** Faults met while reading that did not stop a file from loading. */
  problems: Problem[];
  /** Where a tree is written out only as far as it is read: puts what lies at or under a path on disk. */
  materialize?(path: string): void;
  /** The files and folders whose content could not be had, each with why and what to do. */
  missing?: ReadonlyMap<string, string>;
}
