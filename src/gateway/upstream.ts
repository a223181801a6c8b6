import http, { type IncomingHttpHeaders, type IncomingMessage, validateHeaderValue } from 'node:http';
import https from 'node:https';
import { SetupError } from '../basics/problem.js';
import type { Vendor } from '../basics/vendor.js';
import { TrialError } from '../record/trial.js';
import { type Key, VENDORS } from '../secrets/credentials.js';
import { RateLimits } from './backoff.js';
import type { Slots } from './slots.js';
import { Throttle } from './throttle.js';
import { describeTime, type TimeLimits } from './time-limits.js';
import { VENDOR_APIS } from './vendor-apis.js';

/** Nothing else of a request's headers goes on: not its token, and nothing that picks another account or host. */
const FORWARDED =
  /^(accept|user-agent|anthropic-(version|beta)|openai-beta|originator|session[_-]id|x-app|x-goog-api-client|x-(stainless|claude-code|codex)-.*)$/;
const FORWARDED_PARAMETERS = ['alt', 'beta'];
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export function isLoopback(url: URL): boolean {
  return LOOPBACK.test(url.hostname);
}

function parseUrl(text: string, name: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol)) return url;
  // The value is left out, since it may hold a password.
  throw SetupError.of('bad-url', `${name} is not an HTTP address.`, 'Give it in the form https://host/path.');
}

function isSpared(url: URL, noProxy: string): boolean {
  const port = url.port || (url.protocol === 'https:' ? '443' : '80');
  return noProxy
    .toLowerCase()
    .split(/[\s,]+/)
    .some((entry) => {
      const domain = entry.replace(/^\*?\./, '');
      return (
        entry === '*' || [url.hostname, `${url.hostname}:${port}`].some((host) => `.${host}`.endsWith(`.${domain}`))
      );
    });
}

export function proxyFor(url: URL, env: NodeJS.ProcessEnv): URL | undefined {
  const name = url.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const proxy = env[name.toLowerCase()] || env[name];
  if (!proxy || isLoopback(url) || isSpared(url, env.no_proxy || env.NO_PROXY || '')) return undefined;
  return parseUrl(proxy.includes('://') ? proxy : `http://${proxy}`, name);
}

/** One vendor's API at one address, with the real key. */
export class Upstream {
  readonly throttle = new Throttle();
  /** The models that it has answered for. */
  readonly served = new Set<string>();
  /** For each model, the objections at which a client has ended since it last answered. */
  readonly unmended = new Map<string, Set<string>>();
  readonly url: URL;
  /** Only a self-hosted server has them. */
  slots?: Slots;
  private readonly rateLimits = new Map<string, RateLimits>();
  private readonly proxy?: URL;
  private readonly client: typeof http | typeof https;
  private agent?: Promise<http.Agent>;

  /** Throws `SetupError` for an address or a key that no request could carry. */
  constructor(
    readonly vendor: Vendor,
    readonly key: Key,
    env: NodeJS.ProcessEnv,
    readonly timeLimits: TimeLimits,
    readonly urlSource: string = VENDORS[vendor].url,
  ) {
    this.url = parseUrl(key.baseUrl, urlSource);
    this.proxy = proxyFor(this.url, env);
    this.client = this.url.protocol === 'https:' ? https : http;
    try {
      for (const [name, value] of Object.entries(key.headers)) validateHeaderValue(name, value);
    } catch {
      throw SetupError.of('bad-key', `${key.source} holds a character that no key has.`, 'Copy the key again.');
    }
  }

  /**
   * Resolves at the reply's headers. Redirects are not followed, so the key goes to no other host.
   * A long silence ends the request or its reply with a `TrialError`.
   */
  async send(route: URL, given: IncomingHttpHeaders, body: Buffer, signal: AbortSignal): Promise<IncomingMessage> {
    const target = new URL(this.url);
    target.pathname = VENDOR_APIS[this.vendor].pathAt(this.url.pathname.replace(/\/+$/, ''), route.pathname);
    for (const [name, value] of route.searchParams) {
      if (FORWARDED_PARAMETERS.includes(name)) target.searchParams.set(name, value);
    }
    const headers = {
      ...Object.fromEntries(Object.entries(given).filter(([name]) => FORWARDED.test(name))),
      ...this.key.headers,
      'content-type': 'application/json',
      'content-length': body.length,
      'accept-encoding': 'identity',
    };
    this.agent ??= this.createAgent();
    const agent = await this.agent;
    return new Promise((resolve, reject) => {
      const { silenceMs } = this.timeLimits;
      let reply: IncomingMessage | undefined;
      const request = this.client.request(target, { method: 'POST', headers, agent, signal }, (answer) => {
        reply = answer;
        resolve(answer);
      });
      request.setTimeout(silenceMs, () =>
        (reply ?? request).destroy(
          new TrialError('model', `${this.url.host} sent nothing for ${describeTime(silenceMs)}.`),
        ),
      );
      request.on('error', reject).end(body);
    });
  }

  noteAnswer(model: string): void {
    this.served.add(model);
    this.rateLimits.delete(model);
  }

  rateLimitsOf(model: string): RateLimits {
    const limits = this.rateLimits.get(model) ?? new RateLimits(this.timeLimits);
    this.rateLimits.set(model, limits);
    return limits;
  }

  /** A vendor may quote the key that it refuses. */
  withoutKey(text: string): string {
    const secrets = this.key.secrets.filter((secret) => secret.length >= 8);
    return secrets.reduce((rest, secret) => rest.replaceAll(secret, '[redacted]'), text);
  }

  async close(): Promise<void> {
    (await this.agent)?.destroy();
  }

  private async createAgent(): Promise<http.Agent> {
    if (!this.proxy) return new this.client.Agent({ keepAlive: true });
    const { HttpsProxyAgent } = await import('https-proxy-agent');
    return new HttpsProxyAgent(this.proxy, { keepAlive: true });
  }
}
