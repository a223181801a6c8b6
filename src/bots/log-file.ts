import { closeSync, openSync, writeSync } from 'node:fs';

const MOST_BYTES = 50_000_000;
const LONGEST_LINE = 1_000_000;

/** A log that is on disk as it is written. It is redacted by whole lines, since a chunk may end inside a secret. */
export class LogFile {
  readonly #redact: (text: string) => string;
  #file?: number;
  #unfinished = '';
  #bytes = 0;

  constructor(path: string, redact: (text: string) => string) {
    this.#file = openSync(path, 'w');
    this.#redact = redact;
  }

  write(text: string): void {
    const all = this.#unfinished + text;
    const end = all.length > LONGEST_LINE ? all.length : all.lastIndexOf('\n') + 1;
    this.#unfinished = all.slice(end);
    this.#append(all.slice(0, end));
  }

  close(): void {
    this.#append(this.#unfinished);
    if (this.#file !== undefined) closeSync(this.#file);
    this.#file = undefined;
  }

  #append(text: string): void {
    if (this.#file === undefined || !text || this.#bytes > MOST_BYTES) return;
    this.#bytes += writeSync(this.#file, this.#redact(text));
    if (this.#bytes > MOST_BYTES) writeSync(this.#file, '\n[The rest is left out.]\n');
  }
}
