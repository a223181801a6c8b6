import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { sha256 } from '../../basics/digest.js';
import { groupBy } from '../../basics/group-by.js';
import { withTempFolder } from '../../files/temp-folder.js';
import { variablesMatching } from '../environment.js';
import { findProgram } from '../probe.js';
import type { Isolation } from '../sandbox.js';

/** It has npm for the agents, and git and Python for skills and hooks. */
const BASE_IMAGE = 'docker.io/library/node:24-bookworm';
const ASK_MS = 15_000;
const BUILD_MS = 20 * 60_000;
/** What a client needs to find its engine and its registry. */
const CLIENT_VARIABLE =
  /^(PATH|HOME|TMPDIR|DBUS_SESSION_BUS_ADDRESS|SSH_AUTH_SOCK|(XDG|DOCKER|CONTAINERS?)_\w+|(HTTPS?|NO)_PROXY)$/i;

/** Docker or Podman, and what differs between them. */
export interface ContainerEngine {
  file: string;
  env: Record<string, string>;
  /** Among them, those that make the container's files the user's own. */
  runFlags: string[];
  /** The flags of `rm --force` that skip the wait for a clean exit. */
  atOnce: string[];
  /** Podman would fill a tmpfs with the files that it is meant to hide, whichever client asks for it. */
  isPodman: boolean;
  /** What a container calls the host, where the engine runs in a virtual machine. */
  hostName: string;
}

function ask(
  { file, env }: Pick<ContainerEngine, 'file' | 'env'>,
  args: string[],
  timeout: number,
  signal?: AbortSignal,
): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(file, args, { env, timeout, signal, maxBuffer: 2 ** 26 }, (error, stdout, stderr) => {
      if (!error) return resolve(stdout);
      reject(new Error(`\`${basename(file)} ${args[0]}\` failed: ${stderr.trim().slice(-400) || 'it gave no answer'}`));
    });
  });
}

/** Throws the reason if the program is missing or its engine does not answer. */
export async function findEngine(name: string, isolation: Isolation): Promise<ContainerEngine> {
  const file = findProgram(name, isolation.env);
  if (!file) throw new Error(`\`${name}\` is not on PATH`);
  const env = variablesMatching(isolation.env, CLIENT_VARIABLE);
  const info = await ask({ file, env }, ['info'], ASK_MS, isolation.signal);
  const rootless = /^\s*rootless(: true)?$/m.test(info);
  const user = ['--user', `${process.getuid?.()}:${process.getgid?.()}`];
  // `docker` may be Podman under another name.
  if (/buildahVersion/i.test(info)) {
    // Podman would copy the proxy variables in, passwords and all.
    const runFlags = [...user, ...(rootless ? ['--userns', 'keep-id'] : []), '--http-proxy=false'];
    return { file, env, runFlags, atOnce: ['--time', '0'], isPodman: true, hostName: 'host.containers.internal' };
  }
  // Under rootless Docker the container's root is the user.
  const runFlags = rootless ? ['--user', '0:0'] : user;
  return { file, env, runFlags, atOnce: [], isPodman: false, hostName: 'host.docker.internal' };
}

/** Docker's own client may be talking to Podman's socket, which `info` does not show. */
export async function withServerKind(engine: ContainerEngine, { signal }: Isolation): Promise<ContainerEngine> {
  return {
    ...engine,
    isPodman: engine.isPodman || /Podman Engine/.test(await ask(engine, ['version'], ASK_MS, signal)),
  };
}

/** Where the image has an agent that is its second version of that package, as a base arm's may be. */
export function prefixOf(agent: Isolation['agents'][number], agents: Isolation['agents']): string | undefined {
  const first = agents.find(({ name }) => name === agent.name);
  return first?.version === agent.version ? undefined : `/opt/${agent.command}-${agent.version}`;
}

/** The image with the agents. Its tag is the digest of its Dockerfile, so that it is built once. */
export async function provideImage(
  engine: ContainerEngine,
  { settings, agents, progress, signal }: Isolation,
): Promise<string> {
  const specsOf = (group: Isolation['agents']): string[] =>
    [...new Set(group.map((agent) => `${agent.name}@${agent.version}`))].sort();
  const base = settings.sandboxImage ?? BASE_IMAGE;
  if (!/^\w[\w.:/@-]*$/.test(base)) throw new Error(`${JSON.stringify(base)} is not the name of an image`);
  const install = [...groupBy(agents, (agent) => prefixOf(agent, agents))].map(([prefix, group]) => {
    const words = ['npm', 'install', '--global', ...(prefix ? ['--prefix', prefix] : []), ...specsOf(group)];
    return `RUN ${JSON.stringify(words)}`;
  });
  const spec = [`FROM ${base}`, 'USER root', ...install, ''].join('\n');
  const image = `localhost/skill-evals:${sha256(spec).slice(0, 16)}`;
  if (await ask(engine, ['image', 'inspect', image], ASK_MS, signal).catch(() => '')) return image;
  progress(`Building the image ${image} from ${[base, ...specsOf(agents)].join(' and ')}. This happens once.`);
  await withTempFolder(async (context) => {
    await writeFile(join(context, 'Dockerfile'), spec);
    await ask(engine, ['build', '--tag', image, context], BUILD_MS, signal);
  });
  return image;
}
