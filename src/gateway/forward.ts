import { setTimeout as sleep } from 'node:timers/promises';
import { describeHttpError, type HttpResponse, ProxyError } from '../basics/http-client.js';
import type { RequestWatch } from '../basics/model-delays.js';
import { SetupError } from '../basics/problem.js';
import { TrialError } from '../record/trial.js';
import { backoffMs } from './backoff.js';
import { readBody } from './body.js';
import type { Exchange } from './exchange.js';
import { describeFailure, type Failure, isRateLimit, isTransient, retryAfterMs } from './failure.js';
import { isAboutThePrompt } from './rejections.js';
import { ReplyRelay } from './reply-relay.js';
import { isBusy, isOverflow, selfHostedFault } from './self-hosted.js';
import { mayForbidOnePrompt, refusesEveryRequest, setupFault } from './setup-fault.js';
import { describeTime } from './time-limits.js';
import type { Upstream } from './upstream.js';

const ATTEMPTS = 6;
const LONGEST_BUSY_WAIT_MS = 5000;

/** One request's failures so far. */
interface Tries {
  /** When the first came. */
  since?: number;
  /** Rate limits and busy answers, which are limited by time and not by number. */
  waits: number;
  errors: number;
}

async function failureOf({ statusCode: status, headers, body }: HttpResponse, upstream: Upstream): Promise<Failure> {
  return { status, headers, body: upstream.withoutKey((await readBody(body)).toString()) };
}

async function attempt(exchange: Exchange, watch: RequestWatch): Promise<Failure | undefined> {
  const { upstream } = exchange;
  const { signal } = exchange.client;
  let reply: HttpResponse | undefined;
  watch.sent();
  try {
    reply = await upstream.send(exchange.route, exchange.headers, exchange.body, signal);
    return await (reply.statusCode === 200 ? new ReplyRelay(reply, exchange, watch).run() : failureOf(reply, upstream));
  } catch (error) {
    reply?.body.destroy();
    signal.throwIfAborted();
    upstream.throwIfFinal(error);
    return { status: error instanceof ProxyError ? error.status : 0, headers: {}, body: describeHttpError(error) };
  }
}

/** The model under test, if it has never answered. Neither a side request nor one forbidden prompt may end the run. */
function modelInDoubt(failure: Failure, { main, model, upstream }: Exchange): string | undefined {
  return main && !failure.ofThisPrompt && !upstream.served.has(model) ? model : undefined;
}

function haltOnSetupFault(failure: Failure, exchange: Exchange): void {
  const { upstream } = exchange;
  const own = upstream.slots && selfHostedFault(failure, upstream.url.host, exchange.opening);
  const error = own ?? setupFault(failure, upstream, modelInDoubt(failure, exchange));
  if (error) throw exchange.spending.halt({ cause: 'setup', error });
}

/**
 * A 403 may be for this one prompt, or for the key. A request with no prompt tells which, at no cost: with a key that
 * works it is merely invalid. Halts the run if that is forbidden too.
 */
async function keyWorks({ upstream, route, headers, model, client, spending }: Exchange): Promise<boolean> {
  const failure = await upstream
    .send(route, headers, Buffer.from(JSON.stringify({ model })), client.signal)
    .then((reply) => failureOf(reply, upstream))
    .catch(() => undefined);
  client.signal.throwIfAborted();
  const error = failure?.status === 403 && setupFault(failure, upstream, model);
  if (error) throw spending.halt({ cause: 'setup', error });
  return failure?.status === 400 || failure?.status === 422;
}

function passOn({ status, body }: Failure, { client }: Exchange): void {
  const headers = { 'content-type': 'application/json', 'x-should-retry': 'false' };
  client.response.writeHead(status >= 400 ? status : 502, headers).end(body);
}

/** Passes a 4xx on to the client, which may correct its request. Throws once that has proved of no use. */
function handleRejection(failure: Failure, exchange: Exchange): void {
  const { upstream, model, main, rejections, thread, traffic } = exchange;
  const refused = new TrialError('model', `${upstream.url.host} refused a request (${describeFailure(failure)}).`);
  if (thread) traffic.failed.add(thread, refused, true);
  if (!main || !rejections.isFinal(failure, model)) return void passOn(failure, exchange);
  if (modelInDoubt(failure, exchange) && !isAboutThePrompt(failure)) {
    throw exchange.spending.halt({ cause: 'setup', error: refusesEveryRequest(failure, upstream, model) });
  }
  throw new TrialError('model', `${upstream.url.host} keeps refusing the request (${describeFailure(failure)}).`);
}

