import type { ModelDelays } from '../basics/model-delays.js';
import type { SetupError } from '../basics/problem.js';
import type { Vendor } from '../basics/vendor.js';
import type { TrialError } from '../record/trial.js';
import type { Usage } from '../record/usage.js';

/** How a process reaches its model. */
export type ModelAccess =
  /** `baseUrl` has no path: the vendor's routes follow it (`/v1/messages`, `/v1/responses`, `/v1beta/models/…`). */
  | { via: 'gateway'; vendor: Vendor; baseUrl: string; token: string }
  /** A sign-in that cannot go through the gateway: variables, and files by their path in the home folder. */
  | { via: 'direct'; vendor: Vendor; env: Record<string, string>; files: Record<string, string> };

/** What a token was used for since it was last read. */
export interface TrafficSummary {
  usage: Usage;
  /** As the server's reply reports it, else as the request named it. */
  model?: string;
  effort?: string;
  /** Installed skills that a request listed with no description. */
  undescribed: string[];
  /** Whether the model's last reply was a refusal, or was blocked. */
  refused?: boolean;
  /** Why the gateway gave up on a request or refused it, or why one was never answered. An agent's own report of that is less exact. */
  error?: TrialError;
}

/** A throwaway token for one process or one judge. */
export interface GatewayToken {
  access: ModelAccess;
  /** Resolves once the replies that have come to a tool call have been passed on whole, or have broken off. */
  replyEnded(): Promise<void>;
  /** For a client that has ended its turn. Resolves once the replies that it left at a tool call are counted. */
  settle(): Promise<void>;
  /** From now on, the time that its requests lose to the model's faults is added to `delays`. */
  reportTo(delays: ModelDelays): void;
  /** Returns what was counted, and resets the counts and the token's own cap. */
  read(): TrafficSummary;
  /** Counts what a `direct` sign-in spent, as the agent reports it, towards the run's totals and caps. */
  charge(usage: Usage): void;
  /** Ends the token and its requests in flight. */
  revoke(): void;
}

export interface TokenOptions {
  vendor: Vendor;
  /** Another endpoint than the vendor's configured one, such as a judge on a local server. A `free` one is under no cap. */
  upstream?: {
    baseUrl: string;
    key?: string;
    free?: boolean;
    /** The user's own server. It costs nothing unless `prices` says so, and is sent `slots` requests at once. */
    selfHosted?: { slots: number };
    /** For checking a server. What it answers then is no sign that it will take an agent's requests. */
    probe?: boolean;
  };
  /** The names of the installed skills, to look for in requests. Only an agent's token has them. */
  skills?: string[];
  /** Requests are refused once this much has been spent since the last `read`. */
  maxCostUsd?: number;
  /** Called whenever the model starts to answer. */
  onAnswer?(): void;
  /** Told when the token starts to have a request queued for or at a self-hosted server, and when it has none again. */
  onWait?(waiting: boolean): void;
}

/** Why nothing more can be asked of the model. */
export type Halt = { cause: 'setup'; error: SetupError } | { cause: 'budget' | 'unavailable'; message: string };

/** The proxy on loopback that holds the real keys. */
export interface Gateway {
  /** Throws `SetupError` if there is no credential for the vendor. */
  issueToken(request: TokenOptions): GatewayToken;
  /** With all tokens together. */
  spent(): Usage;
  close(): Promise<void>;
}
