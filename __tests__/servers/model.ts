// A scripted model on loopback. A result from it shows that the harness works, and nothing about a skill.
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { anthropic } from './protocols/anthropic.js';
import { sendJson } from './protocols/exchange.js';
import { google } from './protocols/google.js';
import { openaiChat } from './protocols/openai-chat.js';
import { openaiResponses } from './protocols/openai-responses.js';

const PROTOCOLS = [anthropic, openaiChat, openaiResponses, google];

export interface ModelRequest {
  url: string;
  headers: Record<string, string | string[] | undefined>;
  // biome-ignore lint/suspicious/noExplicitAny: tests reach into each vendor's own request shape
  body: any;
  /** The body as it was sent. */
  raw: string;
  /** The last thing that the user typed. */
  prompt: string;
  /** How many replies the model has given since that prompt. */
  step: number;
  /** The tool results so far, as text. */
  results: string[];
  /** The listed skills' descriptions, by name. */
  skills: Record<string, string>;
  /** The names of the tools on offer. */
  tools: string[];
  /** Whether it asks for structured output, as the judge does. */
  structured: boolean;
}

export interface ModelReply {
  text?: string;
  calls?: { name: string; input: object | string }[];
  /** An error response in place of a reply. */
  status?: number;
  message?: string;
  headers?: Record<string, string>;
  delayMs?: number;
  /** End for this reason, in Anthropic's or Google's own word. `BLOCKED` is Google's refusal of the prompt itself. */
  endsWith?: string;
  /** The time between the events of a stream, as while a model writes. */
  paceMs?: number;
  /** With `paceMs`: drop the connection in place of the first event that matches. */
  cutAt?: RegExp;
  /** Never answer. */
  hang?: boolean;
  /** Drop the connection in the middle of the stream. */
  cut?: boolean;
  /** End as if at the limit on tokens. */
  cutOff?: boolean;
  /** A whole body in the vendor's own form, sent with status 200. */
  body?: object;
  /** In Anthropic's stream, the time between the last block and the count of output tokens. */
  countAfterMs?: number;
  usage?: { input: number; output: number };
}

export type Script = (request: ModelRequest) => ModelReply | Promise<ModelReply>;

export const say = (text: string): ModelReply => ({ text });
export const call = (name: string, input: object | string): ModelReply => ({ calls: [{ name, input }] });
export const fire = (skill: string): ModelReply => call('Skill', { skill });

export const MADE_UP_KEY = 'made-up-key-4f9d2c7b1e8a';

function paced(response, { paceMs, cutAt }: ModelReply) {
  let queue = Promise.resolve();
  const later =
    (method: string) =>
    (...args) => {
      queue = queue
        .then(() => sleep(paceMs))
        .then(() => void (cutAt?.test(args[0]) ? response.destroy() : response[method](...args)));
    };
  return {
    writeHead: response.writeHead.bind(response),
    write: later('write'),
    end: later('end'),
    destroy: later('destroy'),
  };
}

export async function startModel(script: Script) {
  const requests: ModelRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const url = incoming.url ?? '';
    const raw = await readText(incoming).catch(() => '');
    const protocol = PROTOCOLS.find((each) => each.serves(url));
    if (incoming.method === 'GET' && model.pages[url]) return sendJson(response, {}, model.pages[url]);
    if (!protocol || !raw) return void response.writeHead(404).end();
    const body = JSON.parse(raw);
    const request = { url, headers: incoming.headers, body, raw, ...protocol.read(body) };
    requests.push(request);
    const reply = await model.script(request);
    if (reply.hang) return;
    if (reply.delayMs) await sleep(reply.delayMs);
    if (reply.body) return sendJson(response, reply, reply.body);
    if (!reply.status) return protocol.write(reply.paceMs ? paced(response, reply) : response, reply, request);
    response.writeHead(reply.status, { 'content-type': 'application/json', ...reply.headers });
    response.end(JSON.stringify(protocol.error(reply.status, reply.message ?? 'scripted failure')));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${(server.address() as { port: number }).port}`;
  const envOf = {
    anthropic: { ANTHROPIC_API_KEY: MADE_UP_KEY, ANTHROPIC_BASE_URL: url },
    openai: { OPENAI_API_KEY: MADE_UP_KEY, OPENAI_BASE_URL: `${url}/v1` },
    google: { GEMINI_API_KEY: MADE_UP_KEY, GOOGLE_GEMINI_BASE_URL: url },
  };
  const model = {
    url,
    requests,
    /** May be replaced between runs. */
    script,
    /** What it answers to a GET, by path. */
    pages: {} as Record<string, object>,
    env: envOf.anthropic,
    /** Each vendor's own variables, as its SDK reads them. */
    envOf,
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
  return model;
}
