import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { quote } from 'shell-quote';
import { isWithin } from '../../basics/paths.js';
import { messageOf } from '../../basics/problem.js';
import { NODE_VARIABLE, pathOf, prepareEnvironment } from '../environment.js';
import { verified } from '../probe.js';
import { type SpawnSpec, sandboxOf } from '../process/child.js';
import { onOurExit, signal } from '../process/process-tree.js';
import { startRelay, throughRelay } from '../relay.js';
import type { Command, ImageAgent, Isolation, Launch, Sandbox } from '../sandbox.js';
import { createViewer, readOnly, type View } from '../visible-paths.js';
import { type ContainerEngine, findEngine, prefixOf, provideImage, withServerKind } from './container-engine.js';

const execute = promisify(execFile);
const REMOVE_MS = 4000;
const CONFINED = ['--cap-drop', 'ALL', '--security-opt', 'no-new-privileges', '--security-opt', 'label=disable'];
const PRIVATE_FILES = ['--read-only', '--tmpfs', '/tmp:exec,mode=1777'];
const VARIABLES_FILE = '/run/skill-evals-variables';
const ENTRY = `. ${VARIABLES_FILE} && exec "$@"`;

/** `--mount` takes a line of CSV, so a path may hold commas and quotes. */
function mount(...fields: string[]): string[] {
  return [
    '--mount',
    fields.map((field) => (/[",\n]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field)).join(','),
  ];
}

function bind(source: string, target: string, writable = false): string[] {
  return mount('type=bind', `source=${source}`, `target=${target}`, ...(writable ? [] : ['readonly']));
}

function emptyFolder(target: string, { isPodman }: ContainerEngine): string[] {
  if (!isPodman) return mount('type=tmpfs', `target=${target}`);
  // Docker's client passes Podman's option on only by `--tmpfs`, which cannot take a colon.
  if (!target.includes(':')) return ['--tmpfs', `${target}:notmpcopyup`];
  return mount('type=tmpfs', `target=${target}`, 'notmpcopyup');
}

/** An engine cannot make a link, so what lies at a link's target is mounted under its name too. */
function viewArguments({ layers, links }: View, engine: ContainerEngine): string[] {
  const placed = layers.map((layer) => ({ layer, at: layer.path }));
  for (const { path, target } of links) {
    const holder = layers.findLast((layer) => isWithin(target, layer.path));
    if (holder && holder.path !== target) placed.push({ layer: { ...holder, path: target }, at: path });
    for (const layer of layers.filter((each) => isWithin(each.path, target))) {
      placed.push({ layer, at: path + layer.path.slice(target.length) });
    }
  }
  return placed.flatMap(({ layer, at }) => {
    if (layer.access !== 'hidden') return bind(layer.path, at, layer.access === 'write');
    return layer.folder ? emptyFolder(at, engine) : bind('/dev/null', at);
  });
}

/** The host's Node and agents may be built for another system. The image has its own. */
function inImage({ file, args }: Launch, agents: ImageAgent[]): Command {
  const at = file === process.execPath ? args.findIndex((arg) => !arg.startsWith('--require=')) : -1;
  const script = args[at];
  const program = script ?? file;
  const agent =
    agents.find(({ version, command }) => program.includes(`/${command}-${version}/node_modules/`)) ??
    agents.find(
      ({ name, command }) =>
        program.includes(`/node_modules/${name}`) || (program.startsWith('/') && basename(program) === command),
    );
  if (!agent) return { file: file === process.execPath ? 'node' : file, args };
  const prefix = prefixOf(agent, agents);
  const own = { file: `${prefix ? `${prefix}/bin/` : ''}${agent.command}`, args: args.slice(at + 1) };
  if (at < 1) return own;
  const withPreloads = `exec node ${quote(args.slice(0, at))} "$(command -v "$0")" "$@"`;
  return { file: '/bin/sh', args: ['-c', withPreloads, own.file, ...own.args] };
}

/** A script, since `--env` shows values to every user and `--env-file` cannot hold a line break. */
function exportScript(variables: Record<string, string>): string {
  return Object.entries(variables)
    .filter(([name]) => /^[A-Za-z_]\w*$/.test(name))
    .map(([name, value]) => `export ${name}='${value.replaceAll("'", `'\\''`)}'${name === 'PATH' ? ':"$PATH"' : ''}\n`)
    .join('');
}

/** Ending the engine's client does not end its container. */
function trackContainer(engine: ContainerEngine, name: string, variablesFile: string): SpawnSpec['track'] {
  return (pid) => {
    const remove = ['rm', '--force', ...engine.atOnce, name];
    const release = onOurExit('"$@"', [engine.file, ...remove], engine.env);
    return async () => {
      signal(-pid, 'SIGKILL');
      await execute(engine.file, remove, { env: engine.env, timeout: REMOVE_MS }).catch(() => {});
      release();
      await rm(variablesFile, { force: true });
    };
  };
}

async function create(engine: ContainerEngine, isolation: Isolation): Promise<Sandbox> {
  const { settings, env, gatewayPort } = isolation;
  // Elsewhere the engine runs in a virtual machine, which no Unix socket crosses.
  const native = process.platform === 'linux';
  if (!native && settings.network === 'none') throw new Error('`network: none` in a container needs a Linux host');
  const image = await provideImage(engine, isolation);
  const folder = await mkdtemp(join(tmpdir(), 'skill-evals-'));
  const relay = native && gatewayPort ? await startRelay(gatewayPort) : undefined;
  const viewOf = createViewer([...readOnly(relay ? [relay.socket] : []), ...isolation.mounts], isolation.hidden);

  function spawnSpecFor(launch: Launch): SpawnSpec {
    const name = `skill-evals-${randomUUID()}`;
    const variablesFile = join(folder, name);
    // The host's `PATH` means nothing there. One that a hook has set goes before the image's.
    const { PATH: _, ...variables } = prepareEnvironment(launch, env, settings.passEnv);
    const PATH = pathOf(launch.firstOnPath, launch.env?.PATH);
    const node = launch.firstOnPath ? `export ${NODE_VARIABLE}="$(command -v node)"\n` : '';
    writeFileSync(variablesFile, node + exportScript({ ...variables, ...(PATH && { PATH }) }), { mode: 0o600 });
    const direct = inImage(launch, isolation.agents);
    const command = gatewayPort ? throughRelay(direct, 'node', gatewayPort, relay?.socket ?? engine.hostName) : direct;
    return {
      file: engine.file,
      args: [
        ...['run', '--rm', '--interactive', '--init', '--log-driver', 'none', '--name', name],
        ...[...engine.runFlags, ...CONFINED, ...PRIVATE_FILES],
        ...(settings.network === 'none' ? ['--network', 'none'] : []),
        ...settings.device.flatMap((device) => ['--device', device]),
        ...viewArguments(viewOf(launch), engine),
        ...bind(variablesFile, VARIABLES_FILE),
        ...['--workdir', launch.cwd, '--entrypoint', '/bin/sh', image],
        ...['-c', ENTRY, 'sh', command.file, ...command.args],
      ],
      env: engine.env,
      track: trackContainer(engine, name, variablesFile),
    };
  }
  async function dispose(): Promise<void> {
    await relay?.close();
    await rm(folder, { recursive: true, force: true });
  }
  return verified(sandboxOf('docker', spawnSpecFor, dispose));
}

/** Takes Docker, else Podman. Throws the reasons if neither can run a process here. */
export async function openContainer(isolation: Isolation): Promise<Sandbox> {
  if (process.platform === 'win32') throw new Error('a container cannot mount Windows paths under their own names');
  const reasons: string[] = [];
  for (const name of ['docker', 'podman']) {
    try {
      const engine = await withServerKind(await findEngine(name, isolation), isolation);
      return await create(engine, isolation);
    } catch (error) {
      isolation.signal?.throwIfAborted();
      reasons.push(messageOf(error));
    }
  }
  throw new Error(reasons.join('; '));
}
