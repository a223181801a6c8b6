/** How long the gateway waits before it gives up. The manual states each. */
export interface TimeLimits {
  /** Before the second attempt. It doubles with each. */
  firstWaitMs: number;
  /** For the next byte from a server. A small machine can take many minutes to read an agent's prompt. */
  silenceMs: number;
  /** For a self-hosted server that is loading its model or is busy. */
  busyMs: number;
  /** For a vendor that limits our rate or asks us to come back. It is less than a trial's time. */
  retryMs: number;
  /** For the end of a reply whose client has gone, from a vendor and from a server whose slot others wait for. */
  drainMs: number;
  selfHostedDrainMs: number;
}

const MINUTE_MS = 60_000;

export const TIME_LIMITS: TimeLimits = {
  firstWaitMs: 250,
  silenceMs: 30 * MINUTE_MS,
  busyMs: 10 * MINUTE_MS,
  retryMs: 3 * MINUTE_MS,
  drainMs: 5000,
  selfHostedDrainMs: 2000,
};

export function describeTime(ms: number): string {
  return ms < 2 * MINUTE_MS ? `${(ms / 1000).toFixed(1)} s` : `${Math.round(ms / MINUTE_MS)} minutes`;
}
