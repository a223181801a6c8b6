import { setTimeout as sleep } from 'node:timers/promises';
import { describeHttpError, HttpClient } from '../basics/http-client.js';
import { valueAt } from '../basics/json.js';
import { SetupError } from '../basics/problem.js';
import { TIME_LIMITS } from '../gateway/time-limits.js';

const ANSWER_MS = 10_000;
const LOADING_POLL_MS = 500;
const ASSUMED_CONTEXT = 32_768;
const MAX_REPLY_TOKENS = 32_000;
const MODELS_SHOWN = 8;
/** By the `owned_by` of their lists of models. Ollama gives the model's namespace there, so it is asked. */
const SOFTWARE: Record<string, string> = {
  llamacpp: 'llama.cpp',
  vllm: 'vLLM',
  sglang: 'SGLang',
  organization_owner: 'LM Studio',
};

export interface ServerAddress {
  baseUrl: string;
  key?: string;
}

export type SelfHostedUpstream = ServerAddress & { selfHosted: { slots: number } };

export interface ServedModel {
  id: string;
  contextTokens?: number;
  /** Changes when other weights are served under the same name, as far as the server shows that. */
  weights?: string;
}

/** What a model server says about itself. Any part may be missing, since only the API for replies is standard. */
export interface ModelServer extends ServerAddress {
  software?: string;
  models: ServedModel[];
  /** How many requests it works on at once. */
  slots?: number;
  /** It refused to say, for want of a key. */
  wantsKey: boolean;
}

export interface SelfHostedModel {
  server: ModelServer;
  model: ServedModel;
}

