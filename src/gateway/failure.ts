import type { HttpResponse } from '../basics/http-client.js';
import { parseJson, valueAt } from '../basics/json.js';

/** The status that goes with an error's code or type, at Anthropic and at OpenAI. */
const STATUSES: [RegExp, number][] = [
  [/^(authentication_error|invalid_api_key)$/, 401],
  [/^billing_error$/, 402],
  [/^(permission_error|usage_not_included)$/, 403],
  [/^(not_found_error|model_not_found)$/, 404],
  [/^request_too_large$/, 413],
  [/^(rate_limit_\w+|slow_down|insufficient_quota|credit_balance_exhausted|\w+_limit_exceeded)$/, 429],
  [/^(overloaded_error|server_is_overloaded)$/, 529],
  [/^(invalid_\w+|context_length_exceeded|\w+_policy(_violation)?)$/, 400],
];

/** An attempt that brought no reply from the model. */
export interface Failure {
  /** 0 where no answer came at all. */
  status: number;
  headers: HttpResponse['headers'];
  body: string;
  /** Set for a 403 where the key has been shown to work. */
  ofThisPrompt?: boolean;
}

export function describeFailure({ status, body }: Pick<Failure, 'status' | 'body'>): string {
  const json = parseJson(body);
  const message = valueAt(json, 'error.message') ?? valueAt(json, 'message') ?? valueAt(json, 'error');
  const text = (typeof message === 'string' ? message : body).replace(/\s+/g, ' ').trim().slice(0, 300);
  return [status && `HTTP ${status}`, text.replace(/\.$/, '')].filter(Boolean).join(': ');
}

export function isRateLimit({ status }: Failure): boolean {
  return status === 429 || status === 529;
}

export function isTransient(failure: Failure): boolean {
  const { status, headers } = failure;
  if (headers['x-should-retry'] === 'false') return false;
  return status === 0 || status === 408 || status === 409 || status >= 500 || isRateLimit(failure);
}

/** How long the vendor asked us to wait, if it did. Google says so in the body, and so does OpenAI in a stream. */
export function retryAfterMs({ headers, body }: Failure): number | undefined {
  const after = [headers['retry-after']].flat()[0] || undefined;
  const given = [
    Number(headers['retry-after-ms']),
    Number(after) * 1000,
    Date.parse(after ?? '') - Date.now(),
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]) * 1000,
    Number(/try again in ([\d.]+) ?s/i.exec(body)?.[1]) * 1000,
  ].find(Number.isFinite);
  return given === undefined ? undefined : Math.max(0, given);
}

/** An error that came inside a reply with status 200, as the failure that it stands for. */
export function failureInReply(body: string): Failure {
  const json = parseJson(body);
  const [code, type] = [valueAt(json, 'error.code'), valueAt(json, 'error.type')];
  const named = [code, type].map((name) => STATUSES.find(([names]) => names.test(String(name)))?.[1]).find(Boolean);
  return { status: /^[45]\d\d$/.test(String(code)) ? Number(code) : (named ?? 500), headers: {}, body };
}