function waitWhileBusy(failure: Failure, { upstream, spending }: Exchange, tries: Tries, waitedMs: number): number {
  const { busyMs } = upstream.timeLimits;
  if (waitedMs < busyMs) return Math.min(backoffMs(++tries.waits, upstream.timeLimits), LONGEST_BUSY_WAIT_MS);
  const message = `${upstream.url.host} was not ready in ${describeTime(busyMs)} (${describeFailure(failure)}).`;
  const error = SetupError.of('server-busy', message, "See the server's log, and run again when it is ready.");
  throw spending.halt({ cause: 'setup', error });
}

/** Pauses every worker, or halts the run if the model has answered none of them in time. */
function pauseAll(failure: Failure, { upstream, spending, model, main }: Exchange): number {
  const { retryMs } = upstream.timeLimits;
  const { pauseMs, lastedMs } = upstream.rateLimitsOf(model).add(retryAfterMs(failure));
  if (lastedMs <= retryMs) upstream.throttle.slowDown(pauseMs);
  else if (main) {
    const what = `${upstream.url.host} would take no request for ${model} within ${describeTime(retryMs)}`;
    throw spending.halt({ cause: 'unavailable', message: `${what} (${describeFailure(failure)}).` });
  }
  return pauseMs;
}

/** How long to wait before the next attempt, or undefined if the client has its answer. Throws to give up. */
function afterFailure(failure: Failure, exchange: Exchange, tries: Tries): number | undefined {
  const { upstream, traffic, client } = exchange;
  if (!exchange.charge) return void passOn(failure, exchange);
  traffic.unanswered ||= exchange.main;
  haltOnSetupFault(failure, exchange);
  const pauseMs = isRateLimit(failure) && !upstream.slots ? pauseAll(failure, exchange) : undefined;
  // It came in the middle of a stream, and only the client can ask again.
  if (client.response.headersSent) return undefined;
  if (upstream.slots && isOverflow(failure)) {
    traffic.broken = new TrialError('model', `The model's context is full (${describeFailure(failure)}).`);
    return void handleRejection({ ...failure, status: 400 }, exchange);
  }
  if (failure.status < 500 && !isRateLimit(failure) && !isTransient(failure))
    return void handleRejection(failure, exchange);
  tries.since ??= performance.now();
  const waitedMs = performance.now() - tries.since;
  if (upstream.slots && isBusy(failure)) return waitWhileBusy(failure, exchange, tries, waitedMs);
  const waitMs =
    pauseMs === undefined
      ? (retryAfterMs(failure) ?? backoffMs(tries.errors + 1, upstream.timeLimits))
      : Math.max(pauseMs, backoffMs(++tries.waits, upstream.timeLimits));
  if (pauseMs === undefined) tries.errors++;
  const what = `${upstream.url.host} failed (${describeFailure(failure)})`;
  if (tries.errors === ATTEMPTS || !isTransient(failure))
    throw new TrialError('model', `${what} on attempt ${tries.errors + tries.waits}, the last.`);
  const { retryMs } = upstream.timeLimits;
  if (waitedMs + waitMs > retryMs)
    throw new TrialError('model', `${what} and would not take the request within ${describeTime(retryMs)}.`);
  exchange.debug(`${what}. Trying again in ${describeTime(waitMs)}.`);
  return waitMs;
}

/** One attempt under the throttle that all workers share. */
async function throttledAttempt(exchange: Exchange, tries: Tries, watch: RequestWatch): Promise<number | undefined> {
  const { throttle } = exchange.upstream;
  await throttle.enter(exchange.client.signal);
  try {
    const refusal = exchange.spending.refusal ?? exchange.traffic.error;
    if (refusal) throw refusal;
    const failure = await attempt(exchange, watch);
    if (failure) watch.failed();
    if (failure && exchange.main && mayForbidOnePrompt(failure, exchange.upstream, exchange.model))
      failure.ofThisPrompt = await keyWorks(exchange);
    return failure ? afterFailure(failure, exchange, tries) : void throttle.speedUp();
  } finally {
    throttle.leave();
  }
}

/** Answers the client, with the model's reply or the vendor's rejection. Throws `TrialError` where it gives up. */
export async function forward(exchange: Exchange): Promise<void> {
  const { upstream, client, thread, traffic } = exchange;
  const { slots } = upstream;
  const { signal } = client;
  const tries: Tries = { waits: 0, errors: 0 };
  await slots?.take(signal);
  const watch = exchange.delays.watch(!slots);
  try {
    for (;;) {
      const waitMs = await throttledAttempt(exchange, tries, watch);
      if (waitMs === undefined) return;
      await sleep(waitMs, undefined, { signal });
    }
  } finally {
    slots?.release();
    const left = client.gone.aborted;
    if (watch.end(left) && left && thread) {
      const message = `The agent gave up on a request while ${upstream.url.host} was failing or silent.`;
      traffic.failed.add(thread, new TrialError('model', message));
    }
  }
}
