import type { IncomingMessage, ServerResponse } from 'node:http';
import { isObject, parseJson } from '../basics/json.js';
import type { ModelDelays } from '../basics/model-delays.js';
import { messageOf } from '../basics/problem.js';
import type { Vendor } from '../basics/vendor.js';
import { TrialError } from '../record/trial.js';
import { readBody } from './body.js';
import { ClientConnection } from './client-connection.js';
import { forward } from './forward.js';
import type { TokenOptions } from './gateway.js';
import type { Rejections } from './rejections.js';
import { bodyToSend, hasModelTurn, offersTools, recordRequest, threadOf, withoutLongBounds } from './request.js';
import type { Spending, Traffic } from './spending.js';
import type { Upstream } from './upstream.js';
import { MAX_MODEL_NAME, VENDOR_APIS } from './vendor-apis.js';

/** In one turn. No cap on cost or time would stop a free model that repeats itself for ever. */
const MOST_SELF_HOSTED_REQUESTS = 200;

/** What the gateway keeps for each token that it has issued. */
export interface TokenState {
  options: TokenOptions;
  upstream: Upstream;
  traffic: Traffic;
  rejections: Rejections;
  inFlight: Set<ClientConnection>;
  delays: ModelDelays;
  /** Whether a request with the agent's tools has been answered. */
  started?: boolean;
}

export interface GatewayState {
  tokens: Map<string, TokenState>;
  spending: Spending;
  debug(text: string): void;
}

function refuse(response: ServerResponse, vendor: Vendor, status: number, message: string): void {
  if (response.writableEnded) return;
  if (response.headersSent) return void response.destroy();
  response.writeHead(status, { 'content-type': 'application/json', 'x-should-retry': 'false' });
  response.end(JSON.stringify(VENDOR_APIS[vendor].errorBody(status, `skill-evals: ${message}`)));
}

function tokenOf({ headers }: IncomingMessage, route: URL, tokens: GatewayState['tokens']): TokenState | undefined {
  const bearer = headers.authorization?.replace(/^Bearer /i, '');
  const given = [headers['x-api-key'], bearer, headers['x-goog-api-key'], route.searchParams.get('key')];
  return given.map((token) => tokens.get(String(token))).find(Boolean);
}

async function handle(
  incoming: IncomingMessage,
  client: ClientConnection,
  route: URL,
  token: TokenState,
  state: GatewayState,
): Promise<void> {
  const { upstream, traffic, rejections } = token;
  const { skills } = token.options;
  const { spending, debug } = state;
  const protocol = VENDOR_APIS[upstream.vendor];
  const given = await readBody(incoming);
  const request = parseJson(given.toString());
  const { model, effort } = protocol.choice(request, route.pathname);
  if (!isObject(request) || typeof model !== 'string' || model.length > MAX_MODEL_NAME) {
    return refuse(client.response, upstream.vendor, 400, 'A request must be JSON that names a model.');
  }
  // Giving up is final, whatever the agent tries next.
  if (traffic.error) throw traffic.error;
  if (upstream.slots && traffic.usage.requests >= MOST_SELF_HOSTED_REQUESTS) {
    throw new TrialError('budget', `The model had not finished after ${MOST_SELF_HOSTED_REQUESTS} requests.`);
  }
  const billed = !protocol.unbilled.test(route.pathname);
  const main = billed && recordRequest(traffic, request, model, effort, skills ?? []);
  const forVendor = bodyToSend(given, request, route.pathname);
  const body = upstream.slots ? withoutLongBounds(forVendor) : forVendor;
  const pricing = { free: token.options.upstream?.free === true, selfHosted: upstream.slots !== undefined };
  const charge = billed
    ? await spending.startRequest(traffic, { model, bytes: body.length, ...pricing }, client.signal)
    : undefined;
  const opening = skills !== undefined && !token.started && !hasModelTurn(request);
  const onAnswer = (): void => {
    token.started ||= offersTools(request);
    token.options.onAnswer?.();
  };
  const { headers } = incoming;
  const thread = billed && skills && offersTools(request) ? threadOf(request) : undefined;
  const parties = { client, upstream, traffic, rejections, spending, delays: token.delays };
  try {
    await forward({ route, headers, body, model, main, opening, thread, ...parties, charge, onAnswer, debug });
  } finally {
    charge?.close();
  }
}

/** Answers one request to the gateway. Never rejects. */
export async function serve(incoming: IncomingMessage, response: ServerResponse, state: GatewayState): Promise<void> {
  const route = new URL(`http://gateway${incoming.url?.startsWith('/') ? incoming.url : '/'}`);
  const token = tokenOf(incoming, route, state.tokens);
  if (!token) return refuse(response, 'anthropic', 401, 'This token is unknown, or its work has ended.');
  const { traffic, inFlight, upstream } = token;
  if (incoming.method !== 'POST' || !VENDOR_APIS[upstream.vendor].routes.test(route.pathname)) {
    state.debug(`The gateway refused ${incoming.method} ${route.pathname.slice(0, 200)}.`);
    return refuse(response, upstream.vendor, 404, "Only the model's own routes are forwarded.");
  }
  const { drainMs, selfHostedDrainMs } = upstream.timeLimits;
  const client = new ClientConnection(response, upstream.slots ? selfHostedDrainMs : drainMs);
  const onWait = (waiting: boolean): void => {
    if (upstream.slots && inFlight.size === 0) token.options.onWait?.(waiting);
  };
  onWait(true);
  inFlight.add(client);
  try {
    await handle(incoming, client, route, token, state);
  } catch (error) {
    if (client.gone.aborted || response.destroyed) return void response.destroy();
    traffic.error ??=
      error instanceof TrialError ? error : new TrialError('model', `The gateway failed: ${messageOf(error)}`);
    // Agents try a 429 or a 503 again for minutes, and OpenCode even a 400 whose text quotes one.
    refuse(response, upstream.vendor, 400, 'The gateway gave up on this request. The run record says why.');
  } finally {
    inFlight.delete(client);
    client.finish();
    onWait(false);
  }
}
