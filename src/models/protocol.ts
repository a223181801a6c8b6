import { withDeadline } from '../basics/deadline.js';
import { HttpClient } from '../basics/http-client.js';
import { TrialError } from '../record/trial.js';
import type { ModelChoice } from './choice.js';
import type { Answer, Question } from './model.js';

export const DEFAULT_MAX_TOKENS = 4_096;
/** A self-hosted server is waited for until the gateway gives up on it. */
const ANSWER_SECONDS = 280;
const ERROR_LENGTH = 500;
const toGateway = new HttpClient({});

/** The gateway, and one request's token for it. */
export interface GatewayRoute {
  baseUrl: string;
  token: string;
  signal: AbortSignal;
}

/** One vendor's API. It rejects with any error, whose message starts with the HTTP status where there is one. */
export type AskVendor = (
  question: Question,
  choice: ModelChoice,
  route: GatewayRoute,
) => Promise<Omit<Answer, 'usage'>>;

export function awaitAnswer<T>(id: string, signal: AbortSignal, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const late = new TrialError('model', `${id} did not answer within ${ANSWER_SECONDS} s.`);
  return withDeadline(ANSWER_SECONDS, signal, late, work);
}

/** The gateway puts the real key in the header that the vendor wants. */
export async function post(route: GatewayRoute, path: string, body: object): Promise<unknown> {
  const version = path === '/v1/messages' ? '2023-06-01' : undefined;
  const { statusCode, body: reply } = await toGateway.request(new URL(route.baseUrl + path), {
    method: 'POST',
    headers: { authorization: `Bearer ${route.token}`, 'anthropic-version': version },
    body: JSON.stringify(body),
    signal: route.signal,
  });
  if (statusCode !== 200) throw new Error(`${statusCode} ${(await reply.text()).slice(0, ERROR_LENGTH)}`);
  return reply.json();
}

/** For a reply that the vendor refused, filtered or disowned. Whatever text it holds is not an answer. */
export function unusableReply(ending: string, explanation?: string | null): Error {
  return new Error(`Its reply ended in \`${ending}\`${explanation ? `: ${explanation.slice(0, ERROR_LENGTH)}` : '.'}`);
}

/** The system prompt for a model that may not enforce the schema, or never be shown it. */
export function systemWithSchema({ system, schema }: Question): string {
  return schema
    ? `${system}\n\nReply with one JSON value that follows this schema:\n${JSON.stringify(schema)}`
    : system;
}
