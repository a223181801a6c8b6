import { once } from 'node:events';
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, SetupError } from '../../problem.js';
import { TrialError } from '../../record/trial.js';
import { describeFailure, type Failure, isRateLimit, isTransient, retryAfterMs, setupFault } from './failure.js';
import type { Account, Entry, Ledger } from './ledger.js';
import { Meter } from './meter.js';
import { PROTOCOLS } from './protocols.js';
import { isBusy, isOverflow, selfHostedFault } from './self-hosted.js';
import { describeTime } from './time-limits.js';
import type { Upstream } from './upstream.js';

const ATTEMPTS = 6;
const FIRST_WAIT_MS = 250;
/** No trial has the time to wait longer. */
const LONGEST_WAIT_MS = 120_000;
const LONGEST_BUSY_WAIT_MS = 5000;
const MAX_BODY_BYTES = 64 * 2 ** 20;
const RETURNED = /^(content-type|(x-)?request-id|x-codex-.*)$/;

/** One request of an agent or a judge, on its way to the vendor and back. */
export interface Exchange {
  route: URL;
  headers: IncomingHttpHeaders;
  body: Buffer;
  model: string;
  response: ServerResponse;
  /** Aborts when the client goes away. */
  signal: AbortSignal;
  upstream: Upstream;
  account: Account;
  ledger: Ledger;
  /** Absent on a route that costs nothing. */
  entry?: Entry;
  /** Whether it begins an agent's first conversation. */
  opening: boolean;
  onAnswer?(): void;
  debug(text: string): void;
}

/** Throws past the limit on size. */
export async function readBody(message: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of message.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    if (bytes > MAX_BODY_BYTES)
      throw new TrialError('model', `A message of more than ${MAX_BODY_BYTES / 2 ** 20} MB was refused.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** A vendor may quote the key that it refuses. */
function withoutKey(text: string, { key }: Upstream): string {
  return key.secrets.reduce((rest, secret) => (secret.length < 8 ? rest : rest.replaceAll(secret, '[redacted]')), text);
}

async function relayStream(reply: IncomingMessage, meter: Meter, exchange: Exchange): Promise<void> {
  const { response, upstream, account, signal } = exchange;
  const breakOff = (why: string): void => {
    account.broken = new TrialError(
      'model',
      `The model's reply broke off: ${withoutKey(meter.error ?? why, upstream)}.`,
    );
  };
  try {
    for await (const chunk of reply) {
      meter.feed(chunk);
      if (exchange.model === account.model) account.reported ??= meter.model;
      if (meter.error) breakOff(meter.error);
      if (!response.write(chunk)) await once(response, 'drain', { signal });
    }
    if (!meter.complete) breakOff('it has no last event');
    response.end();
  } catch (error) {
    if (error instanceof TrialError) throw error;
    if (!signal.aborted && !meter.complete) breakOff('the connection was lost');
    response.destroy();
  }
}

/** Each part is counted before it is passed on, so that a reading taken at the client's last byte is complete. */
async function relayReply(reply: IncomingMessage, exchange: Exchange): Promise<void> {
  const { response, upstream, account, entry } = exchange;
  const meter: Meter = new Meter(PROTOCOLS[upstream.vendor], (tokens) => entry?.count(tokens, meter.model));
  const headers = Object.fromEntries(Object.entries(reply.headers).filter(([name]) => RETURNED.test(name)));
  // A plain reply is read whole first, so that one that breaks off can be asked for again.
  const whole = reply.headers['content-type']?.includes('text/event-stream') ? undefined : await readBody(reply);
  if (entry) {
    entry.accept();
    account.broken = undefined;
    upstream.served.add(exchange.model);
    exchange.onAnswer?.();
  }
  response.writeHead(200, headers);
  if (!whole) return relayStream(reply, meter, exchange);
  meter.read(whole.toString());
  if (exchange.model === account.model) account.reported ??= meter.model;
  response.end(whole);
}

