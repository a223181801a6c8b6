import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { loadUndici } from '../basics/http-client.js';
import { kept } from '../basics/memoize.js';
import { ModelDelays } from '../basics/model-delays.js';
import { SetupError } from '../basics/problem.js';
import type { Vendor } from '../basics/vendor.js';
import type { Settings } from '../options/schema.js';
import { NO_USAGE } from '../record/usage.js';
import { type Credentials, type Key, missingCredential, VENDORS } from '../secrets/credentials.js';
import type { SignIn } from '../secrets/sign-in.js';
import { type Endpoint, Endpoints, type Handler } from './endpoints.js';
import type { Gateway, GatewayToken, Halt, TokenOptions, TrafficSummary } from './gateway.js';
import { Rejections } from './rejections.js';
import { type GatewayState, serve, type TokenState } from './serve.js';
import { Slots } from './slots.js';
import { Spending, type SpendingLimits } from './spending.js';
import { TIME_LIMITS, type TimeLimits } from './time-limits.js';
import { Upstream } from './upstream.js';

interface GatewayOptions {
  credentials: Credentials;
  settings: SpendingLimits & Pick<Settings, 'network'>;
  /** For `HTTPS_PROXY` and `NO_PROXY`. */
  env: NodeJS.ProcessEnv;
  /** Called once at most. Every later request is refused. */
  onHalt(halt: Halt): void;
  debug(text: string): void;
  timeLimits?: Partial<TimeLimits>;
}

/** Another endpoint gets its own key or none, and never the vendor's. */
function keyFor(vendor: Vendor, { baseUrl, key }: NonNullable<TokenOptions['upstream']>): Key {
  const [toHeader] = Object.values(VENDORS[vendor].keys);
  const headers = key && toHeader ? toHeader(key) : {};
  return { via: 'gateway', source: "the endpoint's key", baseUrl, headers, secrets: key ? [key] : [] };
}

function directToken(vendor: Vendor, { env, files }: SignIn, spending: Spending): GatewayToken {
  return {
    access: { via: 'direct', vendor, env, files },
    async replyEnded() {},
    async settle() {},
    reportTo() {},
    read: () => ({ usage: NO_USAGE, undescribed: [] }),
    charge: (usage) => spending.charge(usage),
    revoke() {},
  };
}

function proxiedToken(options: TokenOptions, upstream: Upstream, port: number, state: GatewayState): GatewayToken {
  const { tokens, spending } = state;
  const secret = `skill-evals-pass-${randomBytes(24).toString('hex')}`;
  const token: TokenState = {
    options,
    upstream,
    traffic: spending.newTraffic(options.maxCostUsd),
    inFlight: new Set(),
    delays: new ModelDelays(),
    rejections: new Rejections(upstream.finalRejections),
  };
  tokens.set(secret, token);
  const atToolCall = () => [...token.inFlight].filter((client) => client.sawToolCall);
  return {
    access: { via: 'gateway', vendor: options.vendor, baseUrl: `http://127.0.0.1:${port}`, token: secret },
    async replyEnded(): Promise<void> {
      await Promise.all(atToolCall().map((client) => client.done));
    },
    async settle(): Promise<void> {
      const left = atToolCall();
      for (const client of left) client.leave();
      await Promise.all(left.map((client) => client.done));
    },
    reportTo(delays): void {
      token.delays = delays;
    },
    read(): TrafficSummary {
      const { usage, model, reported, effort, undescribed, refused, error, broken, failed } = token.traffic;
      token.traffic = spending.newTraffic(options.maxCostUsd);
      return { usage, model: reported ?? model, effort, undescribed, refused, error: error ?? broken ?? failed.error };
    },
    // It has been counted on its way through.
    charge() {},
    revoke(): void {
      tokens.delete(secret);
      token.rejections.close();
      for (const { response } of token.inFlight) response.destroy();
    },
  };
}

type StartedGateway = Gateway & { port: number; openEndpoint(handler: Handler): Endpoint };

export async function startGateway(setup: GatewayOptions): Promise<StartedGateway> {
  const { credentials, settings, env, debug } = setup;
  const state: GatewayState = { tokens: new Map(), spending: new Spending(settings, setup.onHalt), debug };
  const upstreams = new Map<string, Upstream>();
  const slotsAt = new Map<string, Slots>();
  const timeLimits = { ...TIME_LIMITS, ...setup.timeLimits };
  const endpoints = new Endpoints();
  // A connection that we closed for being idle could cross a client's next request, and agents do not retry.
  const server = createServer({ keepAliveTimeout: 0 }, (incoming, response) => {
    if (!endpoints.serve(incoming, response)) void serve(incoming, response, state);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;

  function issueToken(options: TokenOptions): GatewayToken {
    const { vendor } = options;
    const credential = options.upstream ? keyFor(vendor, options.upstream) : credentials[vendor];
    if (!credential) throw missingCredential(vendor);
    if (credential.via === 'direct') {
      if (settings.network === 'open') return directToken(vendor, credential, state.spending);
      const message = '`network: none` leaves only the gateway, and this sign-in cannot go through it.';
      throw SetupError.of('direct-sign-in', message, 'Use ANTHROPIC_API_KEY, or leave the network open.');
    }
    const id = JSON.stringify([vendor, options.upstream]);
    const upstream = kept(
      upstreams,
      id,
      () => new Upstream(vendor, credential, env, timeLimits, options.upstream && "the endpoint's URL"),
    );
    const selfHosted = options.upstream?.selfHosted;
    if (selfHosted) upstream.slots = kept(slotsAt, upstream.url.origin, () => new Slots(selfHosted.slots));
    // An agent is about to start, which leaves time for this before its first request.
    if (options.skills) loadUndici().catch(() => {});
    return proxiedToken(options, upstream, port, state);
  }

  async function close(): Promise<void> {
    state.tokens.clear();
    await new Promise((resolve) => server.close(resolve).closeAllConnections());
    await Promise.all([...upstreams.values()].map((upstream) => upstream.close()));
  }
  return {
    port,
    issueToken,
    openEndpoint: (handler) => endpoints.open(port, handler),
    spent: () => state.spending.spent,
    close,
  };
}
