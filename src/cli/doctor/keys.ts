import { DEFAULT_AGENT } from '../../agents/registry.js';
import { SetupError } from '../../basics/problem.js';
import type { Vendor } from '../../basics/vendor.js';
import type { Gateway } from '../../gateway/gateway.js';
import { startGateway } from '../../gateway/start.js';
import type { ColumnInputs } from '../../plan/columns.js';
import { otherBaseUrl } from '../../plan/servers.js';
import { badBaseUrl, PROXYS_KEY, VENDORS } from '../../secrets/credentials.js';
import { type DoctorCheck, failedCheck } from './doctor-check.js';

type KeyInputs = Omit<ColumnInputs, 'own'>;

/** The start of the detail where an API is usable without a key. */
export const NONE_NEEDED = 'None is needed';
const NAME_A_MODEL =
  'If that is your own server, name its model with `--model` to have its context and tool calls checked.';

/** The rest of an address may hold a password. */
const originOf = ({ baseUrl }: { baseUrl: string }): string => new URL(baseUrl).origin;

function withoutKey(name: Vendor, { env, servers }: KeyInputs): DoctorCheck {
  const server = servers[name] ?? badBaseUrl(name, env);
  if (server instanceof SetupError) return failedCheck(name, server);
  if (server && !server.wantsKey)
    return { name, usable: true, detail: `${NONE_NEEDED} for the server at ${originOf(server)}.` };
  return { name, usable: false, detail: 'No key.', remedy: `Set ${Object.keys(VENDORS[name].keys).join(' or ')}.` };
}

function checkKey(name: Vendor, gateway: Gateway, inputs: KeyInputs): DoctorCheck {
  const { settings, env, credentials, servers } = inputs;
  const credential = credentials[name];
  if (!credential) return withoutKey(name, inputs);
  try {
    gateway.issueToken({ vendor: name }).revoke();
  } catch (error) {
    return failedCheck(name, error);
  }
  const usable = (detail: string, remedy?: string): DoctorCheck => ({ name, usable: true, detail, remedy });
  if (credential.via === 'direct') return usable(`A ${credential.service} sign-in, for ${DEFAULT_AGENT} only.`);
  if (credential.source === PROXYS_KEY) {
    return usable(
      `${NONE_NEEDED} for the proxy at ${originOf(credential)}. Its models count at their vendors' prices.`,
    );
  }
  const isUnasked = otherBaseUrl(name, env) && !servers[name] && settings.model.length === 0;
  return usable(`${credential.source} is set, for ${originOf(credential)}.`, isUnasked ? NAME_A_MODEL : undefined);
}

/** The gateway accepts or refuses each credential as it would in a run. No request is sent. */
export async function checkKeys(inputs: KeyInputs): Promise<DoctorCheck[]> {
  const gateway = await startGateway({ ...inputs, onHalt: () => {}, debug: () => {} });
  try {
    return (Object.keys(VENDORS) as Vendor[]).map((name) => checkKey(name, gateway, inputs));
  } finally {
    await gateway.close();
  }
}