async function attempt(exchange: Exchange): Promise<Failure | undefined> {
  const { upstream, signal } = exchange;
  let reply: IncomingMessage | undefined;
  try {
    reply = await upstream.send(exchange.route, exchange.headers, exchange.body, signal);
    const { statusCode: status = 0, headers } = reply;
    if (status !== 200) return { status, headers, body: withoutKey((await readBody(reply)).toString(), upstream) };
    await relayReply(reply, exchange);
    return undefined;
  } catch (error) {
    reply?.destroy();
    signal.throwIfAborted();
    if (error instanceof TrialError) throw error;
    // Where every address of a host refuses, the error has a code and no message.
    return { status: 0, headers: {}, body: messageOf(error) || String((error as NodeJS.ErrnoException).code) };
  }
}

/** One attempt at the shared pace. A failure comes with how long to wait before the next. */
async function pacedAttempt(exchange: Exchange, tries: number): Promise<(Failure & { waitMs: number }) | undefined> {
  const { throttle } = exchange.upstream;
  await throttle.enter(exchange.signal);
  try {
    if (exchange.ledger.refusal) throw exchange.ledger.refusal;
    const failure = await attempt(exchange);
    if (!failure) return void throttle.speedUp();
    const waitMs = retryAfterMs(failure) ?? FIRST_WAIT_MS * 2 ** (tries - 1) * (0.75 + Math.random() / 2);
    if (!exchange.upstream.slots && isRateLimit(failure) && waitMs <= LONGEST_WAIT_MS) throttle.slowDown(waitMs);
    return { ...failure, waitMs };
  } finally {
    throttle.leave();
  }
}

/** Asks a self-hosted server again for as long as it is loading its model or is busy. */
async function patientAttempt(exchange: Exchange, tries: number): Promise<(Failure & { waitMs: number }) | undefined> {
  const { upstream, signal } = exchange;
  const { busyMs } = upstream.timeLimits;
  const started = performance.now();
  for (let waitMs = FIRST_WAIT_MS; ; waitMs = Math.min(2 * waitMs, LONGEST_BUSY_WAIT_MS)) {
    const failure = await pacedAttempt(exchange, tries);
    if (!failure || !upstream.slots || !isBusy(failure)) return failure;
    if (performance.now() - started >= busyMs) {
      const message = `${upstream.url.host} was not ready in ${describeTime(busyMs)} (${describeFailure(failure)}).`;
      const error = SetupError.of('server-busy', message, "See the server's log, and run again when it is ready.");
      throw exchange.ledger.halt({ cause: 'setup', error });
    }
    await sleep(waitMs, undefined, { signal });
  }
}

/** Answers the client, with the model's reply or the vendor's objection. Throws `TrialError` where it gives up. */
export async function forward(exchange: Exchange): Promise<void> {
  const { slots } = exchange.upstream;
  await slots?.take(exchange.signal);
  try {
    await retry(exchange);
  } finally {
    slots?.release();
  }
}

async function retry(exchange: Exchange): Promise<void> {
  const { upstream, account, model, response, signal } = exchange;
  for (let tries = 1; ; tries++) {
    const failure = await patientAttempt(exchange, tries);
    if (!failure) return;
    const unproven = model === account.model && !upstream.served.has(model) ? model : undefined;
    const ownFault = upstream.slots && selfHostedFault(failure, upstream.url.host, exchange.opening);
    const error = exchange.entry && (ownFault ?? setupFault(failure, upstream, unproven));
    if (error) throw exchange.ledger.halt({ cause: 'setup', error });
    if (exchange.entry && upstream.slots && isOverflow(failure)) {
      account.broken = new TrialError('model', `The model's context is full (${describeFailure(failure)}).`);
      failure.status = 400;
    }
    // An agent may mend such a request itself, as by shortening its history.
    if (!exchange.entry || (failure.status < 500 && !isRateLimit(failure) && !isTransient(failure))) {
      response.writeHead(failure.status >= 400 ? failure.status : 502, {
        'content-type': 'application/json',
        'x-should-retry': 'false',
      });
      return void response.end(failure.body);
    }
    const what = `${upstream.url.host} failed (${describeFailure(failure)})`;
    const seconds = (failure.waitMs / 1000).toFixed(1);
    if (failure.waitMs > LONGEST_WAIT_MS) throw new TrialError('model', `${what} and asks for a wait of ${seconds} s.`);
    if (tries === ATTEMPTS || !isTransient(failure))
      throw new TrialError('model', `${what} on attempt ${tries}, the last.`);
    exchange.debug(`${what}. Trying again in ${seconds} s.`);
    await sleep(failure.waitMs, undefined, { signal });
  }
}
