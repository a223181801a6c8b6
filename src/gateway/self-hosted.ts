import { SetupError } from '../basics/problem.js';
import { describeFailure, type Failure } from './failure.js';

/** How llama.cpp, vLLM and Ollama say that a prompt does not fit in the context. */
const OVERFLOW =
  /exceed_context_size_error|exceeds the available context size|maximum (context|model) length|exceeds the context length|context length of only/i;
const PROMPT_TOKENS = [
  /n_prompt_tokens\\?":\s*(\d+)/,
  /request \((\d+) tokens\)/,
  /you requested (\d+) tokens/,
  /a total of (?:at least )?(\d+) tokens/,
  /(\d+) input tokens/,
  /prompt \(length (\d+)\)/,
];
const CONTEXT_TOKENS = [
  /n_ctx\\?":\s*(\d+)/,
  /context size \((\d+) tokens\)/,
  /maximum (?:context|model) length (?:is|of) (\d+)/,
];
const NO_TOOLS: [RegExp, remedy: string][] = [
  [/requires --jinja/, 'Start `llama-server` with `--jinja`.'],
  [
    /--enable-auto-tool-choice|--tool-call-parser/,
    'Start vLLM with `--enable-auto-tool-choice` and the `--tool-call-parser` for this model.',
  ],
  [
    /does not support tools/,
    'Choose a model that can call tools. `ollama show MODEL` lists `tools` for those that can.',
  ],
];
const UNREACHABLE = /\b(ECONNREFUSED|ENOTFOUND|EHOSTUNREACH|ENETUNREACH)\b/;
/** Room for the judge's instructions, a short transcript and a verdict. No agent asks for less. */
export const LEAST_CONTEXT_TOKENS = 1024;

type ErrorResponse = Pick<Failure, 'status' | 'body'>;

function numberIn(body: string, patterns: RegExp[]): number | undefined {
  return Number(patterns.map((pattern) => pattern.exec(body)?.[1]).find(Boolean)) || undefined;
}

export function isOverflow({ body }: ErrorResponse): boolean {
  return OVERFLOW.test(body);
}

/** It is loading its model, or its own queue is full. */
export function isBusy({ status }: ErrorResponse): boolean {
  return status === 503 || status === 429;
}

export function contextTooSmall(message: string): SetupError {
  return SetupError.of(
    'context-too-small',
    message,
    'Start the server with a larger one, with room for the rest of the conversation: `llama-server -c`, ' +
      "`OLLAMA_CONTEXT_LENGTH` for Ollama, or vLLM's `--max-model-len`.",
  );
}

/** The fault of a context that is too small whatever the transcript. */
export function holdsNoQuestion(tokens: number | undefined, model: string): SetupError | undefined {
  if (tokens === undefined || tokens >= LEAST_CONTEXT_TOKENS) return undefined;
  const [has, needs] = [tokens, LEAST_CONTEXT_TOKENS].map((count) => count.toLocaleString('en-US'));
  return contextTooSmall(`${model} has a context of ${has} tokens, and even a judge needs at least ${needs}.`);
}

function overflowAtStart(answer: ErrorResponse, host: string): SetupError {
  const needed = numberIn(answer.body, PROMPT_TOKENS)?.toLocaleString('en-US');
  const context = numberIn(answer.body, CONTEXT_TOKENS)?.toLocaleString('en-US');
  // vLLM counts the room that is asked for the reply too, which only its own words explain.
  const sizes =
    needed && context && !/too large/.test(answer.body)
      ? `: it holds ${context} tokens, and the request needs ${needed}`
      : ` (${describeFailure(answer)})`;
  return contextTooSmall(`The context of the model at ${host} is too small for the agent's first request${sizes}.`);
}

/**
 * The fault in a self-hosted server's set-up that its answer shows. Where no answer came, `status` is 0 and `body` has
 * the connection's error code. An overflow is one if it names a context that nothing fits in, or if `opening`: the
 * request began an agent's conversation.
 */
export function selfHostedFault(answer: ErrorResponse, host: string, opening: boolean): SetupError | undefined {
  if (answer.status === 0 && UNREACHABLE.test(answer.body)) {
    return SetupError.of(
      'no-server',
      `No model server answers at ${host} (${describeFailure(answer)}).`,
      'Start the server, or check its address. If it was running, its log says why it stopped.',
    );
  }
  if (answer.status === 404 && !/model/i.test(answer.body)) {
    return SetupError.of(
      'bad-url',
      `The server at ${host} does not serve this API (${describeFailure(answer)}).`,
      'Check its address. Claude Code needs /v1/messages and Codex /v1/responses. ' +
        'For a server with only Chat Completions, set OPENAI_BASE_URL and use `--agent opencode` or `--agent copilot`.',
    );
  }
  if (isOverflow(answer)) {
    if (opening) return overflowAtStart(answer, host);
    return holdsNoQuestion(numberIn(answer.body, CONTEXT_TOKENS), `The model at ${host}`);
  }
  const remedy = NO_TOOLS.find(([words]) => words.test(answer.body))?.[1];
  if (!remedy) return undefined;
  return SetupError.of('no-tool-calls', `The model at ${host} takes no tools (${describeFailure(answer)}).`, remedy);
}
