import type { CustomCheck } from '../grade/evidence.js';
import type { Settings } from '../options/schema.js';
import type { RunEvent } from '../record/run-events.js';
import type { Credentials } from '../secrets/credentials.js';
import type { Redactor } from '../secrets/redact.js';

/** What every part of a run shares. */
export interface RunContext {
  settings: Settings;
  env: NodeJS.ProcessEnv;
  credentials: Credentials;
  /** The run's folder. */
  output: string;
  checks: Record<string, CustomCheck>;
  /** Aborts when the run has to end, with a `TrialError` of kind `stopped`. */
  signal: AbortSignal;
  /** Awaited before the sandbox is opened. */
  beforeTrials?(): Promise<void>;
  redact: Redactor;
  tell(level: Extract<RunEvent, { type: 'message' }>['level'], text: string): void;
}
