import { randomUUID } from 'node:crypto';
import { messageOf, SetupError } from '../basics/problem.js';
import type { Settings } from '../options/schema.js';
import { openBubblewrap } from './bubblewrap/bubblewrap.js';
import { openContainer } from './container/container.js';
import { prepareEnvironment } from './environment.js';
import { extraMounts, privatePaths } from './host-paths.js';
import { sandboxOf } from './process/child.js';
import { TREE_VARIABLE, trackTree } from './process/process-tree.js';
import type { ImageAgent, Isolation, Sandbox } from './sandbox.js';

const KINDS = {
  bubblewrap: {
    open: openBubblewrap,
    remedy:
      'Install it (`sudo apt-get install bubblewrap`) and allow user namespaces (on Ubuntu 24.04, `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`).',
  },
  docker: { open: openContainer, remedy: 'Install Docker or Podman, and check that `docker run` works without sudo.' },
};

/** How the message starts that `auto` found nothing that works. */
export const NO_SANDBOX = 'Trials run with no sandbox.';

interface SandboxRequest {
  env: NodeJS.ProcessEnv;
  /** The gateway stays within reach on this port, whatever the network. */
  gatewayPort?: number;
  /** The output folder and the like. The checkout, the user's home and the runner's files are always hidden. */
  hidden: string[];
  agents?: ImageAgent[];
  progress(text: string): void;
  signal?: AbortSignal;
}

/** No isolation: a clean environment, bounded output and no process left behind. */
export function hostSandbox(settings: Pick<Settings, 'passEnv'>, env: NodeJS.ProcessEnv): Sandbox {
  return sandboxOf('none', (launch) => {
    const mark = randomUUID();
    return {
      ...launch,
      env: { ...prepareEnvironment(launch, env, settings.passEnv), [TREE_VARIABLE]: mark },
      track: (pid, exited) => trackTree(pid, exited, mark),
    };
  });
}

/** The sandbox that the settings name, proven by running a process in it. Throws `SetupError`. */
export async function openSandbox(settings: Settings, surroundings: SandboxRequest): Promise<Sandbox> {
  const { env, progress, signal } = surroundings;
  const isolation: Isolation = {
    ...surroundings,
    settings,
    agents: surroundings.agents ?? [],
    hidden: privatePaths(settings.root, surroundings.hidden, env),
    mounts: extraMounts(settings, env),
  };
  const failures: string[] = [];
  for (const [kind, { open, remedy }] of Object.entries(KINDS)) {
    if (settings.sandbox !== kind && settings.sandbox !== 'auto') continue;
    try {
      return await open(isolation);
    } catch (error) {
      signal?.throwIfAborted();
      const failure = `The ${kind} sandbox cannot start: ${messageOf(error).replace(/\.$/, '')}.`;
      if (settings.sandbox === kind)
        throw SetupError.of('sandbox', failure, `${remedy} Or choose another \`sandbox\`.`);
      failures.push(failure);
    }
  }
  if (settings.network === 'none') {
    const message = ['`network: none` needs a sandbox, and this run has none.', ...failures].join(' ');
    throw SetupError.of('sandbox', message, 'Use bubblewrap or docker, or leave the network open.');
  }
  if (failures.length > 0) progress(`${NO_SANDBOX} ${failures.join(' ')}`);
  return hostSandbox(settings, env);
}
