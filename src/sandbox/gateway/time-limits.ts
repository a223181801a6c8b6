/** How long the gateway waits before it gives up. The manual states each. */
export interface TimeLimits {
  /** For the next byte from a server. A small machine can take many minutes to read an agent's prompt. */
  silenceMs: number;
  /** For a self-hosted server that is loading its model or is busy. */
  busyMs: number;
}

const MINUTE_MS = 60_000;

export const TIME_LIMITS: TimeLimits = { silenceMs: 30 * MINUTE_MS, busyMs: 10 * MINUTE_MS };

export function describeTime(ms: number): string {
  return ms < 2 * MINUTE_MS ? `${(ms / 1000).toFixed(1)} s` : `${Math.round(ms / MINUTE_MS)} minutes`;
}
