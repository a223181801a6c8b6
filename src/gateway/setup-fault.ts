import { parseJson } from '../basics/json.js';
import { SetupError } from '../basics/problem.js';
import { describeFailure, type Failure } from './failure.js';
import type { Upstream } from './upstream.js';

/** Codes where the vendor gives them, since its wording may change. Anthropic's 400s and Google's 429s have none. */
const EMPTY_ACCOUNT = [
  /"(\w+_spend_limit_(reached|exceeded)|organization_usage_limit_exceeded|\w+_billing_unavailable)"/,
  /insufficient_quota|credit_balance_exhausted|billing_error|billing_hard_limit/,
  /credit balance|specified (\w+ )?API usage limits|spending cap|credits are depleted/i,
  // LiteLLM's, whose status differs between its versions, and OpenRouter's 403.
  /"budget_exceeded"|Budget has been exceeded|Key limit exceeded/,
];
const BAD_KEY = /API_KEY_INVALID|API key (not valid|expired)|"claude_code_key_creator_not_member"/i;
const UNKNOWN_MODEL = /model_not_found|(invalid|unknown|unsupported) model|not a valid model/i;
const NO_ACCESS = /access (to )?(the |this )?model|usage_not_included/i;
/** Anthropic gives these with status 400, although nothing in the prompt is at fault. */
const REFUSED_SETUP: [RegExp, remedy: string][] = [
  [
    /anthropic-workspace-id/,
    'Use a key of one workspace, or set ANTHROPIC_CUSTOM_HEADERS to `anthropic-workspace-id: ID`.',
  ],
  [/"claude_code_version_too_old"/, 'Choose a newer `agent-version`, or a model that this version may use.'],
  [/"organization_on_hold"/, "Ask the vendor to lift the hold, or use another organization's key."],
  [/This organization has been disabled/, "Ask the vendor why, or use another organization's key."],
  [/"inference_geo_required"/, "Give the workspace a default `inference_geo` in the vendor's console."],
  [/"cmek_key_(disabled|network_blocked)"/, "Make the workspace's encryption key usable again."],
];

/** Whether it is a 403 that does not already say what is wrong with the key, or with a model that has never answered. */
export function mayForbidOnePrompt(failure: Failure, upstream: Upstream, model: string): boolean {
  if (failure.status !== 403 || setupFault(failure, upstream, undefined)) return false;
  return upstream.served.has(model) || !(NO_ACCESS.test(failure.body) || UNKNOWN_MODEL.test(failure.body));
}

/** For an unfamiliar 4xx that keeps coming from a model that has never answered. */
export function refusesEveryRequest(failure: Failure, { url, urlSource }: Upstream, model: string): SetupError {
  return SetupError.of(
    'refused-requests',
    `${url.host} has refused every request for ${model} (${describeFailure(failure)}).`,
    `Mend what it names. If that is unclear, check the \`model\`, \`judge-model\` and \`effort\` options, and ${urlSource}.`,
  );
}

/**
 * The fault in the set-up that would fail every later request too. `model` is given only if it is the one under test
 * and the failure cannot be due to one prompt: a side request for another model must not end the run.
 */
export function setupFault(failure: Failure, upstream: Upstream, model: string | undefined): SetupError | undefined {
  const { status, body } = failure;
  const { key, url, urlSource } = upstream;
  const fault = (code: string, what: string, remedy: string): SetupError =>
    SetupError.of(code, `${url.host} ${what} (${describeFailure(failure)}).`, remedy);
  const keyless = Object.keys(key.headers).length === 0;
  if (status === 0 || status >= 500) return undefined;
  if (status === 402 || EMPTY_ACCOUNT.some((words) => words.test(body))) {
    return fault(
      'empty-account',
      'says that the account is out of credit or at its spend limit',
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
  const remedy = REFUSED_SETUP.find(([words]) => words.test(body))?.[1];
  if (remedy) return fault('refused-requests', 'refuses this set-up', remedy);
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
