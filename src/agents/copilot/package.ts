import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, realpath, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { agentsFolder } from '../../basics/cache-folder.js';
import { messageOf, SetupError } from '../../basics/problem.js';
import type { AgentPackage } from '../install.js';
import { executable, isMusl } from '../install.js';

const PLATFORM = `${process.platform}${isMusl() ? 'musl' : ''}-${process.arch}`;

export const COPILOT: AgentPackage = {
  name: '@github/copilot',
  version: '1.0.102',
  command: 'copilot',
  locate: (modules: string): string => join(modules, `@github/copilot-${PLATFORM}`, executable('copilot')),
};

/**
 * The executable unpacks 235 MB into each new home folder, unless it is shown a copy. This makes that copy once, in
 * our cache folder, where trials can read it and cannot change it.
 */
export async function unpack(file: string, version: string, env: NodeJS.ProcessEnv): Promise<string> {
  const target = join(agentsFolder(env), `copilot-${version}-unpacked`);
  if (existsSync(target)) return realpath(target);
  await mkdir(agentsFolder(env), { recursive: true });
  const home = await mkdtemp(`${target}.partial-`);
  try {
    const clean = { HOME: home, USERPROFILE: home, SystemRoot: env.SystemRoot, COPILOT_OFFLINE: 'true' };
    await promisify(execFile)(file, ['--no-auto-update', '--version'], {
      cwd: home,
      env: { ...clean, COPILOT_PKG_CACHE_HOME: home },
      timeout: 120_000,
    });
    await rename(join(home, 'pkg', PLATFORM, version), target);
  } catch (error) {
    // Another process may have been faster.
    if (!existsSync(target)) {
      throw SetupError.of(
        'agent-install',
        `Copilot CLI could not unpack itself into ${target}: ${messageOf(error).trim().slice(0, 600)}`,
        'Check that the folder is writable and has 250 MB free.',
      );
    }
  } finally {
    await rm(home, { recursive: true, force: true });
  }
  return realpath(target);
}
