import { decodeText } from '../../basics/decode-text.js';
import { describeHttpError, HttpClient, proxyFor, readUpTo } from '../../basics/http-client.js';
import { parseJson, valueAt } from '../../basics/json.js';
import { TrialError } from '../../record/trial.js';
import { pickVariables } from '../../sandbox/environment.js';
import { fillVariables, INPUT, type TargetOf } from '../../suites/target.js';
import type { Reply, Session, Turn } from '../agent.js';
import { MAX_ANSWER_MB, replyOf, tooLong } from './program.js';
import { userVariables } from './variables.js';

const BODY_SHOWN = 300;

interface EndpointRequest {
  method: string;
  headers: Record<string, string>;
  body?: string;
}

/** The input is escaped for the place that it lands in, so it can never add a key or a parameter. */
function bodyOf(template: string, contentType: string, input: string): string {
  if (template.replace(INPUT, '').trim() === '') return input;
  const isForm = /x-www-form-urlencoded/i.test(contentType);
  return template.replace(INPUT, () => (isForm ? encodeURIComponent(input) : JSON.stringify(input).slice(1, -1)));
}

function answerIn(body: string, path: string): string {
  const value = valueAt(parseJson(body), path);
  if (typeof value === 'string') return value;
  return value === undefined || path === '$' ? body.trim() : JSON.stringify(value);
}

function requestOf(target: TargetOf<'http'>, variables: Record<string, string>, input: string): EndpointRequest {
  const headers: Record<string, string> = { 'content-type': 'application/json' };
  for (const [name, value] of Object.entries(target.headers)) {
    headers[name.toLowerCase()] = fillVariables(value, (variable) => variables[variable]?.trim());
  }
  const { method, requestTemplate } = target;
  const body = method === 'GET' ? undefined : bodyOf(requestTemplate, headers['content-type'] ?? '', input);
  return { method, headers, body };
}

/** An `http` target's session. Throws `SetupError` if the proxy's address is bad. */
export async function openEndpoint(target: TargetOf<'http'>, env: NodeJS.ProcessEnv): Promise<Session> {
  const address = new URL(target.url);
  proxyFor(address, env);
  const http = new HttpClient(env);
  const variables = pickVariables(userVariables(env), target.requires);

  async function ask({ prompt, signal, log }: Turn): Promise<Reply> {
    const url = new URL(target.url.replace(INPUT, () => encodeURIComponent(prompt)));
    const response = await http.fetch(url, { ...requestOf(target, variables, prompt), signal });
    const bytes = await readUpTo(response.body ?? [], MAX_ANSWER_MB * 2 ** 20);
    if (!bytes) throw tooLong('The target');
    const body = decodeText(bytes, 'utf-8');
    log(JSON.stringify({ status: response.status, body }));
    if (response.ok) return replyOf(answerIn(body, target.responsePath));
    const detail = response.headers.get('location') ?? body.slice(0, BODY_SHOWN);
    throw new TrialError('crash', `The target answered with HTTP ${response.status}. ${detail}`.trim());
  }
  return {
    send: (turn) =>
      ask(turn).catch((error) => {
        turn.signal.throwIfAborted();
        if (error instanceof TrialError) throw error;
        throw new TrialError('crash', `The request to ${address.origin} failed: ${describeHttpError(error)}`);
      }),
    close: () => http.close(),
  };
}
