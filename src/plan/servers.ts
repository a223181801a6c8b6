import { isLoopback } from '../basics/http-client.js';
import { SetupError } from '../basics/problem.js';
import type { Vendor } from '../basics/vendor.js';
import { isVendorsModel, splitJudge, vendorOfModel } from '../models/choice.js';
import { describeServer, type ModelServer, type ServerAddress } from '../models/server.js';
import type { Settings } from '../options/schema.js';
import { type Credentials, keylessProxy, VENDORS } from '../secrets/credentials.js';

/** The APIs that self-hosted servers speak. */
const APIS: Vendor[] = ['anthropic', 'openai'];

/** The user's own model servers, by the API that each is to speak. `judge` is the one at `judge-url`. */
export type Servers = Partial<Record<Vendor | 'judge', ModelServer | SetupError>>;

export interface ServerSearch {
  settings: Settings;
  env: NodeJS.ProcessEnv;
  credentials: Credentials;
  /** The run is denied the repository's secrets, as a fork's is, so a missing key says nothing about a server. */
  secretsWithheld?: boolean;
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

/** Whether a request may be passed on to a vendor that charges for it. `orListed`: the agent's model is not named. */
function isProxy(server: Servers['judge'], asked: string[], orListed = false): boolean {
  if (!server || server instanceof SetupError || server.software) return false;
  const mayBeListed = asked.length === 0 || (orListed && server.models.length === 1);
  return [...asked, ...(mayBeListed ? server.models.map(({ id }) => id) : [])].some(isVendorsModel);
}

/** The named models that may be asked over this API. */
function askedOf(vendor: Vendor, needed: Set<Vendor | 'judge'>, { settings, env }: ServerSearch): string[] {
  const { prefix, id } = splitJudge(settings.judgeUrl ? undefined : settings.judgeModel);
  const judges = id !== undefined && (prefix ?? vendorOfModel(id, env) ?? vendor) === vendor ? [id] : [];
  const agents = settings.model.filter((model) => {
    const own = vendorOfModel(model);
    return !own || own === vendor || !needed.has(own) || !isVendorsModel(model);
  });
  return [...agents, ...judges];
}

/** The base URL of a vendor's API, unless it is the vendor's own. */
export function otherBaseUrl(vendor: Vendor, env: NodeJS.ProcessEnv): string | undefined {
  const baseUrl = env[VENDORS[vendor].url]?.trim();
  if (!APIS.includes(vendor) || !isHttp(baseUrl)) return undefined;
  return new URL(baseUrl).host === new URL(VENDORS[vendor].defaultUrl).host ? undefined : baseUrl;
}

function serverFor(vendor: Vendor, asked: string[], search: ServerSearch): Promise<Servers['judge']> | undefined {
  const baseUrl = otherBaseUrl(vendor, search.env);
  const credential = search.credentials[vendor];
  const named = !asked.every(isVendorsModel);
  if (!baseUrl || (credential && (credential.via === 'direct' || !named))) return undefined;
  return serverAt({ baseUrl, key: credential?.secrets[0] }, named, search);
}

/**
 * Looks for servers behind the base URLs of these vendors, and behind `judge-url` if a judge is `needed`.
 * A base URL that turns out to be a proxy with a key of its own is no such server, and is added to the `credentials`.
 */
export async function findServers(needed: Set<Vendor | 'judge'>, search: ServerSearch): Promise<Servers> {
  const { settings, env, credentials } = search;
  const found: Servers = {};
  for (const vendor of APIS.filter((api) => needed.has(api))) {
    const asked = askedOf(vendor, needed, search);
    const server = await serverFor(vendor, asked, search);
    if (isProxy(server, asked, settings.model.length === 0)) credentials[vendor] = keylessProxy(vendor, env);
    else found[vendor] = server;
  }
  if (needed.has('judge') && isHttp(settings.judgeUrl)) {
    const { id } = splitJudge(settings.judgeModel);
    const key = env.JUDGE_API_KEY?.trim() || undefined;
    const server = await serverAt({ baseUrl: settings.judgeUrl, key }, true, search);
    if (!isProxy(server, id ? [id] : [])) found.judge = server;
  }
  return found;
}
