import { valueAt } from '../basics/json.js';
import type { Vendor } from '../basics/vendor.js';
import type { TokenCounts } from './prices.js';

/** What the gateway knows of one vendor's API. */
export interface VendorApi {
  /** The only paths that are forwarded. */
  routes: RegExp;
  /** Of those, the ones that cost nothing. */
  unbilled: RegExp;
  /** The path at the vendor, given the path of its base URL. */
  pathAt(base: string, path: string): string;
  choice(request: unknown, path: string): { model: unknown; effort: unknown };
  /** The model that a reply, or the first event of a stream, names. */
  answerer(event: unknown): unknown;
  /** The part of a reply, or of one event of a stream, that counts tokens. Later counts replace earlier ones. */
  counts(event: unknown): unknown;
  tokens(counts: unknown): TokenCounts;
  /** How many web searches the vendor has made. */
  searches(counts: unknown, event: unknown): number;
  /** Whether an event only opens a stream or keeps it alive. */
  isOpening(event: unknown): boolean;
  /** Matches the event without which a stream is incomplete. */
  lastEvent: RegExp;
  errorBody(status: number, message: string): object;
}

function count(value: unknown, path: string): number {
  const found = valueAt(value, path);
  return typeof found === 'number' && found > 0 ? found : 0;
}

/** OpenAI and Google count cached tokens among the prompt's. */
function splitPrompt(prompt: number, cacheRead: number, output: number, cacheWrite = 0): TokenCounts {
  return { input: Math.max(0, prompt - cacheRead - cacheWrite), output, cacheRead, cacheWrite };
}

const typeOf = (value: unknown): string => String(valueAt(value, 'type'));

/** A chat completion's first chunks give the role, or no choice at all. */
function isEmptyChunk(event: unknown): boolean {
  if (!Array.isArray(valueAt(event, 'choices')) || valueAt(event, 'choices.0.finish_reason')) return false;
  return Object.entries(valueAt(event, 'choices.0.delta') ?? {}).every(([name, value]) => name === 'role' || !value);
}

export const MAX_MODEL_NAME = 256;

export const VENDOR_APIS: Record<Vendor, VendorApi> = {
  anthropic: {
    routes: /^\/v1\/messages(\/count_tokens)?$/,
    unbilled: /\/count_tokens$/,
    pathAt: (base, path) => base.replace(/\/v1$/, '') + path,
    choice: (request) => ({ model: valueAt(request, 'model'), effort: valueAt(request, 'output_config.effort') }),
    answerer: (event) => valueAt(event, 'model') ?? valueAt(event, 'message.model'),
    counts: (event) => valueAt(event, 'usage') ?? valueAt(event, 'message.usage'),
    tokens: (counts) => ({
      input: count(counts, 'input_tokens'),
      output: count(counts, 'output_tokens'),
      cacheRead: count(counts, 'cache_read_input_tokens'),
      cacheWrite: count(counts, 'cache_creation_input_tokens'),
    }),
    searches: (counts) => count(counts, 'server_tool_use.web_search_requests'),
    isOpening: (event) => /^(message_start|ping)$/.test(typeOf(event)),
    lastEvent: /"message_stop"/,
    errorBody: (_status, message) => ({ type: 'error', error: { type: 'invalid_request_error', message } }),
  },
  openai: {
    routes: /^\/v1\/(responses(\/compact|\/input_tokens)?|chat\/completions)$/,
    unbilled: /\/input_tokens$/,
    // By custom an OpenAI base URL ends in its version.
    pathAt: (base, path) => (base ? base + path.slice('/v1'.length) : path),
    choice: (request) => ({
      model: valueAt(request, 'model'),
      effort: valueAt(request, 'reasoning.effort') ?? valueAt(request, 'reasoning_effort'),
    }),
    answerer: (event) => valueAt(event, 'model') ?? valueAt(event, 'response.model'),
    counts: (event) => valueAt(event, 'usage') ?? valueAt(event, 'response.usage'),
    tokens: (counts) =>
      splitPrompt(
        count(counts, 'input_tokens') || count(counts, 'prompt_tokens'),
        count(counts, 'input_tokens_details.cached_tokens') || count(counts, 'prompt_tokens_details.cached_tokens'),
        count(counts, 'output_tokens') || count(counts, 'completion_tokens'),
        count(counts, 'input_tokens_details.cache_write_tokens') ||
          count(counts, 'prompt_tokens_details.cache_write_tokens'),
      ),
    searches: (_counts, event) => {
      const items = valueAt(event, 'output') ?? valueAt(event, 'response.output');
      // Opening a page that a search found has no fee.
      const isSearch = (item: unknown): boolean =>
        typeOf(item) === 'web_search_call' && (valueAt(item, 'action.type') ?? 'search') === 'search';
      return Array.isArray(items) ? items.filter(isSearch).length : 0;
    },
    isOpening: (event) =>
      /^(response\.(created|queued|in_progress)|keepalive)$/.test(typeOf(event)) || isEmptyChunk(event),
    lastEvent: /"response\.(completed|incomplete)"|"finish_reason":\s*"|^\[DONE\]/,
    errorBody: (_status, message) => ({ error: { type: 'invalid_request_error', message, code: null } }),
  },
  google: {
    routes: /^\/v1(alpha|beta)?\/models\/[\w.-]+:(generateContent|streamGenerateContent|countTokens)$/,
    unbilled: /:countTokens$/,
    pathAt: (base, path) => base.replace(/\/v1(alpha|beta)?$/, '') + path,
    choice: (request, path) => ({
      model: /\/models\/(.+):/.exec(path)?.[1],
      effort: valueAt(request, 'generationConfig.thinkingConfig.thinkingLevel'),
    }),
    answerer: (event) => valueAt(event, 'modelVersion') ?? valueAt(event, '0.modelVersion'),
    // Without `alt=sse` a stream is one JSON array.
    counts: (event) => valueAt(Array.isArray(event) ? event.at(-1) : event, 'usageMetadata'),
    tokens: (counts) =>
      splitPrompt(
        count(counts, 'promptTokenCount') + count(counts, 'toolUsePromptTokenCount'),
        count(counts, 'cachedContentTokenCount'),
        count(counts, 'candidatesTokenCount') + count(counts, 'thoughtsTokenCount'),
      ),
    searches: () => 0,
    isOpening: () => false,
    lastEvent: /"(finish|block)Reason"/,
    errorBody: (code, message) => ({ error: { code, message, status: 'FAILED_PRECONDITION' } }),
  },
};
