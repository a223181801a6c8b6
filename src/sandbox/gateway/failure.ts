import type { IncomingHttpHeaders } from 'node:http';
import { parseJson, valueAt } from '../../json.js';
import { SetupError } from '../../problem.js';
import type { Upstream } from './upstream.js';

const EMPTY_ACCOUNT =
  /credit balance|insufficient_quota|billing_error|billing_hard_limit|specified (\w+ )?API usage limits/i;
const BAD_KEY = /API_KEY_INVALID|API key (not valid|expired)/i;
const UNKNOWN_MODEL = /model_not_found|(invalid|unknown|unsupported) model|not a valid model/i;

/** An attempt that brought no reply from the model. */
export interface Failure {
  /** 0 where no answer came at all. */
  status: number;
  headers: IncomingHttpHeaders;
  body: string;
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

/** How long the vendor asked us to wait, if it did. Google says so in the body. */
export function retryAfterMs({ headers, body }: Failure): number | undefined {
  const after = headers['retry-after'] || undefined;
  const given = [
    Number(headers['retry-after-ms']),
    Number(after) * 1000,
    Date.parse(after ?? '') - Date.now(),
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]) * 1000,
  ].find(Number.isFinite);
  return given === undefined ? undefined : Math.max(0, given);
}

/**
 * The fault in the set-up that would fail every later request too. `model` is given only if it is the one under test
 * and has never answered: a side request for another model must not end the run.
 */
export function setupFault(failure: Failure, upstream: Upstream, model: string | undefined): SetupError | undefined {
  const { status, body } = failure;
  const { key, url, urlSource } = upstream;
  const fault = (code: string, what: string, remedy: string): SetupError =>
    SetupError.of(code, `${url.host} ${what} (${describeFailure(failure)}).`, remedy);
  const keyless = Object.keys(key.headers).length === 0;
  if (status === 0 || status >= 500) return undefined;
  if (status === 402 || EMPTY_ACCOUNT.test(body)) {
    return fault(
      'empty-account',
      'says that the account is out of credit',
      `Add credit or raise the limit of the account ${keyless ? 'that it uses' : `behind ${key.source}`}.`,
    );
  }
  if (status === 401 || BAD_KEY.test(body) || (status === 403 && model !== undefined)) {
    if (keyless) {
      const remedy = 'Give the key that the server asks for, or start it without authentication.';
      return fault('bad-key', 'refused a request that had no key', remedy);
    }
    return fault('bad-key', 'refused the key', `Check that ${key.source} holds a valid key that may use this model.`);
  }
  if (status === 407)
    return fault('bad-proxy', 'is behind a proxy that refused us', 'Check the user and password in HTTPS_PROXY.');
  if (model === undefined) return undefined;
  if (UNKNOWN_MODEL.test(body) || (status === 404 && (/model/i.test(body) || parseJson(body)))) {
    return fault(
      'unknown-model',
      `does not know the model ${model}`,
      `Check the \`model\` and \`judge-model\` options, and ${upstream.slots ? 'that the server has the model' : `${urlSource} if it is set`}.`,
    );
  }
  if (status < 400 || status === 404 || status === 405) {
    return fault(
      'bad-url',
      "does not serve the model's API at this address",
      `Check ${urlSource}. Redirects are not followed.`,
    );
  }
  return undefined;
}
