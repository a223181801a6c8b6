import { type IncomingHttpHeaders, validateHeaderValue } from 'node:http';
import { HttpClient, type HttpResponse, parseHttpUrl, proxyFor } from '../basics/http-client.js';
import { kept } from '../basics/memoize.js';
import { SetupError } from '../basics/problem.js';
import type { Vendor } from '../basics/vendor.js';
import { TrialError } from '../record/trial.js';
import { type Key, VENDORS } from '../secrets/credentials.js';
import { RateLimits } from './backoff.js';
import { isSameModel } from './same-model.js';
import type { Slots } from './slots.js';
import { Throttle } from './throttle.js';
import { describeTime, type TimeLimits } from './time-limits.js';
import { VENDOR_APIS } from './vendor-apis.js';

/** Nothing else of a request's headers goes on: not its token, and nothing that picks another account or host. */
const FORWARDED =
  /^(accept|user-agent|anthropic-(version|beta)|openai-beta|originator|session[_-]id|x-app|x-goog-api-client|x-(stainless|claude-code|codex)-.*)$/;
const FORWARDED_PARAMETERS = ['alt', 'beta'];
/** An agent's tool call may take this long, and the next request should find its connection open. */
const KEEP_ALIVE_MS = 60_000;

/** One vendor's API at one address, with the real key. */
export class Upstream {
  readonly throttle = new Throttle();
  /** The models that it has answered for. */
  readonly served = new Set<string>();
  /** For each model, the rejections that have made a client give up since the model last answered. */
  readonly finalRejections = new Map<string, Set<string>>();
  readonly url: URL;
  /** Only a self-hosted server has them. */
  slots?: Slots;
  private readonly answerers = new Map<string, string>();
  private readonly rateLimits = new Map<string, RateLimits>();
  private readonly http: HttpClient;

  /** Throws `SetupError` for an address, a proxy or a key that no request could carry. */
  constructor(
    readonly vendor: Vendor,
    readonly key: Key,
    env: NodeJS.ProcessEnv,
    readonly timeLimits: TimeLimits,
    readonly urlSource: string = VENDORS[vendor].url,
  ) {
    this.url = parseHttpUrl(key.baseUrl, urlSource);
    proxyFor(this.url, env);
    const { silenceMs } = timeLimits;
    this.http = new HttpClient(env, {
      headersTimeout: silenceMs,
      bodyTimeout: silenceMs,
      keepAliveTimeout: KEEP_ALIVE_MS,
    });
    try {
      for (const [name, value] of Object.entries(key.headers)) validateHeaderValue(name, value);
    } catch {
      throw SetupError.of('bad-key', `${key.source} holds a character that no key has.`, 'Copy the key again.');
    }
  }

  /** Resolves at the reply's headers. */
  send(route: URL, given: IncomingHttpHeaders, body: Buffer, signal: AbortSignal): Promise<HttpResponse> {
    const target = new URL(this.url);
    target.pathname = VENDOR_APIS[this.vendor].pathAt(this.url.pathname.replace(/\/+$/, ''), route.pathname);
    for (const [name, value] of route.searchParams) {
      if (FORWARDED_PARAMETERS.includes(name)) target.searchParams.set(name, value);
    }
    const headers = {
      ...Object.fromEntries(Object.entries(given).filter(([name]) => FORWARDED.test(name))),
      ...this.key.headers,
      'content-type': 'application/json',
      'accept-encoding': 'identity',
    };
    return this.http.request(target, { method: 'POST', headers, body, signal });
  }

  /** Throws `TrialError` for an error that another attempt would not fix: one of ours, or a long silence. */
  throwIfFinal(error: unknown): void {
    if (error instanceof TrialError) throw error;
    if (!/^UND_ERR_(HEADERS|BODY)_TIMEOUT$/.test(String((error as NodeJS.ErrnoException).code))) return;
    throw new TrialError('model', `${this.url.host} sent nothing for ${describeTime(this.timeLimits.silenceMs)}.`);
  }

  /** The model that first answered to this name, if `reported` is another. */
  otherAnswerer(asked: string, reported: string): string | undefined {
    const first = this.answerers.get(asked) ?? reported;
    this.answerers.set(asked, first);
    return isSameModel(first, reported, this.slots !== undefined) ? undefined : first;
  }

  noteAnswer(model: string): void {
    this.served.add(model);
    this.rateLimits.delete(model);
  }

  rateLimitsOf(model: string): RateLimits {
    return kept(this.rateLimits, model, () => new RateLimits(this.timeLimits));
  }

  /** A vendor may quote the key that it refuses. */
  withoutKey(text: string): string {
    const secrets = this.key.secrets.filter((secret) => secret.length >= 8);
    return secrets.reduce((rest, secret) => rest.replaceAll(secret, '[redacted]'), text);
  }

  close(): Promise<void> {
    return this.http.close();
  }
}
