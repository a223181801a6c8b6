import { SetupError } from '../basics/problem.js';
import type { Vendor } from '../basics/vendor.js';
import type { Settings } from '../options/schema.js';
import { VENDORS } from '../secrets/credentials.js';

/** Which model to ask, and over which API. */
export interface ModelChoice {
  vendor: Vendor;
  id: string;
  /** An endpoint that speaks the vendor's API, in place of the vendor's own. */
  upstream?: { baseUrl: string; key?: string; selfHosted?: { slots: number } };
  /** Where a self-hosted server gives it. */
  contextTokens?: number;
  /** Merged into the body of each request. */
  extra?: Record<string, unknown>;
}

/** By preference. Each judge is its vendor's newest mid-priced model that has a known price, so that caps hold. */
const MODELS: Record<Vendor, { judge: string; ids: RegExp }> = {
  anthropic: { judge: 'claude-sonnet-5-5', ids: /^claude-/ },
  openai: { judge: 'gpt-6.1-sol', ids: /^(gpt-|chatgpt-|o\d)/ },
  google: { judge: 'gemini-3.8-flash', ids: /^gemini-/ },
};
const ALL = Object.keys(MODELS) as Vendor[];

/** Claude Code's names for its vendor's models, and models that other vendors sell. */
const OTHER_PAID =
  /^(?:(?:default|best|haiku|sonnet|opus|fable|opusplan)\b|grok-|deepseek-(?:chat|reasoner)$|mistral-\w+-latest$)/;
/** Open weights under a name like a vendor's, or with a file's ending or a tag that gives their size. */
const OPEN_WEIGHTS = /^gpt-(?:oss|j|neo|2)|\.gguf$|:[\d.]+b\b/i;

/** Whose API the name suggests. With `env`, open weights suggest none where only another API has a base URL. */
export function vendorOfModel(id: string, env: NodeJS.ProcessEnv = {}): Vendor | undefined {
  const vendor = ALL.find((each) => MODELS[each].ids.test(id));
  const withUrl = ALL.filter((each) => env[VENDORS[each].url]?.trim());
  return vendor && OPEN_WEIGHTS.test(id) && withUrl.length > 0 && !withUrl.includes(vendor) ? undefined : vendor;
}

/** Whether only a vendor serves it. A proxy may put the provider first, as in `bedrock/us.anthropic.claude-…`. */
export function isVendorsModel(id: string): boolean {
  const name = id.toLowerCase().replace(/^.*(?:\/|anthropic\.)/, '');
  return !OPEN_WEIGHTS.test(name) && (vendorOfModel(name) !== undefined || OTHER_PAID.test(name));
}

/** A judge's name may begin with its API, as in `openai:`. */
export function splitJudge(judgeModel: string | undefined): { prefix?: Vendor; id?: string } {
  const prefix = ALL.find((vendor) => judgeModel?.startsWith(`${vendor}:`));
  return { prefix, id: judgeModel?.slice(prefix ? prefix.length + 1 : 0) || undefined };
}

function isOnCloud(env: NodeJS.ProcessEnv): boolean {
  return [env.CLAUDE_CODE_USE_BEDROCK, env.CLAUDE_CODE_USE_VERTEX].some((value = '') =>
    /^(1|true|yes|on)$/i.test(value),
  );
}

function vendorWithCredential({ useLogin }: Settings, env: NodeJS.ProcessEnv): Vendor | undefined {
  if (useLogin || isOnCloud(env) || env.CLAUDE_CODE_OAUTH_TOKEN) return 'anthropic';
  const withKey = ALL.find((vendor) => Object.keys(VENDORS[vendor].keys).some((name) => env[name]?.trim()));
  return withKey ?? ALL.find((vendor) => env[VENDORS[vendor].url]?.trim());
}

function atEndpoint(baseUrl: string, id: string | undefined, prefix: Vendor | undefined, key?: string): ModelChoice {
  const refuse = (message: string, remedy: string): SetupError => SetupError.of('bad-judge', message, remedy);
  if (!/^https?:\/\//i.test(baseUrl) || !URL.canParse(baseUrl)) {
    throw refuse('--judge-url is not an HTTP address.', 'Give it in full, such as http://localhost:11434/v1.');
  }
  if (!id) throw refuse('--judge-url does not say which model to ask there.', 'Add --judge-model with its id.');
  if (prefix && prefix !== 'openai') {
    throw refuse(`--judge-url speaks OpenAI's API, and --judge-model names ${prefix}'s.`, `Remove "${prefix}:".`);
  }
  return { vendor: 'openai', id, upstream: { baseUrl, key: key?.trim() || undefined } };
}

/** Undefined where nothing names a judge and there is no key for one. Throws `SetupError`. */
export function chooseJudge(
  settings: Settings,
  agentVendor: Vendor | undefined,
  env: NodeJS.ProcessEnv,
): ModelChoice | undefined {
  const { prefix, id } = splitJudge(settings.judgeModel);
  if (settings.judgeUrl) return atEndpoint(settings.judgeUrl, id, prefix, env.JUDGE_API_KEY);

  const vendor = prefix ?? vendorOfModel(id ?? '', env) ?? agentVendor ?? vendorWithCredential(settings, env);
  if (!vendor && id) {
    const remedy = 'Prefix it with anthropic:, openai: or google:, or add --judge-url.';
    throw SetupError.of('bad-judge', `Nothing says whose model the judge ${id} is.`, remedy);
  }
  // Bedrock and Vertex have ids of their own, which Claude Code finds from the alias.
  return vendor && { vendor, id: id ?? (vendor === 'anthropic' && isOnCloud(env) ? 'sonnet' : MODELS[vendor].judge) };
}
