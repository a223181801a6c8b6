import type { IncomingHttpHeaders } from 'node:http';
import type { Client } from './client.js';
import type { Account, Ledger, RequestCharge } from './ledger.js';
import type { Objections } from './objections.js';
import type { Upstream } from './upstream.js';

/** One request of an agent or a judge, on its way to the vendor and back. */
export interface Exchange {
  route: URL;
  headers: IncomingHttpHeaders;
  body: Buffer;
  model: string;
  /** Whether it asks the model that the result will be credited to, and is no side request. */
  main: boolean;
  /** Whether it begins an agent's first conversation. */
  opening: boolean;
  client: Client;
  upstream: Upstream;
  account: Account;
  objections: Objections;
  ledger: Ledger;
  /** Absent on a route that costs nothing. */
  entry?: RequestCharge;
  onAnswer(): void;
  debug(text: string): void;
}
