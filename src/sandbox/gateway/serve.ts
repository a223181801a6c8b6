import type { IncomingMessage, ServerResponse } from 'node:http';
import { parseJson, valueAt } from '../../json.js';
import { messageOf } from '../../problem.js';
import { TrialError } from '../../record/trial.js';
import type { PassRequest, Vendor } from '../gateway.js';
import { forward, readBody } from './exchange.js';
import type { Account, Ledger } from './ledger.js';
import { undescribedIn } from './listing.js';
import { hasModelTurn, MAX_MODEL_NAME, offersTools, PROTOCOLS } from './protocols.js';
import type { Upstream } from './upstream.js';

/** What stands behind a token. */
export interface Holder {
  request: PassRequest;
  upstream: Upstream;
  account: Account;
  inFlight: Set<ServerResponse>;
  /** How many of its requests are queued for or at a self-hosted server. */
  waits: number;
  /** Whether a request with the agent's tools has been answered. */
  started?: boolean;
}

export interface Desk {
  holders: Map<string, Holder>;
  ledger: Ledger;
  debug(text: string): void;
}

function refuse(response: ServerResponse, vendor: Vendor, status: number, message: string): void {
  if (response.headersSent) return void response.destroy();
  response.writeHead(status, { 'content-type': 'application/json', 'x-should-retry': 'false' });
  response.end(JSON.stringify(PROTOCOLS[vendor].errorBody(status, `skill-evals: ${message}`)));
}

function holderOf({ headers }: IncomingMessage, route: URL, holders: Desk['holders']): Holder | undefined {
  const bearer = headers.authorization?.replace(/^Bearer /i, '');
  const tokens = [headers['x-api-key'], bearer, headers['x-goog-api-key'], route.searchParams.get('key')];
  return tokens.map((token) => holders.get(String(token))).find(Boolean);
}

/** A streamed chat completion counts its tokens only when asked to. */
function askingForUsage(body: Buffer, request: object, path: string): Buffer {
  const silent =
    path.endsWith('/chat/completions') &&
    valueAt(request, 'stream') &&
    !valueAt(request, 'stream_options.include_usage');
  return silent ? Buffer.from(JSON.stringify({ ...request, stream_options: { include_usage: true } })) : body;
}

/** Takes from a request what the trial's reading reports. */
function observe(account: Account, request: object, model: string, effort: unknown, skills: string[]): void {
  if (account.model === undefined) {
    account.model = model;
    if (typeof effort === 'string') account.effort = effort.slice(0, 40).toLowerCase();
  }
  if (account.listed || skills.length === 0) return;
  const undescribed = undescribedIn(request, skills);
  account.listed = undescribed !== undefined;
  account.undescribed = undescribed ?? [];
}

async function handle(
  incoming: IncomingMessage,
  response: ServerResponse,
  route: URL,
  holder: Holder,
  desk: Desk,
  signal: AbortSignal,
): Promise<void> {
  const { upstream, account } = holder;
  const { ledger, debug } = desk;
  const protocol = PROTOCOLS[upstream.vendor];
  const given = await readBody(incoming);
  const request = parseJson(given.toString());
  const { model, effort } = protocol.choice(request, route.pathname);
  if (!request || typeof request !== 'object' || typeof model !== 'string' || model.length > MAX_MODEL_NAME) {
    return refuse(response, upstream.vendor, 400, 'A request must be JSON that names a model.');
  }
  const billed = !protocol.unbilled.test(route.pathname);
  if (billed) observe(account, request, model, effort, holder.request.skills ?? []);
  const body = askingForUsage(given, request, route.pathname);
  const free = holder.request.upstream?.free === true;
  const selfHosted = upstream.slots !== undefined;
  const entry = billed
    ? await ledger.enter(account, { model, bytes: body.length, free, selfHosted }, signal)
    : undefined;
  try {
    await forward({
      route,
      headers: incoming.headers,
      body,
      model,
      response,
      signal,
      upstream,
      account,
      ledger,
      entry,
      opening: holder.request.skills !== undefined && !holder.started && !hasModelTurn(request),
      onAnswer(): void {
        holder.started ||= offersTools(request);
        holder.request.onAnswer?.();
      },
      debug,
    });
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
  if (incoming.method !== 'POST' || !PROTOCOLS[upstream.vendor].routes.test(route.pathname)) {
    desk.debug(`The gateway refused ${incoming.method} ${route.pathname.slice(0, 200)}.`);
    return refuse(response, upstream.vendor, 404, "Only the model's own routes are forwarded.");
  }
  const gone = new AbortController();
  inFlight.add(response);
  response.on('close', () => {
    inFlight.delete(response);
    if (!response.writableEnded) gone.abort();
  });
  try {
    if (upstream.slots && holder.waits++ === 0) holder.request.onWait?.(true);
    await handle(incoming, response, route, holder, desk, gone.signal);
  } catch (error) {
    if (gone.signal.aborted || response.destroyed) return;
    const refusal =
      error instanceof TrialError ? error : new TrialError('model', `The gateway failed: ${messageOf(error)}`);
    account.error ??= refusal;
    // Agents try a 429 or a 503 again for minutes, and OpenCode even a 400 whose text quotes one.
    refuse(response, upstream.vendor, 400, 'The gateway gave up on this request. The run record says why.');
  } finally {
    if (upstream.slots && --holder.waits === 0) holder.request.onWait?.(false);
  }
}
