import type { Writable } from 'node:stream';
import type { Settings } from '../options/schema.js';

export interface Command {
  file: string;
  args: string[];
  env?: Record<string, string>;
}

export interface Launch extends Command {
  cwd: string;
  /** Becomes `HOME`, and holds `TMPDIR`. It is writable. */
  home: string;
  /** Folders that the process may change. Paths are the same inside and outside. */
  writable: string[];
  /** Files and folders that it may read, beside the system's. */
  readable: string[];
  /** A readable folder whose programs win over all others, in a login shell too. */
  firstOnPath?: string;
  /** Takes all of standard error as it comes, and must bound what it keeps. */
  onStderr?(text: string): void;
}

/** A running process. Its output is held in bounded memory, whatever it prints. */
export interface Child {
  /** A write after the process has gone is dropped. */
  stdin: Writable;
  /** Standard output by line, for one reader. Throws `TrialError` past the limit on a line or on the whole. */
  lines: AsyncIterable<string>;
  stderrTail(): string;
  /** What it started ends with it. Never rejects: a process that could not start has a null `code`, and the reason in `stderrTail`. */
  exited: Promise<{ code: number | null; signal: string | null }>;
  /** Ends it and everything that it started. Safe to repeat, and never rejects. */
  stop(): Promise<void>;
}

/** Where processes run. Each gets an allow-listed environment, whatever the kind. */
export interface Sandbox {
  kind: 'bubblewrap' | 'docker' | 'none';
  launch(launch: Launch): Child;
  /** Ends every process that is still running. */
  close(): Promise<void>;
}

export interface Mount {
  path: string;
  access: 'read' | 'write';
}

/** An agent's CLI on npm, for a container's image. */
export interface ImageAgent {
  name: string;
  version: string;
  command: string;
}

/** What each kind of sandbox is opened with. */
export interface Isolation {
  settings: Pick<Settings, 'network' | 'device' | 'passEnv' | 'sandboxImage'>;
  env: NodeJS.ProcessEnv;
  gatewayPort?: number;
  /** Real paths. */
  hidden: string[];
  mounts: Mount[];
  agents: ImageAgent[];
  progress(text: string): void;
  signal?: AbortSignal;
}
