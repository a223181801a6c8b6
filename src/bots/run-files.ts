import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromRoot } from '../basics/paths.js';
import { LogFile } from './log-file.js';
import { Recording } from './recording.js';

const NAMES = { log: 'decisions.log', bot_log: 'bot.log', recording: 'conversation.wav' };

/** What one run leaves in its trial's folder. */
export class RunFiles {
  readonly recording?: Recording;
  readonly #startedAt = performance.now();
  readonly #folder: string;
  readonly #kept = new Map<keyof typeof NAMES, string>();
  readonly #decisions: LogFile;
  readonly #bot?: LogFile;

  constructor(folder: string, redact: (text: string) => string, wanted: { spawned: boolean; record?: boolean }) {
    mkdirSync(folder, { recursive: true });
    this.#folder = folder;
    this.#decisions = new LogFile(this.#keep('log'), redact);
    if (wanted.spawned) this.#bot = new LogFile(this.#keep('bot_log'), redact);
    if (wanted.record) this.recording = new Recording();
  }

  get elapsedMs(): number {
    return performance.now() - this.#startedAt;
  }

  /** Takes a line for the decision log. */
  log(line: string): void {
    this.#decisions.write(`${(this.elapsedMs / 1000).toFixed(3)} ${line}\n`);
  }

  /** Takes what the bot's process prints. */
  logBot(text: string): void {
    this.#bot?.write(text);
  }

  close(): void {
    this.#decisions.close();
    this.#bot?.close();
    const wav = this.recording?.toWav();
    if (wav) writeFileSync(this.#keep('recording'), wav);
  }

  /** The paths of the files that were written, by kind, relative to the run's folder. */
  pathsFrom(output: string): Record<string, string> {
    return Object.fromEntries([...this.#kept].map(([kind, file]) => [kind, fromRoot(output, file)]));
  }

  #keep(kind: keyof typeof NAMES): string {
    const file = join(this.#folder, NAMES[kind]);
    this.#kept.set(kind, file);
    return file;
  }
}
