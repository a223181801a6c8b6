import { Readable } from 'node:stream';
import { TrialError } from '../../record/trial.js';

const MB = 2 ** 20;
/** Room for an event that carries an image. */
const MAX_LINE_BYTES = 16 * MB;
const MAX_BYTES = 64 * MB;
/** Added to each line's size, since many short lines take far more memory than their text. */
const BYTES_PER_LINE = 128;
const TAIL_BYTES = 4096;
const NEWLINE = 10;

/** Splits a process's output into lines, and gives up on it past the limits. */
export class LineReader {
  private readonly queue = new Readable({ objectMode: true, read() {} });
  private pieces: Buffer[] = [];
  private lineBytes = 0;
  private bytes = 0;
  private ended = false;
  private error?: TrialError;

  async *lines(): AsyncGenerator<string> {
    yield* this.queue;
    if (this.error) throw this.error;
  }

  /** A warm process answers many prompts, so the limit on the whole holds for each answer. */
  restartCount(): void {
    this.bytes = 0;
  }

  /** False once a limit has been passed. */
  write(chunk: Buffer): boolean {
    for (let start = 0; start < chunk.length && !this.ended; ) {
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline < 0 ? chunk.length : newline;
      this.pieces.push(chunk.subarray(start, end));
      this.lineBytes += end - start;
      this.bytes += end - start + BYTES_PER_LINE;
      if (this.lineBytes > MAX_LINE_BYTES) this.fail(`a line of more than ${MAX_LINE_BYTES / MB} MB`);
      else if (this.bytes > MAX_BYTES) this.fail(`more output than the limit of ${MAX_BYTES / MB} MB allows`);
      else if (newline >= 0) this.flush();
      start = end + 1;
    }
    return !this.error;
  }

  end(): void {
    if (this.ended) return;
    if (this.lineBytes > 0) this.flush();
    this.ended = true;
    this.queue.push(null);
  }

  private flush(): void {
    const line = Buffer.concat(this.pieces).toString();
    this.pieces = [];
    this.lineBytes = 0;
    if (!this.queue.destroyed) this.queue.push(line.endsWith('\r') ? line.slice(0, -1) : line);
  }

  private fail(what: string): void {
    this.error = new TrialError('crash', `The process printed ${what}, and was stopped.`);
    this.pieces = [];
    this.lineBytes = 0;
    this.end();
  }
}

export function appendTail(tail: Buffer, chunk: Buffer): Buffer {
  return Buffer.concat([tail, chunk.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
}
