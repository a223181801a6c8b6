import { parseJson, valueAt } from '../../grade/json.js';
import { messageOf } from '../../problem.js';
import { TrialError } from '../../record/trial.js';
import { fillVariables, INPUT, type TargetOf } from '../../suites/target.js';
import type { Reply, Turn } from '../agent.js';
import { MAX_ANSWER_MB, replyOf, tooLong } from './program.js';

const BODY_SHOWN = 300;

/** The input is escaped for the place that it lands in, so it can never add a key or a parameter. */
function bodyOf(template: string, contentType: string, input: string): string {
  if (template.replace(INPUT, '').trim() === '') return input;
  const isForm = /x-www-form-urlencoded/i.test(contentType);
  return template.replace(INPUT, () => (isForm ? encodeURIComponent(input) : JSON.stringify(input).slice(1, -1)));
}

async function readBody(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_ANSWER_MB * 2 ** 20) throw tooLong('The target');
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

function answerIn(body: string, path: string): string {
  const value = valueAt(parseJson(body), path);
  if (typeof value === 'string') return value;
  return value === undefined || path === '$' ? body.trim() : JSON.stringify(value);
}

function request(target: TargetOf<'http'>, variables: Record<string, string>, turn: Turn): Promise<Response> {
  const headers = new Headers({ 'content-type': 'application/json' });
  for (const [name, value] of Object.entries(target.headers)) {
    headers.set(
      name,
      fillVariables(value, (variable) => variables[variable]?.trim()),
    );
  }
  const hasBody = target.method !== 'GET';
  return fetch(
    target.url.replace(INPUT, () => encodeURIComponent(turn.prompt)),
    {
      method: target.method,
      headers,
      body: hasBody ? bodyOf(target.requestTemplate, headers.get('content-type') ?? '', turn.prompt) : undefined,
      // A redirect would take the headers, and the keys in them, to an address that nobody named.
      redirect: 'manual',
      signal: turn.signal,
    },
  );
}

export async function askEndpoint(
  target: TargetOf<'http'>,
  variables: Record<string, string>,
  turn: Turn,
): Promise<Reply> {
  try {
    const response = await request(target, variables, turn);
    const body = await readBody(response);
    turn.log(JSON.stringify({ status: response.status, body }));
    if (response.ok) return replyOf(answerIn(body, target.responsePath));
    const detail = response.headers.get('location') ?? body.slice(0, BODY_SHOWN);
    throw new TrialError('crash', `The target answered with HTTP ${response.status}. ${detail}`.trim());
  } catch (error) {
    turn.signal.throwIfAborted();
    if (error instanceof TrialError) throw error;
    const cause = error instanceof Error && error.cause ? error.cause : error;
    const reason = messageOf(cause) || (cause as NodeJS.ErrnoException).code;
    throw new TrialError('crash', `The request to ${new URL(target.url).origin} failed: ${reason}`);
  }
}
