import { isLoopback } from '../basics/http-client.js';
import { SetupError } from '../basics/problem.js';
import type { Vendor } from '../basics/vendor.js';
import { vendorOfModel } from '../models/choice.js';
import { describeServer, type ModelServer, type ServerAddress } from '../models/server.js';
import type { Settings } from '../options/schema.js';
import { type Credentials, VENDORS } from '../secrets/credentials.js';

/** The APIs that self-hosted servers speak. */
const APIS: Vendor[] = ['anthropic', 'openai'];
/** Claude Code's names for its vendor's models. */
const ALIAS = /^(?:default|best|haiku|sonnet|opus|fable|opusplan)\b/;

/** The user's own model servers, by the API that each is to speak. `judge` is the one at `judge-url`. */
export type Servers = Partial<Record<Vendor | 'judge', ModelServer | SetupError>>;

export interface ServerSearch {
  settings: Settings;
  env: NodeJS.ProcessEnv;
  credentials: Credentials;
  /** The run is denied the repository's secrets, as a fork's is, so a missing key says nothing about a server. */
  secretsWithheld?: boolean;
}

function isOpenWeights(model: string | undefined): boolean {
  return model !== undefined && !vendorOfModel(model) && !ALIAS.test(model);
}

function isHttp(url: string | undefined): url is string {
  return url !== undefined && /^https?:\/\//i.test(url) && URL.canParse(url);
}

/**
 * A base URL may as well be a proxy to a vendor, whose key was forgotten or whose replies cost money. It is the user's
 * own server if it says which server software it is, or if it needs no key and lists a model or is asked for an open one.
 */
async function serverAt(endpoint: ServerAddress, named: boolean, search: ServerSearch): Promise<Servers['judge']> {
  const server = await describeServer(endpoint, search.env).catch((error: unknown) => {
    if (error instanceof SetupError) return error;
    throw error;
  });
  const mayBeHosted = endpoint.key !== undefined || (search.secretsWithheld && /^https/i.test(endpoint.baseUrl));
  const isLocal = isLoopback(new URL(endpoint.baseUrl)) && !search.secretsWithheld;
  if (server instanceof SetupError) return (named || isLocal) && !mayBeHosted ? server : undefined;
  if (server.software) return server;
  return !mayBeHosted && !server.wantsKey && (named || server.models.length > 0) ? server : undefined;
}

function serverFor(vendor: Vendor, search: ServerSearch): Promise<Servers['judge']> | undefined {
  const { settings, env, credentials } = search;
  const baseUrl = env[VENDORS[vendor].url]?.trim();
  const credential = credentials[vendor];
  const judge = settings.judgeUrl ? undefined : settings.judgeModel?.replace(`${vendor}:`, '');
  const named = [...settings.model, judge].some(isOpenWeights);
  if (!isHttp(baseUrl) || new URL(baseUrl).host === new URL(VENDORS[vendor].defaultUrl).host) return undefined;
  if (credential && (credential.via === 'direct' || !named)) return undefined;
  return serverAt({ baseUrl, key: credential?.secrets[0] }, named, search);
}

/** Looks for servers behind the base URLs of these vendors, and behind `judge-url` if a judge is `needed`. */
export async function findServers(needed: Set<Vendor | 'judge'>, search: ServerSearch): Promise<Servers> {
  const { judgeUrl } = search.settings;
  const found: Servers = {};
  for (const vendor of APIS) if (needed.has(vendor)) found[vendor] = await serverFor(vendor, search);
  if (needed.has('judge') && isHttp(judgeUrl)) {
    const key = search.env.JUDGE_API_KEY?.trim() || undefined;
    found.judge = await serverAt({ baseUrl: judgeUrl, key }, true, search);
  }
  return found;
}
