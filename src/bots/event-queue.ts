import { EventEmitter, once } from 'node:events';
import type { ToolCall } from '../agents/transcript.js';
import type { MarkerReport } from './marker.js';

/** Something that a bot did, under the name that scenarios use for it. */
export interface BotEvent {
  name: string;
  /** On the clock of `performance.now`. */
  at: number;
  text?: string;
  call?: ToolCall;
  marker?: MarkerReport;
  /** Settles once `text` has been transcribed. */
  ready?: Promise<void>;
}

/** A bot that floods us must not fill the memory before a deadline ends the turn. */
const MOST_EVENTS = 10_000;

/** The events that no expectation has taken yet. */
export class EventQueue {
  /** When each event last came. Discarding leaves these. */
  readonly lastSeen = new Map<string, number>();
  readonly #changes = new EventEmitter();
  #queue: BotEvent[] = [];
  #fault?: unknown;

  add(event: BotEvent): void {
    this.lastSeen.set(event.name, event.at);
    if (this.#queue.length < MOST_EVENTS) this.#queue.push(event);
    this.changed();
  }

  /** Drops the events of earlier turns. The bot's transcriptions of the user are kept. */
  discard(): void {
    this.#queue = this.#queue.filter((event) => event.name === 'user_transcription');
  }

  /** Drops the events of an interrupted reply. The several messages that report the interruption itself are kept. */
  discardOutput(): void {
    this.#queue = this.#queue.filter((event) => /^(vad_|user_|bot_interrupted)/.test(event.name));
  }

  changed(): void {
    this.#changes.emit('change');
  }

  /** No more events will come. Whoever waits for one gets this error. */
  fail(error: unknown): void {
    this.#fault ??= error;
    this.changed();
  }

  /** The first value that `probe` finds, or undefined at the deadline. */
  async until<T>(probe: () => T | undefined | false, deadline: number, signal: AbortSignal): Promise<T | undefined> {
    for (;;) {
      signal.throwIfAborted();
      const found = probe();
      if (found !== undefined && found !== false) return found;
      if (this.#fault) throw this.#fault;
      const left = deadline - performance.now();
      if (left <= 0) return undefined;
      const timer = setTimeout(() => this.changed(), Math.min(Math.ceil(left), 60_000));
      await once(this.#changes, 'change', { signal }).finally(() => clearTimeout(timer));
    }
  }

  /** Takes the next event. It goes by when an event came, so a slow judge cannot make one late or early. */
  async take(deadline: number, signal: AbortSignal): Promise<BotEvent | undefined> {
    const due = (): BotEvent | undefined =>
      (this.#queue[0]?.at ?? Infinity) <= deadline ? this.#queue.shift() : undefined;
    return this.until(due, deadline, signal);
  }
}
