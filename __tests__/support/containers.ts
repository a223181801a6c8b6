// The real container engine. `install_podman` in .ci/podman.sh sets one up.
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { programs } from '../sandbox/setting.js';

export const ENGINE = process.env.CONTAINER_ENGINE ?? '';
/** Why its tests cannot run here, if they cannot. */
export const NO_ENGINE = ENGINE ? undefined : 'CONTAINER_ENGINE is not set to docker or podman';
/** For `sandbox-image`. Without it, the default is pulled. */
export const IMAGE = process.env.CONTAINER_IMAGE;

/** The variables under which `sandbox: docker` finds that engine, and not the other. */
export function engineEnv(): Record<string, string> {
  const settings = Object.entries(process.env).filter(([name]) => /^(CONTAINERS_\w+|XDG_RUNTIME_DIR)$/.test(name));
  const otherFails = programs({ [ENGINE === 'docker' ? 'podman' : 'docker']: 'exit 1' });
  // Tests have an empty home, and rootless Podman keeps its images under the real one.
  const XDG_DATA_HOME = process.env.XDG_DATA_HOME ?? join(homedir(), '.local/share');
  return { ...Object.fromEntries(settings), XDG_DATA_HOME, PATH: [otherFails, process.env.PATH].join(delimiter) };
}
