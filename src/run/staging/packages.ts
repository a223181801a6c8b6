import { constants, existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { kept } from '../../basics/memoize.js';
import { messageOf } from '../../basics/problem.js';
import type { CopiedFile, Fingerprints } from '../../plan/inputs/fingerprints.js';
import { TrialError } from '../../record/trial.js';
import type { Resources } from '../resources.js';
import { shellIn } from '../shell.js';
import { stage } from './workspace.js';

const SECONDS = 300;
const SHOWN_CHARS = 600;
const NPM = ['npm', 'ci --ignore-scripts --no-audit --no-fund --loglevel=error --fetch-retry-maxtimeout=10000'];
const BUN = ['bun', 'install --frozen-lockfile --ignore-scripts'];
const REMEDY =
  'The trial needs that program, a lockfile that matches package.json, and under `pass-env` the variables of any proxy or private registry.';

/** A plugin's copy, and the `package.json` and lockfile that its packages come from. */
interface Wanted {
  name: string;
  folder: string;
  packages: CopiedFile[];
}

/** Installs plugins' npm packages in the sandbox, once for each lockfile in a run. */
export class Packages {
  private readonly installs = new Map<string, Promise<string>>();

  constructor(private readonly resources: Resources) {}

  /** Each plugin gets a copy of its own, since a hook may build or add packages there. Throws `TrialError`. */
  async addTo(plugin: Wanted, fingerprints: Fingerprints): Promise<void> {
    if (plugin.packages.length === 0 || this.resources.context.settings.network === 'none') return;
    const key = fingerprints.ofList(plugin.packages);
    const install = kept(this.installs, key, () => this.install(plugin));
    const modules = await install.catch((error: unknown) => {
      // The registry may answer a later trial.
      if (this.installs.get(key) === install) this.installs.delete(key);
      throw error;
    });
    // Optional packages for other systems leave nothing.
    if (!existsSync(modules)) return;
    const options = { recursive: true, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE };
    await cp(modules, join(plugin.folder, 'node_modules'), options);
  }

  private async install({ name, packages }: Wanted): Promise<string> {
    const { resources } = this;
    const [program, args] = packages.some(({ to }) => to === 'bun.lock') ? BUN : NPM;
    const failed = (how: string): TrialError =>
      new TrialError(
        'fixture',
        `\`${program}\` could not install the packages of the plugin ${name}. ${REMEDY}\n${how}`,
      );
    const folder = await resources.folder('packages');
    await stage(folder, packages);
    resources.context.tell('info', `Installing the npm packages of the plugin ${name}.`);
    const shell = shellIn(await resources.sandbox.get(), resources, folder);
    const { code, output } = await shell.run(`${program} ${args}`, { seconds: SECONDS }).catch((error: unknown) => {
      throw error instanceof TrialError && error.kind === 'timeout' ? failed(messageOf(error)) : error;
    });
    if (code !== 0) throw failed(output.trim().slice(0, SHOWN_CHARS));
    return join(folder, 'node_modules');
  }
}
