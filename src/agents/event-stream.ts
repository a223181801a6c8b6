import { parseJson } from '../basics/json.js';
import { SetupError } from '../basics/problem.js';
import { TrialError } from '../record/trial.js';
import type { Child } from '../sandbox/sandbox.js';

/** An agent's process, read as one JSON event to a line, across any number of turns. */
export class EventStream<Event> {
  private readonly lines: AsyncIterator<string>;
  private printed = '';
  private understood = false;

  /** `read` gives undefined for an event that the adapter does not know. */
  constructor(
    private readonly agent: string,
    readonly child: Child,
    private readonly read: (json: unknown) => Event | undefined,
  ) {
    this.lines = child.lines[Symbol.asyncIterator]();
  }

  write(message: object): void {
    this.child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  /** Hands events to `take` until it returns a value. Ends the process on any failure or abort, and rejects. */
  async until<T>(signal: AbortSignal, log: (line: string) => void, take: (event: Event) => T | undefined): Promise<T> {
    const stop = (): void => void this.child.stop();
    signal.addEventListener('abort', stop);
    try {
      signal.throwIfAborted();
      for (let next = await this.lines.next(); !next.done; next = await this.lines.next()) {
        log(next.value);
        this.printed ||= next.value.slice(0, 200);
        const event = this.read(parseJson(next.value));
        if (event === undefined) continue;
        this.understood = true;
        const result = take(event);
        if (result !== undefined) return result;
      }
      throw await this.whyItEnded(signal);
    } catch (error) {
      await this.child.stop();
      throw error;
    } finally {
      signal.removeEventListener('abort', stop);
    }
  }

  private async whyItEnded(signal: AbortSignal): Promise<unknown> {
    const { code, signal: killedBy } = await this.child.exited;
    const stderr = this.child.stderrTail().trim().slice(-600);
    const remedy = 'Leave out --agent-version to use the version that skill-evals is tested with, and check --effort.';
    if (!this.understood && this.printed) {
      return SetupError.of('agent-protocol', `${this.agent} printed no event that we know: ${this.printed}`, remedy);
    }
    if (signal.aborted) return signal.reason;
    // A process that a signal ended says nothing about the next one. A sandbox reports that as 128 plus the signal.
    if (!this.understood && !killedBy && (code ?? 0) <= 128 && !/ENOSPC|no space left/i.test(stderr)) {
      return SetupError.of('agent-start', `${this.agent} did not start: ${stderr || `exit status ${code}`}`, remedy);
    }
    const how = killedBy ? `was ended by ${killedBy}` : `exited with status ${code}`;
    return new TrialError('crash', `${this.agent} ${how} before it had finished. ${stderr}`.trim());
  }
}
