/** A model that sends nothing for a quarter of a time limit has stalled, within these bounds. */
const STALL_SHARE = 1 / 4;
const SHORTEST_STALL_MS = 2_000;
const LONGEST_STALL_MS = 30_000;
/** Every request takes a moment to leave. */
const SHORTEST_SPAN_MS = 50;

interface Span {
  /** `held`: failed attempts and the waits between them. `unanswered`: a silence that the client gave up on. */
  kind: 'held' | 'silent' | 'unanswered';
  from: number;
  to?: number;
}

/** Follows one request to a model, through all its attempts. */
export interface RequestWatch {
  sent(): void;
  /** More of the reply has come. */
  heard(): void;
  /** All its time so far is lost, and so is the time until it is sent again. */
  failed(): void;
  /** Ends it, and tells whether the model was failing or had long been silent. */
  end(clientLeft?: boolean): boolean;
}

/** The time that one trial has lost to its model's faults: failed requests, back-off and stalls. */
export class ModelDelays {
  private readonly spans = new Set<Span>();

  /** `mayStall` is false for a server that may rightly be silent for minutes. */
  watch(mayStall = true): RequestWatch {
    const from = performance.now();
    let failing = false;
    let current: Span | undefined;
    const turnTo = (next?: Span): void => {
      if (current) {
        current.to = performance.now();
        if (current.to - current.from < SHORTEST_SPAN_MS) this.spans.delete(current);
      }
      current = next;
      if (next) this.spans.add(next);
    };
    const listen = (): void => {
      failing = false;
      turnTo(mayStall ? { kind: 'silent', from: performance.now() } : undefined);
    };
    turnTo({ kind: 'held', from });
    return {
      sent: listen,
      heard: listen,
      failed: () => {
        failing = true;
        turnTo({ kind: 'held', from });
      },
      end: (clientLeft) => {
        const stalled = current !== undefined && performance.now() - current.from >= LONGEST_STALL_MS;
        if (clientLeft && current?.kind === 'silent') current.kind = 'unanswered';
        turnTo();
        return failing || stalled;
      },
    };
  }

  /**
   * What was lost after `since`, out of a limit of `limitMs`. Requests that overlap count once. With `pending`, a
   * silence that is still going on counts however short it is, since it may yet prove to be a stall.
   */
  lostMs(limitMs: number, { since = 0, pending = false } = {}): number {
    const now = performance.now();
    const stallMs = Math.min(limitMs * STALL_SHARE, LONGEST_STALL_MS);
    const least = { held: 0, unanswered: stallMs, silent: Math.max(stallMs, SHORTEST_STALL_MS) };
    let [lost, reached] = [0, since];
    for (const { kind, from, to } of [...this.spans].sort((a, b) => a.from - b.from)) {
      const end = to ?? now;
      if (end <= reached || (end - from < least[kind] && !(pending && to === undefined))) continue;
      lost += end - Math.max(from, reached);
      reached = end;
    }
    return lost;
  }
}
