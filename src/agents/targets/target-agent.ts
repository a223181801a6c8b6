import { access, constants, realpath } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { isWithin } from '../../basics/paths.js';
import { SetupError } from '../../basics/problem.js';
import { pickVariables } from '../../sandbox/environment.js';
import { hostSandbox } from '../../sandbox/open-sandbox.js';
import type { Command } from '../../sandbox/sandbox.js';
import type { TargetOf } from '../../suites/target.js';
import type { Agent } from '../agent.js';
import { openEndpoint } from './endpoint.js';
import { askProgram } from './program.js';
import type { TargetSettings } from './variables.js';
import { userVariables } from './variables.js';

/** Where the user's own tools and packages are found. */
const TOOL_VARIABLES = ['HOME', 'USERPROFILE', 'APPDATA', 'LOCALAPPDATA', 'VIRTUAL_ENV', 'CONDA_PREFIX'];
/** Windows does not read a script's first line. */
const WINDOWS_RUNNERS: Record<string, string> = { '.py': 'python', '.sh': 'bash', '.js': 'node', '.mjs': 'node' };

async function scriptCommand(root: string, path: string): Promise<Command> {
  const refuse = (fault: string, remedy: string): SetupError =>
    SetupError.of('bad-target', `The target's script ${path} ${fault}.`, remedy);
  const file = join(root, path);
  const real = await realpath(file).catch(() => undefined);
  if (!real) throw refuse('does not exist', "Give target.path from the repository's root.");
  if (!isWithin(real, await realpath(root)))
    throw refuse('lies outside the repository', 'Call it from a script inside.');
  await access(file, constants.X_OK).catch(() => Promise.reject(refuse('is not executable', `Run: chmod +x ${path}`)));
  const runner = process.platform === 'win32' && WINDOWS_RUNNERS[extname(file)];
  return runner ? { file: runner, args: [file] } : { file, args: [] };
}

/** The script is the user's product and needs their checkout and tools. It gets no secret that it does not ask for. */
function scriptAgent(target: TargetOf<'script'>, settings: TargetSettings, env: NodeJS.ProcessEnv): Agent {
  const variables = pickVariables(userVariables(env), [...TOOL_VARIABLES, ...target.requires]);
  return {
    name: 'script',
    prepare: async () => void (await scriptCommand(settings.root, target.path)),
    async open({ home }) {
      const command = await scriptCommand(settings.root, target.path);
      const launch = { ...command, env: variables, cwd: settings.root, home, writable: [], readable: [] };
      const host = hostSandbox(settings, env);
      return { send: (turn) => askProgram(target.path, host, launch, turn), close: () => host.close() };
    },
  };
}

/** A pmstack target. It has no version, since nothing tells when it changes, so its results are never cached. */
export function targetAgent(
  target: TargetOf<'http' | 'script'>,
  settings: TargetSettings,
  env: NodeJS.ProcessEnv,
): Agent {
  if (target.kind === 'script') return scriptAgent(target, settings, env);
  return { name: 'http', open: () => openEndpoint(target, env) };
}
