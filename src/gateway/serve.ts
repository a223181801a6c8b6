import type { IncomingMessage, ServerResponse } from 'node:http';
import { isObject, parseJson } from '../basics/json.js';
import { messageOf } from '../basics/problem.js';
import type { Vendor } from '../basics/vendor.js';
import { TrialError } from '../record/trial.js';
import { readBody } from './body.js';
import { Client } from './client.js';
import { forward } from './forward.js';
import type { TokenOptions } from './gateway.js';
import type { Account, Ledger } from './ledger.js';
import type { Objections } from './objections.js';
import { bodyToSend, hasModelTurn, observe, offersTools } from './request.js';
import type { Upstream } from './upstream.js';
import { MAX_MODEL_NAME, VENDOR_APIS } from './vendor-apis.js';

/** What stands behind a token. */
export interface Holder {
  request: TokenOptions;
  upstream: Upstream;
  account: Account;
  objections: Objections;
  inFlight: Set<Client>;
  /** Whether a request with the agent's tools has been answered. */
  started?: boolean;
}

export interface Desk {
  holders: Map<string, Holder>;
  ledger: Ledger;
  debug(text: string): void;
}

function refuse(response: ServerResponse, vendor: Vendor, status: number, message: string): void {
  if (response.writableEnded) return;
  if (response.headersSent) return void response.destroy();
  response.writeHead(status, { 'content-type': 'application/json', 'x-should-retry': 'false' });
  response.end(JSON.stringify(VENDOR_APIS[vendor].errorBody(status, `skill-evals: ${message}`)));
}

function holderOf({ headers }: IncomingMessage, route: URL, holders: Desk['holders']): Holder | undefined {
  const bearer = headers.authorization?.replace(/^Bearer /i, '');
  const tokens = [headers['x-api-key'], bearer, headers['x-goog-api-key'], route.searchParams.get('key')];
  return tokens.map((token) => holders.get(String(token))).find(Boolean);
}

async function handle(
  incoming: IncomingMessage,
  client: Client,
  route: URL,
  holder: Holder,
  desk: Desk,
): Promise<void> {
  const { upstream, account, objections } = holder;
  const { skills } = holder.request;
  const { ledger, debug } = desk;
  const protocol = VENDOR_APIS[upstream.vendor];
  const given = await readBody(incoming);
  const request = parseJson(given.toString());
  const { model, effort } = protocol.choice(request, route.pathname);
  if (!isObject(request) || typeof model !== 'string' || model.length > MAX_MODEL_NAME) {
    return refuse(client.response, upstream.vendor, 400, 'A request must be JSON that names a model.');
  }
  // Giving up is final, whatever the agent tries next.
  if (account.error) throw account.error;
  const billed = !protocol.unbilled.test(route.pathname);
  const main = billed && observe(account, request, model, effort, skills ?? []);
  const body = bodyToSend(given, request, route.pathname);
  const pricing = { free: holder.request.upstream?.free === true, selfHosted: upstream.slots !== undefined };
  const entry = billed
    ? await ledger.enter(account, { model, bytes: body.length, ...pricing }, client.signal)
    : undefined;
  const opening = skills !== undefined && !holder.started && !hasModelTurn(request);
  const onAnswer = (): void => {
    holder.started ||= offersTools(request);
    holder.request.onAnswer?.();
  };
  const { headers } = incoming;
  const parties = { client, upstream, account, objections, ledger };
  try {
    await forward({ route, headers, body, model, main, opening, ...parties, entry, onAnswer, debug });
  } finally {
    entry?.close();
  }
}

/** Answers one request to the gateway. Never rejects. */
export async function serve(incoming: IncomingMessage, response: ServerResponse, desk: Desk): Promise<void> {
  const route = new URL(`http://gateway${incoming.url?.startsWith('/') ? incoming.url : '/'}`);
  const holder = holderOf(incoming, route, desk.holders);
  if (!holder) return refuse(response, 'anthropic', 401, 'This token is unknown, or its work has ended.');
  const { account, inFlight, upstream } = holder;
  if (incoming.method !== 'POST' || !VENDOR_APIS[upstream.vendor].routes.test(route.pathname)) {
    desk.debug(`The gateway refused ${incoming.method} ${route.pathname.slice(0, 200)}.`);
    return refuse(response, upstream.vendor, 404, "Only the model's own routes are forwarded.");
  }
  const { drainMs, selfHostedDrainMs } = upstream.timeLimits;
  const client = new Client(response, upstream.slots ? selfHostedDrainMs : drainMs);
  const onWait = (waiting: boolean): void => {
    if (upstream.slots && inFlight.size === 0) holder.request.onWait?.(waiting);
  };
  onWait(true);
  inFlight.add(client);
  try {
    await handle(incoming, client, route, holder, desk);
  } catch (error) {
    if (client.gone.aborted || response.destroyed) return void response.destroy();
    account.error ??=
      error instanceof TrialError ? error : new TrialError('model', `The gateway failed: ${messageOf(error)}`);
    // Agents try a 429 or a 503 again for minutes, and OpenCode even a 400 whose text quotes one.
    refuse(response, upstream.vendor, 400, 'The gateway gave up on this request. The run record says why.');
  } finally {
    inFlight.delete(client);
    client.finish();
    onWait(false);
  }
}
