import { SetupError } from '../basics/problem.js';
import type { Vendor } from '../basics/vendor.js';
import type { Settings } from '../options/schema.js';
import { readSignIn, type SignIn } from './sign-in.js';

/** A key that only the gateway holds. */
export interface Key {
  via: 'gateway';
  /** The variable that it came from. */
  source: string;
  baseUrl: string;
  headers: Record<string, string>;
  secrets: string[];
}

/** A vendor with no credential has no entry. */
export type Credentials = Partial<Record<Vendor, Key | SignIn>>;

const bearer = (key: string): Record<string, string> => ({ authorization: `Bearer ${key}` });
const googleKey = (key: string): Record<string, string> => ({ 'x-goog-api-key': key });

interface VendorVariables {
  /** The header that each variable's value goes in, by preference. */
  keys: Record<string, (key: string) => Record<string, string>>;
  url: string;
  defaultUrl: string;
}

export const VENDORS: Record<Vendor, VendorVariables> = {
  anthropic: {
    keys: { ANTHROPIC_API_KEY: (key) => ({ 'x-api-key': key }), ANTHROPIC_AUTH_TOKEN: bearer },
    url: 'ANTHROPIC_BASE_URL',
    defaultUrl: 'https://api.anthropic.com',
  },
  openai: { keys: { OPENAI_API_KEY: bearer }, url: 'OPENAI_BASE_URL', defaultUrl: 'https://api.openai.com/v1' },
  google: {
    keys: { GEMINI_API_KEY: googleKey, GOOGLE_API_KEY: googleKey },
    url: 'GOOGLE_GEMINI_BASE_URL',
    defaultUrl: 'https://generativelanguage.googleapis.com',
  },
};

/** `ANTHROPIC_CUSTOM_HEADERS` holds one `Name: value` to a line, for a company's own proxy. */
function customHeaders(text = ''): Record<string, string> {
  const lines = text.split('\n').flatMap((line) => [...line.trim().matchAll(/^([\w-]+):(.*)$/g)]);
  return Object.fromEntries(lines.map(([, name = '', value = '']) => [name.toLowerCase(), value.trim()]));
}

/** The `source` of a credential with no key. */
export const PROXYS_KEY = "the proxy's own key";

/** The way to a proxy that holds the vendor's key itself. */
export function keylessProxy(vendor: Vendor, env: NodeJS.ProcessEnv): Key {
  const { url, defaultUrl } = VENDORS[vendor];
  const headers = vendor === 'anthropic' ? customHeaders(env.ANTHROPIC_CUSTOM_HEADERS) : {};
  const secrets = Object.entries(headers).flatMap(([name, value]) => (/key|token|secret|auth/.test(name) ? value : []));
  return { via: 'gateway', source: PROXYS_KEY, baseUrl: env[url]?.trim() || defaultUrl, headers, secrets };
}

function readKey(vendor: Vendor, env: NodeJS.ProcessEnv): Key | undefined {
  const given = Object.entries(VENDORS[vendor].keys).flatMap(([name, toHeader]) => {
    const key = env[name]?.trim();
    return key ? [{ name, key, header: toHeader(key) }] : [];
  });
  if (given.length === 0) return undefined;
  const base = keylessProxy(vendor, env);
  return {
    ...base,
    source: given.map(({ name }) => name).join(' or '),
    headers: Object.assign({}, ...given.toReversed().map(({ header }) => header), base.headers),
    secrets: [...given.map(({ key }) => key), ...base.secrets],
  };
}

/** Throws `SetupError` if `useLogin` is set and there is no usable sign-in. */
export async function readCredentials(
  env: NodeJS.ProcessEnv,
  settings: Pick<Settings, 'useLogin'>,
): Promise<Credentials> {
  const key = readKey('anthropic', env);
  const found = {
    anthropic: (await readSignIn(env, settings.useLogin, key !== undefined)) ?? key,
    openai: readKey('openai', env),
    google: readKey('google', env),
  };
  return Object.fromEntries(Object.entries(found).filter(([, credential]) => credential));
}

/** What to do about a base URL that is set and was not taken for a server of the user's own. */
function aboutServer(vendor: Vendor, env: NodeJS.ProcessEnv): string {
  const { url } = VENDORS[vendor];
  if (vendor === 'google') return '';
  if (env[url]) return ` ${url} is set: if that is your own server, see that it is running and name its \`model\`.`;
  const chatOnly = ` If it speaks only Chat Completions, use \`--agent opencode\` or \`--agent copilot\`.`;
  return ` For a model server of your own, set ${url}.${vendor === 'anthropic' && env.OPENAI_BASE_URL ? chatOnly : ''}`;
}

/** The fault of a base URL that is set and is no address. Its value is left out, since it may hold a password. */
export function badBaseUrl(vendor: Vendor, env: NodeJS.ProcessEnv): SetupError | undefined {
  const { url } = VENDORS[vendor];
  const value = env[url]?.trim();
  if (!value || (/^https?:\/\//i.test(value) && URL.canParse(value))) return undefined;
  const remedy = 'Give it in full, with http:// or https:// in front, such as http://localhost:8080.';
  return SetupError.of('bad-url', `${url} is not an HTTP address.`, remedy);
}

export function missingCredential(vendor: Vendor, env: NodeJS.ProcessEnv = {}): SetupError {
  const badUrl = badBaseUrl(vendor, env);
  if (badUrl) return badUrl;
  const variables = Object.keys(VENDORS[vendor].keys).join(' or ');
  const login = vendor === 'anthropic' ? ', or pass --use-login to use your Claude Code sign-in' : '';
  return SetupError.of(
    'no-key',
    `There is no key for ${vendor} models.`,
    `Set ${variables}${login}.${aboutServer(vendor, env)} \`--model offline\` estimates routing with no key.`,
  );
}
