import { firstRequestBytes } from '../agents/request-sizes.js';
import { valueAt } from '../basics/json.js';
import { messageOf, SetupError } from '../basics/problem.js';
import type { Vendor } from '../basics/vendor.js';
import type { Gateway } from '../gateway/gateway.js';
import { contextTooSmall } from '../gateway/self-hosted.js';
import { post } from './protocol.js';
import { contextOf, type SelfHostedModel, upstreamOf } from './server.js';

/** A model that can call tools answers the first with a call. The others are for a small one that misses it. */
const PROMPTS = [
  'Use the get_time tool to find the time in Paris.',
  'What time is it in Tokyo? Call get_time to find out.',
  'Call the function get_time with the city "Lima".',
];
const TOOL = { name: 'get_time', description: 'Gives the current time in a city.' };
const PARAMETERS = { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] };
/** Room for a reasoning model's thoughts before its call. */
const REPLY_TOKENS = 1024;
/** What a trial needs beyond the agent's own prompt: the skills' listing, the case and a reply. */
const MARGIN_TOKENS = 2000;
const BYTES_PER_TOKEN = 4;

export interface ServerCheck extends SelfHostedModel {
  vendor: Vendor;
  /** The agent's name. */
  agent: string;
  gateway: Gateway;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
}

/** Resolves to whether the model called the tool. The gateway halts the run for the faults that it knows. */
async function callsTool(prompt: string, maxTokens: number, check: ServerCheck): Promise<boolean> {
  const { vendor, server, model, gateway, signal } = check;
  const token = gateway.issueToken({ vendor, upstream: { ...upstreamOf(server, undefined), probe: true }, skills: [] });
  const route = { baseUrl: '', token: '', ...token.access, signal };
  const request = { model: model.id, max_tokens: maxTokens, messages: [{ role: 'user', content: prompt }] };
  try {
    if (vendor === 'anthropic') {
      const tools = [{ ...TOOL, input_schema: PARAMETERS }];
      const content = valueAt(await post(route, '/v1/messages', { ...request, tools }), 'content');
      return Array.isArray(content) && content.some((block) => valueAt(block, 'type') === 'tool_use');
    }
    if (check.agent === 'codex') {
      const tools = [{ type: 'function', ...TOOL, parameters: PARAMETERS }];
      const body = { model: model.id, max_output_tokens: maxTokens, input: request.messages, tools };
      const output = valueAt(await post(route, '/v1/responses', body), 'output');
      return Array.isArray(output) && output.some((item) => valueAt(item, 'type') === 'function_call');
    }
    const tools = [{ type: 'function', function: { ...TOOL, parameters: PARAMETERS } }];
    const reply = await post(route, '/v1/chat/completions', { ...request, tools });
    return valueAt(reply, 'choices.0.message.tool_calls.0') !== undefined;
  } catch (error) {
    signal.throwIfAborted();
    const reason = messageOf(token.read().error ?? error);
    throw SetupError.of(
      'bad-server',
      `${placeOf(check)} did not answer a simple request: ${reason}`,
      "See the server's log.",
    );
  } finally {
    token.revoke();
  }
}

function tokensNeeded({ agent }: ServerCheck): number {
  return Math.ceil(firstRequestBytes(agent) / BYTES_PER_TOKEN) + MARGIN_TOKENS;
}

function placeOf({ model, server }: ServerCheck): string {
  return `${model.id} at ${new URL(server.baseUrl).host}`;
}

function requireContext(tokens: number | undefined, check: ServerCheck): void {
  const needed = tokensNeeded(check);
  if (tokens === undefined || tokens >= needed) return;
  const [has, needs] = [tokens, needed].map((count) => count.toLocaleString('en-US'));
  throw contextTooSmall(`${placeOf(check)} has a context of ${has} tokens, and ${check.agent} needs about ${needs}.`);
}

async function requireToolCalls(check: ServerCheck): Promise<void> {
  for (const prompt of PROMPTS) if (await callsTool(prompt, REPLY_TOKENS, check)) return;
  throw SetupError.of(
    'no-tool-calls',
    `${placeOf(check)} made no tool call in ${PROMPTS.length} requests that asked for one, so no skill could fire.`,
    "Serve a model that is trained for tool calls, with its own chat template: `llama-server --jinja`, or vLLM's `--enable-auto-tool-choice`.",
  );
}

/**
 * Throws `SetupError` unless the model can serve an agent. Without this, a model with no tool calls would pass every
 * case in which no skill should fire. Resolves to the size of its context, where the server says.
 */
export async function checkServer(check: ServerCheck): Promise<number | undefined> {
  requireContext(check.model.contextTokens, check);
  await requireToolCalls(check);
  const contextTokens = await contextOf(check.server, check.model, check.env);
  requireContext(contextTokens, check);
  return contextTokens;
}

/** For a server that does not say how large its context is: it refuses a request that does not fit. */
export async function tryLongPrompt(check: ServerCheck): Promise<void> {
  await callsTool(`${'word '.repeat(tokensNeeded(check))}\n${PROMPTS[0]}`, 1, check);
}
