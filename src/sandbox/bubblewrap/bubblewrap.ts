import { prepareEnvironment } from '../environment.js';
import { findProgram, verified } from '../probe.js';
import { type SpawnSpec, sandboxOf } from '../process/child.js';
import { signal } from '../process/process-tree.js';
import { startRelay, throughRelay } from '../relay.js';
import type { Isolation, Launch, Sandbox } from '../sandbox.js';
import { createViewer, readOnly } from '../visible-paths.js';
import { mountArguments } from './mounts.js';
import { rootOnlyPaths, systemPaths } from './system.js';

const NAMESPACES = ['--unshare-pid', '--unshare-ipc', '--unshare-uts', '--unshare-cgroup-try'];
const CONFINED = ['--cap-drop', 'ALL', '--die-with-parent'];
const PRIVATE_FOLDERS = ['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp'];
/** These would load code into `bwrap` itself, outside the sandbox. The rest stay off the command line, which all can read. */
const LOADER = /^(LD_|GCONV_PATH$|GLIBC_TUNABLES$)/;

async function create(bwrap: string, flags: string[], isolation: Isolation): Promise<Sandbox> {
  const { settings, env, gatewayPort } = isolation;
  const offline = settings.network === 'none';
  const hidden = [...isolation.hidden, ...rootOnlyPaths()];
  const system = systemPaths(env, hidden);
  // Drivers find their devices through /sys.
  if (settings.device.length > 0) system.push('/sys');
  const relay = offline && gatewayPort ? await startRelay(gatewayPort) : undefined;
  const viewOf = createViewer([...readOnly(relay ? [...system, relay.socket] : system), ...isolation.mounts], hidden);

  function spawnSpecFor(launch: Launch): SpawnSpec {
    const command = relay && gatewayPort ? throughRelay(launch, process.execPath, gatewayPort, relay.socket) : launch;
    const variables = Object.entries(prepareEnvironment(launch, env, settings.passEnv));
    const { args, descriptors } = mountArguments(bwrap, viewOf(launch), settings.device);
    return {
      file: bwrap,
      descriptors,
      args: [
        ...[...flags, ...NAMESPACES, ...(offline ? ['--unshare-net'] : []), ...CONFINED, ...PRIVATE_FOLDERS],
        ...args,
        ...variables.filter(([name]) => LOADER.test(name)).flatMap((variable) => ['--setenv', ...variable]),
        ...['--chdir', launch.cwd, '--', command.file, ...command.args],
      ],
      env: Object.fromEntries(variables.filter(([name]) => !LOADER.test(name))),
      // The namespace's first process is in this group, and the kernel ends the others with it.
      track: (pid) => async () => signal(-pid, 'SIGKILL'),
    };
  }
  return verified(sandboxOf('bubblewrap', spawnSpecFor, relay?.close));
}

/** Throws the reason if bubblewrap cannot run a process here. */
export async function openBubblewrap(isolation: Isolation): Promise<Sandbox> {
  if (process.platform !== 'linux') throw new Error('it runs on Linux only');
  const bwrap = findProgram('bwrap', isolation.env);
  if (!bwrap) throw new Error('`bwrap` is not on PATH');
  try {
    return await create(bwrap, [], isolation);
  } catch (error) {
    // bubblewrap makes a user namespace for all but root, which needs one only where it lacks CAP_SYS_ADMIN.
    if (process.getuid?.() !== 0) throw error;
    return create(bwrap, ['--unshare-user'], isolation);
  }
}
