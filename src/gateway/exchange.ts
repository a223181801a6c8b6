import type { IncomingHttpHeaders } from 'node:http';
import type { ModelDelays } from '../basics/model-delays.js';
import type { ClientConnection } from './client-connection.js';
import type { Thread } from './failed-requests.js';
import type { Rejections } from './rejections.js';
import type { RequestCharge, Spending, Traffic } from './spending.js';
import type { Upstream } from './upstream.js';

/** One request of an agent or a judge, on its way to the vendor and back. */
export interface Exchange {
  route: URL;
  headers: IncomingHttpHeaders;
  body: Buffer;
  model: string;
  /** Whether it asks the model under test. A side request, such as for a title, does not. */
  main: boolean;
  /** Whether it begins an agent's first conversation. */
  opening: boolean;
  /** The conversation that it belongs to, if it is an agent's or a subagent's. A side request has none. */
  thread?: Thread;
  delays: ModelDelays;
  client: ClientConnection;
  upstream: Upstream;
  traffic: Traffic;
  rejections: Rejections;
  spending: Spending;
  /** Absent on a route that costs nothing. */
  charge?: RequestCharge;
  onAnswer(): void;
  debug(text: string): void;
}
