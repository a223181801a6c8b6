import { getExecOutput } from '@actions/exec';
import { messageOf } from '../basics/problem.js';
import { pickVariables } from '../sandbox/environment.js';
import { findProgram } from '../sandbox/probe.js';

/** Root's processes are not ours to end, so the limit on time runs as root too. */
const TIME_LIMIT = ['timeout', '180'];
const INSTALL = [
  'apt-get',
  '-o',
  'DPkg::Lock::Timeout=60',
  'install',
  '--yes',
  '--no-install-recommends',
  'bubblewrap',
];
const ALLOW_NAMESPACES = ['sysctl', '-w', 'kernel.apparmor_restrict_unprivileged_userns=0'];

/**
 * Makes bubblewrap work on a GitHub-hosted Ubuntu runner, which is thrown away after the job. Any other machine is
 * left as it is. Never rejects: `openSandbox` says what is still missing.
 */
export async function setUpBubblewrap(env: NodeJS.ProcessEnv, progress: (text: string) => void): Promise<void> {
  if (env.RUNNER_ENVIRONMENT !== 'github-hosted' || env.RUNNER_OS !== 'Linux') return;
  async function run(name: string, args: string[]): Promise<void> {
    const file = findProgram(name, env);
    if (!file) throw new Error(`\`${name}\` is not on PATH.`);
    const options = { env: pickVariables(env, ['PATH']), silent: true, ignoreReturnCode: true };
    // The toolkit splits an unquoted command at its spaces.
    const { exitCode, stderr } = await getExecOutput(`"${file}"`, args, options);
    if (exitCode !== 0) throw new Error(`\`${name} ${args.join(' ')}\` exited with ${exitCode}. ${stderr}`);
  }
  // A `container:` job usually runs as root, and has no sudo.
  const [first = '', ...rest] =
    process.getuid?.() === 0 && !findProgram('sudo', env) ? TIME_LIMIT : ['sudo', '--non-interactive', ...TIME_LIMIT];
  const sudo = (args: string[]): Promise<void> => run(first, [...rest, ...args]);
  try {
    if (!findProgram('bwrap', env)) {
      progress('Installing bubblewrap.');
      // The image's package lists usually do, and updating them takes longer than the install.
      await sudo(INSTALL).catch(() => sudo(['apt-get', 'update']).then(() => sudo(INSTALL)));
    }
    await run('bwrap', ['--unshare-all', '--ro-bind', '/', '/', '/bin/true']).catch(() => {
      progress('Allowing user namespaces, which bubblewrap needs.');
      return sudo(ALLOW_NAMESPACES);
    });
  } catch (error) {
    progress(`Could not set bubblewrap up: ${messageOf(error).trim().slice(0, 400)}`);
  }
}
