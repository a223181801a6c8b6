import type { RefersTo } from '../agents/skill-names.js';
import type { Transcript } from '../agents/transcript.js';
import type { Model } from '../models/model.js';
import type { CheckResult } from '../record/trial.js';
import type { Usage } from '../record/usage.js';

/** What a trial left behind, which is all that a check may look at. */
export interface Evidence {
  prompt: string;
  reference?: string;
  transcript: Transcript;
  /** The folder that holds `files`. */
  workspace: string;
  /** Its regular files, without the installed skills. Symlinks are never listed. */
  files: string[];
  /** Of `files`, those that the agent made or changed. */
  changed: string[];
  /** Of `changed`, those that were not there before. */
  created?: string[];
  /** Seeded files that are gone. */
  deleted: string[];
  /** The text of the installed skill's files, which does not count as something the agent said. */
  skillTexts: string[];
  usage: Usage;
  durationMs: number;
}

/** Your own check, passed to `evaluate` or exported by the `checks` module. If it throws, the check is errored. */
export type CustomCheck = (
  evidence: Evidence,
  options: unknown,
) => { passed: boolean; reason?: string } | Promise<{ passed: boolean; reason?: string }>;

export interface CommandOptions {
  seconds?: number;
  /** Its standard input. */
  input?: string;
}

export interface CommandResult {
  code: number | null;
  /** The end of what it printed. */
  output: string;
  /** All that it printed, unless that was too long to keep. */
  streams?: { stdout: string; stderr: string };
}

export interface Grading {
  /** Without one, judged checks are ungraded. */
  judge?: Model;
  votes: number;
  exact: boolean;
  custom: Record<string, CustomCheck>;
  /** Runs a check of the `checks` module, if there is one. A name in `custom` wins. */
  runModuleCheck?(name: string, args: Parameters<CustomCheck>): Promise<unknown>;
  /** Runs a suite's shell command in the workspace, in the sandbox. Rejects with `TrialError`. */
  runCommand(command: string, options?: CommandOptions): Promise<CommandResult>;
  /** Without it, a check must spell a skill or a command as the transcript does. */
  refersTo?: RefersTo;
  /** The workspace's diff, where a check reads it. */
  diff?: string;
  /** How long each turn of a conversation took. */
  turnsMs?: number[];
  /** Removes secrets from what is sent to the judge. */
  redact(text: string): string;
  signal: AbortSignal;
}

export interface Grades {
  checks: CheckResult[];
  /** The judge's. */
  usage: Usage;
}
