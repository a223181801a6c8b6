import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { agentsFolder } from '../basics/cache-folder.js';
import { messageOf, SetupError } from '../basics/problem.js';
import { withTempFolder } from '../files/temp-folder.js';
import { pathOf, searchPath } from '../sandbox/environment.js';
import type { Agent } from './agent.js';

const execute = promisify(execFile);
const PROGRESS_EVERY_MS = 5_000;

/** An agent's CLI as npm has it. */
export interface AgentPackage {
  name: string;
  version: string;
  /** What it is called on `PATH`. */
  command: string;
  /** Its executable or script, given the `node_modules` folder that holds the package. */
  locate(modules: string): string;
}

export interface Installation {
  file: string;
  /** What a sandbox must let it read. */
  folder: string;
}

function cachedFolder(agent: AgentPackage, env: NodeJS.ProcessEnv): string {
  return join(agentsFolder(env), `${agent.command}-${agent.version}`);
}

async function fromCache(agent: AgentPackage, env: NodeJS.ProcessEnv): Promise<Installation | undefined> {
  const folder = await realpath(cachedFolder(agent, env)).catch(() => undefined);
  const file = folder && agent.locate(join(folder, 'node_modules'));
  return file && existsSync(file) ? { file, folder } : undefined;
}

/** Asks in a clean environment and an empty home, so that the user's settings and sign-in are not touched. */
function reportsVersion(file: string, version: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  return withTempFolder(async (home) => {
    const options = { env: { PATH: env.PATH, HOME: home }, timeout: 20_000 };
    const { stdout } = await execute(file, ['--version'], options);
    return /\d+\.\d+\.\d+(?:-[\w.]*\w)?/.exec(stdout)?.[0] === version;
  }).catch(() => false);
}

async function fromPath(agent: AgentPackage, env: NodeJS.ProcessEnv): Promise<Installation | undefined> {
  for (const entry of (env.PATH ?? '').split(delimiter).filter(Boolean)) {
    const file = await realpath(join(entry, agent.command)).catch(() => undefined);
    if (!file) continue;
    const modules = /^.*?[\\/]node_modules(?=[\\/])/.exec(file)?.[0];
    const manifest = modules && (await readFile(join(modules, agent.name, 'package.json'), 'utf8').catch(() => ''));
    if (modules && manifest) {
      if (JSON.parse(manifest).version !== agent.version) continue;
      // A global install keeps the package's dependencies inside it.
      const located = [modules, join(modules, agent.name, 'node_modules')].map(agent.locate).find(existsSync);
      if (located) return { file: located, folder: modules };
    } else if (await reportsVersion(file, agent.version, env)) {
      return { file, folder: file };
    }
  }
  return undefined;
}

/** npm needs the user's registry and proxy settings, and none of their models' keys. */
function withoutKeys(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const kept = Object.entries(env).filter(([name]) => !/_API_KEY$|^(?:ANTHROPIC|CLAUDE_CODE|INPUT)_|^Path$/.test(name));
  // A runner may have no npm but the one beside its own Node.
  return { ...Object.fromEntries(kept), PATH: pathOf(...searchPath(env)) };
}

/** The pinned version from our cache folder, else from `PATH`. */
export async function findAgent(agent: AgentPackage, env: NodeJS.ProcessEnv): Promise<Installation | undefined> {
  return (await fromCache(agent, env)) ?? fromPath(agent, env);
}

/** Installs it into our cache folder unless it is there. Several processes may do so at once. */
export async function installAgent(
  agent: AgentPackage,
  env: NodeJS.ProcessEnv,
  progress: (text: string) => void,
  signal?: AbortSignal,
): Promise<Installation> {
  const present = await fromCache(agent, env);
  if (present) return present;
  const spec = `${agent.name}@${agent.version}`;
  const target = cachedFolder(agent, env);
  progress(`Installing ${spec} into ${target}. This happens once.`);
  const started = Date.now();
  const ticker = setInterval(
    () => progress(`Still installing ${spec} (${Math.round((Date.now() - started) / 1000)} s).`),
    PROGRESS_EVERY_MS,
  );
  let staging: string | undefined;
  try {
    await mkdir(dirname(target), { recursive: true });
    staging = await mkdtemp(`${target}.partial-`);
    await writeFile(join(staging, 'package.json'), JSON.stringify({ dependencies: { [agent.name]: agent.version } }));
    const args = ['install', '--ignore-scripts', '--include=optional', '--no-audit', '--no-fund', '--loglevel=error'];
    // npm is a batch file on Windows, which only a shell starts.
    await execute('npm', args, { cwd: staging, env: withoutKeys(env), signal, shell: process.platform === 'win32' });
    if (!(await fromCache(agent, env))) {
      await rm(target, { recursive: true, force: true });
      await rename(staging, target);
    }
  } catch (error) {
    if (!(await fromCache(agent, env))) {
      const hasNoNpm = /spawn npm ENOENT|'npm' is not recognized/.test(messageOf(error));
      throw SetupError.of(
        'agent-install',
        `Could not install ${spec}: ${hasNoNpm ? 'npm is not on PATH.' : messageOf(error).trim().slice(0, 600)}`,
        `${hasNoNpm ? 'Install npm, in a workflow with `actions/setup-node`' : 'Check that npm can reach its registry'}, or put that version of \`${agent.command}\` on PATH.`,
      );
    }
  } finally {
    clearInterval(ticker);
    if (staging) await rm(staging, { recursive: true, force: true });
  }
  const installed = await fromCache(agent, env);
  if (installed) return installed;
  throw SetupError.of(
    'agent-install',
    `${spec} has no build for ${process.platform} on ${process.arch}.`,
    'Choose another --agent or --agent-version.',
  );
}

/** Which copy of an agent to run. Without `version` it is the pinned one. */
export interface AgentChoice {
  version?: string;
  env: NodeJS.ProcessEnv;
}

/** One of the built-in agents. */
export type CliAgent = Agent & { version: string; package: AgentPackage };

interface OnDemand extends Required<Pick<CliAgent, 'version' | 'package' | 'prepare'>> {
  installation(): Promise<Installation>;
}

/** An agent that is found or installed once, when it is first needed. */
export function onDemand(pinned: AgentPackage, { version = pinned.version, env }: AgentChoice): OnDemand {
  const agent = { ...pinned, version };
  let ready: Promise<Installation> | undefined;
  const installation = (progress = (_text: string): void => {}, signal?: AbortSignal): Promise<Installation> => {
    ready ??= findAgent(agent, env).then((found) => found ?? installAgent(agent, env, progress, signal));
    return ready;
  };
  const prepare: OnDemand['prepare'] = async (progress, signal) => void (await installation(progress, signal));
  return { version, package: agent, installation, prepare };
}

export function isMusl(): boolean {
  return process.platform === 'linux' && existsSync('/etc/alpine-release');
}

export function executable(name: string): string {
  return process.platform === 'win32' ? `${name}.exe` : name;
}