/** Asks beside the API, whose base URL may or may not end in `/v1`. Rejects where no answer comes. */
async function get(
  { baseUrl, key }: ServerAddress,
  path: string,
  env: NodeJS.ProcessEnv,
): Promise<{ status: number; json: unknown }> {
  const url = new URL(baseUrl);
  url.pathname = url.pathname.replace(/(\/v1)?\/*$/, path);
  const http = new HttpClient(env);
  try {
    const headers = key ? { authorization: `Bearer ${key}` } : {};
    const { statusCode, body } = await http.request(url, {
      method: 'GET',
      headers,
      signal: AbortSignal.timeout(ANSWER_MS),
    });
    return { status: statusCode, json: await body.json().catch(() => undefined) };
  } finally {
    await http.close();
  }
}

async function optional(endpoint: ServerAddress, path: string, env: NodeJS.ProcessEnv): Promise<unknown> {
  const answer = await get(endpoint, path, env).catch(() => undefined);
  return answer?.status === 200 ? answer.json : undefined;
}

function countAt(json: unknown, path: string): number | undefined {
  const value = valueAt(json, path);
  return typeof value === 'number' && value >= 1 ? Math.floor(value) : undefined;
}

function listAt(json: unknown, path: string): unknown[] {
  const value = valueAt(json, path);
  return Array.isArray(value) ? value : [];
}

function modelsIn(entries: unknown[], software: string | undefined): ServedModel[] {
  return entries.flatMap((entry) => {
    const id = valueAt(entry, 'id');
    if (typeof id !== 'string') return [];
    // Only Ollama's `created` is the model's own time. The others give the time of the request.
    const marks = [software === 'Ollama' ? 'created' : 'root', 'meta.n_params', 'meta.size'];
    const contextTokens = countAt(entry, 'meta.n_ctx') ?? countAt(entry, 'max_model_len');
    return [{ id, contextTokens, weights: JSON.stringify(marks.map((mark) => valueAt(entry, mark))) }];
  });
}

/** llama.cpp answers 503 to everything until its model is in memory. */
async function listOnceLoaded(endpoint: ServerAddress, env: NodeJS.ProcessEnv): ReturnType<typeof get> {
  const giveUpAt = Date.now() + TIME_LIMITS.busyMs;
  for (;;) {
    const answer = await get(endpoint, '/v1/models', env);
    const loading = answer.status === 503 && /loading model/i.test(String(valueAt(answer.json, 'error.message')));
    if (!loading || Date.now() > giveUpAt) return answer;
    await sleep(LOADING_POLL_MS);
  }
}

/** Asks for no reply from the model, so it costs nothing. Throws `SetupError` if nothing answers there. */
export async function describeServer(endpoint: ServerAddress, env: NodeJS.ProcessEnv): Promise<ModelServer> {
  const { status, json } = await listOnceLoaded(endpoint, env).catch((error) => {
    if (error instanceof SetupError) throw error;
    throw SetupError.of(
      'no-server',
      `No model server answers at ${new URL(endpoint.baseUrl).host} (${describeHttpError(error)}).`,
      'Start the server, or check its address.',
    );
  });
  const entries = listAt(json, 'data');
  const owner = String(valueAt(entries[0], 'owned_by'));
  const isOllama = async (): Promise<boolean> =>
    status === 200 && valueAt(await optional(endpoint, '/api/version', env), 'version') !== undefined;
  const software = Object.hasOwn(SOFTWARE, owner) ? SOFTWARE[owner] : (await isOllama()) ? 'Ollama' : undefined;
  return {
    ...endpoint,
    software,
    models: modelsIn(entries, software),
    slots: software === 'llama.cpp' ? countAt(await optional(endpoint, '/props', env), 'total_slots') : undefined,
    wantsKey: status === 401 || status === 403,
  };
}

/** Ollama ignores case, and fills in its own registry, namespace and tag. */
function plainName(name: string, { software }: ModelServer): string {
  const own = software === 'Ollama' ? name.toLowerCase().replace(/^(registry\.ollama\.ai\/)?library\//, '') : name;
  return own.replace(/:latest$/, '');
}

export function someModels({ models }: ModelServer): string {
  return models
    .slice(0, MODELS_SHOWN)
    .map(({ id }) => id)
    .join(', ');
}

/** The model that will answer to `asked`, or the server's only one. Throws `SetupError`. */
export function servedModel(server: ModelServer, asked: string | undefined, option: string): ServedModel {
  const { models, software } = server;
  const named = models.find(({ id }) => asked !== undefined && plainName(id, server) === plainName(asked, server));
  // With one model loaded, llama.cpp answers to any name.
  const only = models.length === 1 && (asked === undefined || software === 'llama.cpp') ? models[0] : undefined;
  const found = named ?? only ?? (asked === undefined ? undefined : { id: asked });
  if (found) return found;
  const { host } = new URL(server.baseUrl);
  const has = models.length > 0 ? `has several models, such as ${someModels(server)}` : 'lists no model';
  throw SetupError.of('no-model', `The server at ${host} ${has}.`, `Name the one to use with \`${option}\`.`);
}

/** How the gateway reaches it. A server that does not say how many requests it takes at once is sent `jobs`, or one. */
export function upstreamOf({ baseUrl, key, slots }: ModelServer, jobs: number | undefined): SelfHostedUpstream {
  return { baseUrl, key, selfHosted: { slots: slots ?? jobs ?? 1 } };
}

/** A small model may never stop, and vLLM refuses a request whose longest reply would not fit in the context. */
export function limitsOf(contextTokens: number | undefined): { contextTokens?: number; replyTokens: number } {
  return { contextTokens, replyTokens: Math.min(Math.floor((contextTokens ?? ASSUMED_CONTEXT) / 8), MAX_REPLY_TOKENS) };
}

/** Ollama sizes a model's context as it loads it, and then cuts longer prompts short without an error. */
export async function contextOf(
  server: ModelServer,
  model: ServedModel,
  env: NodeJS.ProcessEnv,
): Promise<number | undefined> {
  if (server.software !== 'Ollama') return model.contextTokens;
  const loaded = listAt(await optional(server, '/api/ps', env), 'models');
  const entry = loaded.find((each) => plainName(String(valueAt(each, 'name')), server) === plainName(model.id, server));
  return countAt(entry, 'context_length');
}
