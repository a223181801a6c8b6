// Every request to a model, a target or a speech service leaves through here.
import { addAbortListener } from 'node:events';
import querystring from 'node:querystring';
import type { Agent, Dispatcher, RequestInit, Response } from 'undici';
import { messageOf, SetupError } from './problem.js';

export type HttpResponse = Dispatcher.ResponseData;

interface HttpRequest {
  method: 'GET' | 'POST';
  headers: Record<string, string | string[] | undefined>;
  body?: string | Buffer;
  signal: AbortSignal;
}

/** A proxy would not open a tunnel. `status` is its answer, or 0 if it gave none. */
export class ProxyError extends Error {
  constructor(
    message: string,
    readonly status = 0,
  ) {
    super(message);
  }
}

export function isLoopback(url: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname);
}

export function parseHttpUrl(text: string, name: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol)) return url;
  // The value is left out, since it may hold a password.
  throw SetupError.of('bad-url', `${name} is not an HTTP address.`, 'Give it in the form https://host/path.');
}

/** Throws `SetupError` for a bad address. undici 6's own matching leaves out subdomains, and prints a warning. */
export function proxyFor(url: URL, env: NodeJS.ProcessEnv): URL | undefined {
  const [name, port] = url.protocol === 'https:' ? ['HTTPS_PROXY', 443] : ['HTTP_PROXY', 80];
  const proxy = env[name.toLowerCase()] || env[name];
  const hosts = [`.${url.hostname}`, `.${url.hostname}:${url.port || port}`];
  const exempt = (env.no_proxy || env.NO_PROXY || '')
    .toLowerCase()
    .split(/[\s,]+/)
    .some((entry) => entry === '*' || hosts.some((host) => host.endsWith(entry.replace(/^(\*?\.)?/, '.'))));
  if (!proxy || exempt || isLoopback(url)) return undefined;
  return parseHttpUrl(proxy.includes('://') ? proxy : `http://${proxy}`, name);
}

/** Why a request got no answer. Where every address of a host refuses, the error has a code and no message. */
export function describeHttpError(error: unknown): string {
  const cause = (error as Error).cause ?? error;
  return messageOf(cause) || String((cause as NodeJS.ErrnoException).code);
}

/** Undefined past `maxBytes`. */
export async function readUpTo(body: AsyncIterable<Uint8Array> | [], maxBytes: number): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    if (bytes > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function basicAuth({ username, password }: URL): string | undefined {
  const login = querystring.unescape(`${username}:${password}`);
  return login === ':' ? undefined : `Basic ${Buffer.from(login).toString('base64')}`;
}

/** undici heeds a signal only once it has connected, which a silent proxy can put off for minutes. */
function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => reject(signal.reason));
    work.then(resolve, reject).finally(() => listener[Symbol.dispose]());
  });
}

/** Takes about 50 ms, so it waits until it is needed. Once bundled, a CommonJS package has only a default export. */
export const loadUndici = async () => (await import('undici')).default;

/** Left to itself, undici drops a refusal's status, and reconnects without end to a proxy that hangs up. */
async function checkTunnel(opening: Promise<Dispatcher.ConnectData>): Promise<Dispatcher.ConnectData> {
  const tunnel = await opening.catch((error) => Promise.reject(new ProxyError(describeHttpError(error))));
  if (tunnel.statusCode === 200) return tunnel;
  tunnel.socket.on('error', () => {}).destroy();
  throw new ProxyError(`the proxy answered ${tunnel.statusCode}`, tunnel.statusCode);
}

async function openDispatcher(proxy: URL | undefined, options: Agent.Options): Promise<Dispatcher> {
  const { Agent, Pool, ProxyAgent } = await loadUndici();
  if (!proxy) return new Agent(options);
  const clientFactory = (origin: URL, given: object): Dispatcher => {
    const pool = new Pool(origin, given);
    const connect: (request: Dispatcher.ConnectOptions) => Promise<Dispatcher.ConnectData> = pool.connect.bind(pool);
    return Object.assign(pool, { connect: (request: Dispatcher.ConnectOptions) => checkTunnel(connect(request)) });
  };
  return new ProxyAgent({ ...options, uri: proxy.origin, token: basicAuth(proxy), clientFactory });
}

/**
 * Keeps connections open, and uses the proxy that `env` names. It follows no redirect, which would take a key to
 * another host, and has no time limit on a reply unless `options` sets one. Only the gateway retries: see `forward`.
 */
export class HttpClient {
  private readonly dispatchers = new Map<string | undefined, Promise<Dispatcher>>();

  constructor(
    private readonly env: NodeJS.ProcessEnv,
    private readonly options: Agent.Options = {},
  ) {}

  /** Resolves at the reply's headers, with its body as it was sent. */
  async request(url: URL, { headers, ...request }: HttpRequest): Promise<HttpResponse> {
    const dispatcher = await this.dispatcherFor(url);
    const target = { origin: url.origin, path: url.pathname + url.search };
    const sent = dispatcher.request({ ...target, ...request, headers: { authorization: basicAuth(url), ...headers } });
    const response = await untilAborted(sent, request.signal);
    // Whoever reads the body gets its error. One that is dropped unread must not end the process.
    response.body.on('error', () => {});
    return response;
  }

  /** For a service that expects a browser's habits: its usual headers, forms and compressed replies. */
  async fetch(url: URL, init: globalThis.RequestInit): Promise<Response> {
    const dispatcher = await this.dispatcherFor(url);
    return (await loadUndici()).fetch(url, { ...(init as RequestInit), redirect: 'manual', dispatcher });
  }

  /** Ends the requests in flight too. */
  async close(): Promise<void> {
    for (const dispatcher of this.dispatchers.values()) await (await dispatcher).destroy();
  }

  private dispatcherFor(url: URL): Promise<Dispatcher> {
    const proxy = proxyFor(url, this.env);
    const dispatcher =
      this.dispatchers.get(proxy?.href) ??
      openDispatcher(proxy, { headersTimeout: 0, bodyTimeout: 0, ...this.options });
    this.dispatchers.set(proxy?.href, dispatcher);
    return dispatcher;
  }
}
