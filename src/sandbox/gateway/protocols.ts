import type { Vendor } from '../gateway.js';
import type { Tokens } from '../prices.js';

/** What the gateway knows of one vendor's API. */
export interface Protocol {
  /** The only paths that are forwarded. */
  routes: RegExp;
  /** Of those, the ones that cost nothing. */
  unbilled: RegExp;
  /** The path at the vendor, given the path of its base URL. */
  pathAt(base: string, path: string): string;
  choice(request: unknown, path: string): { model: unknown; effort: unknown };
  /** The part of a reply, or of one event of a stream, that counts tokens. Later counts replace earlier ones. */
  counts(event: unknown): unknown;
  tokens(counts: unknown): Tokens;
  errorBody(status: number, message: string): object;
}

/** The value at a path in JSON of any shape. */
export function at(value: unknown, ...path: string[]): unknown {
  return path.reduce((part, key) => (part as Record<string, unknown> | null | undefined)?.[key], value);
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function count(value: unknown, ...path: string[]): number {
  const found = at(value, ...path);
  return typeof found === 'number' && found > 0 ? found : 0;
}

/** OpenAI and Google count cached tokens among the prompt's. */
function splitPrompt(prompt: number, cacheRead: number, output: number): Tokens {
  return { input: Math.max(0, prompt - cacheRead), output, cacheRead, cacheWrite: 0 };
}

export const PROTOCOLS: Record<Vendor, Protocol> = {
  anthropic: {
    routes: /^\/v1\/messages(\/count_tokens)?$/,
    unbilled: /\/count_tokens$/,
    pathAt: (base, path) => base.replace(/\/v1$/, '') + path,
    choice: (request) => ({ model: at(request, 'model'), effort: at(request, 'output_config', 'effort') }),
    counts: (event) => at(event, 'usage') ?? at(event, 'message', 'usage'),
    tokens: (counts) => ({
      input: count(counts, 'input_tokens'),
      output: count(counts, 'output_tokens'),
      cacheRead: count(counts, 'cache_read_input_tokens'),
      cacheWrite: count(counts, 'cache_creation_input_tokens'),
    }),
    errorBody: (_status, message) => ({ type: 'error', error: { type: 'invalid_request_error', message } }),
  },
  openai: {
    routes: /^\/v1\/(responses(\/compact|\/input_tokens)?|chat\/completions)$/,
    unbilled: /\/input_tokens$/,
    // By custom an OpenAI base URL ends in its version.
    pathAt: (base, path) => (base ? base + path.slice('/v1'.length) : path),
    choice: (request) => ({
      model: at(request, 'model'),
      effort: at(request, 'reasoning', 'effort') ?? at(request, 'reasoning_effort'),
    }),
    counts: (event) => at(event, 'usage') ?? at(event, 'response', 'usage'),
    tokens: (counts) =>
      splitPrompt(
        count(counts, 'input_tokens') || count(counts, 'prompt_tokens'),
        count(counts, 'input_tokens_details', 'cached_tokens') ||
          count(counts, 'prompt_tokens_details', 'cached_tokens'),
        count(counts, 'output_tokens') || count(counts, 'completion_tokens'),
      ),
    errorBody: (_status, message) => ({ error: { type: 'invalid_request_error', message, code: null } }),
  },
  google: {
    routes: /^\/v1(alpha|beta)?\/models\/[\w.-]+:(generateContent|streamGenerateContent|countTokens)$/,
    unbilled: /:countTokens$/,
    pathAt: (base, path) => base.replace(/\/v1(alpha|beta)?$/, '') + path,
    choice: (request, path) => ({
      model: /\/models\/(.+):/.exec(path)?.[1],
      effort: at(request, 'generationConfig', 'thinkingConfig', 'thinkingLevel'),
    }),
    // Without `alt=sse` a stream is one JSON array.
    counts: (event) => at(Array.isArray(event) ? event.at(-1) : event, 'usageMetadata'),
    tokens: (counts) =>
      splitPrompt(
        count(counts, 'promptTokenCount') + count(counts, 'toolUsePromptTokenCount'),
        count(counts, 'cachedContentTokenCount'),
        count(counts, 'candidatesTokenCount') + count(counts, 'thoughtsTokenCount'),
      ),
    errorBody: (code, message) => ({ error: { code, message, status: 'FAILED_PRECONDITION' } }),
  },
};
