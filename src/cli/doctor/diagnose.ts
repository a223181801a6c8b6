import { findAgent } from '../../agents/install.js';
import { AGENTS, agentNamed, DEFAULT_AGENT } from '../../agents/registry.js';
import { messageOf } from '../../basics/problem.js';
import type { Vendor } from '../../basics/vendor.js';
import type { Settings } from '../../options/schema.js';
import { findServers } from '../../plan/servers.js';
import { findEngine } from '../../sandbox/container/container-engine.js';
import { openSandbox } from '../../sandbox/open-sandbox.js';
import { findProgram } from '../../sandbox/probe.js';
import { readCredentials, VENDORS } from '../../secrets/credentials.js';
import { type DoctorCheck, failedCheck } from './doctor-check.js';
import { checkKeys } from './keys.js';
import { checkModels } from './models.js';

export interface Diagnosis {
  /** Whether a run with these options could start. */
  ready: boolean;
  /** The names of the checks that keep it from starting. */
  blockers: string[];
  agents: DoctorCheck[];
  keys: DoctorCheck[];
  /** The self-hosted models that a run would use. */
  servers: DoctorCheck[];
  sandboxes: DoctorCheck[];
}

const ignore = (): void => {};

async function checkAgent(
  name: string,
  version: string | undefined,
  env: NodeJS.ProcessEnv,
  served: (vendor: Vendor) => boolean,
): Promise<DoctorCheck> {
  const { vendors = [], package: cli } = agentNamed(name, { version, env });
  const found = await findAgent(cli, env);
  const npm = ['npm', 'npm.cmd'].some((program) => findProgram(program, env));
  const vendor = vendors.find(served);
  const absent = npm ? 'will be installed on first use' : 'is not installed, and `npm` is not on PATH';
  const variables = vendors.map((each) => Object.keys(VENDORS[each].keys)[0]);
  const remedies = [
    ...(found || npm ? [] : [`Install npm, or put that version of \`${cli.command}\` on PATH.`]),
    ...(vendor ? [] : [`Set ${variables.join(' or ')}.`]),
  ];
  return {
    name,
    usable: remedies.length === 0,
    detail: `${cli.version} ${found ? `is at ${found.file}` : absent}. ${vendor ? `It uses ${vendor}` : 'It has no usable key'}.`,
    remedy: remedies.join(' ') || undefined,
  };
}

async function checkBubblewrap(settings: Settings, env: NodeJS.ProcessEnv): Promise<DoctorCheck> {
  try {
    const sandbox = await openSandbox({ ...settings, sandbox: 'bubblewrap' }, { env, hidden: [], progress: ignore });
    await sandbox.close();
    return { name: 'bubblewrap', usable: true, detail: 'A test process ran in it.' };
  } catch (error) {
    return failedCheck('bubblewrap', error);
  }
}

/** Opening this sandbox would build an image, so only its engine is asked. */
async function checkDocker(settings: Settings, env: NodeJS.ProcessEnv): Promise<DoctorCheck> {
  const isolation = { settings, env, hidden: [], mounts: [], agents: [], progress: ignore };
  const reasons: string[] = [];
  for (const engine of ['docker', 'podman']) {
    try {
      await findEngine(engine, isolation);
      return { name: 'docker', usable: true, detail: `\`${engine} info\` answers. No container was started.` };
    } catch (error) {
      reasons.push(messageOf(error));
    }
  }
  const remedy = 'Install Docker or Podman, and check that `docker info` works without sudo.';
  return { name: 'docker', usable: false, detail: `${reasons.join('; ')}.`, remedy };
}

function sandboxBlockers({ sandbox, network }: Settings, sandboxes: DoctorCheck[]): string[] {
  const candidates = sandboxes.filter(({ name }) => name === sandbox || sandbox === 'auto');
  const mayGoWithout = network === 'open' && (sandbox === 'auto' || sandbox === 'none');
  if (mayGoWithout || candidates.some(({ usable }) => usable)) return [];
  return [sandbox === 'auto' || sandbox === 'none' ? 'network: none' : sandbox];
}

/** Calls no model but a self-hosted one, and installs nothing. */
export async function diagnose(settings: Settings, env: NodeJS.ProcessEnv): Promise<Diagnosis> {
  const chosen = settings.agent.length > 0 ? settings.agent : [DEFAULT_AGENT];
  const credentials = await readCredentials(env, settings);
  const servers = await findServers(new Set(['anthropic', 'openai', 'judge']), { settings, env, credentials });
  const [keys, models, ...sandboxes] = await Promise.all([
    checkKeys({ settings, env, credentials, servers }),
    checkModels({ settings, env, credentials, servers, own: [] }),
    checkBubblewrap(settings, env),
    checkDocker(settings, env),
  ]);
  const agents = await Promise.all(
    [...new Set([...AGENTS.keys(), ...chosen])].map((name) => {
      const served = (vendor: Vendor): boolean =>
        servers[vendor] !== undefined ||
        (keys.some((key) => key.name === vendor && key.usable) &&
          (credentials[vendor]?.via === 'gateway' || name === DEFAULT_AGENT));
      return checkAgent(name, chosen.includes(name) ? settings.agentVersion : undefined, env, served);
    }),
  );
  const blockers = [
    ...agents.filter(({ name, usable }) => chosen.includes(name) && !usable).map(({ name }) => name),
    ...models.filter(({ usable }) => !usable).map(({ name }) => name),
    ...sandboxBlockers(settings, sandboxes),
  ];
  return { ready: blockers.length === 0, blockers, agents, keys, servers: models, sandboxes };
}
