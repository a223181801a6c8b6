import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished } from 'vitest';
import { type SettingsInput, settingsSchema } from '../../src/options/schema.js';
import { openSandbox } from '../../src/sandbox/open-sandbox.js';
import { findProgram } from '../../src/sandbox/probe.js';
import type { Child, Launch, Sandbox } from '../../src/sandbox/sandbox.js';
import { folder, writeFiles } from '../support/folders.js';

export const BWRAP = findProgram('bwrap', process.env) ?? '';
/** Why bubblewrap's tests cannot run here, if they cannot. */
export const NO_BUBBLEWRAP =
  BWRAP && spawnSync(BWRAP, ['--unshare-all', '--ro-bind', '/', '/', 'true']).status === 0
    ? undefined
    : 'bubblewrap does not start on this machine';

export function install(root: string, path: string, script: string) {
  writeFiles(root, { [path]: `#!/bin/sh\n${script}\n` });
  chmodSync(join(root, path), 0o755);
}

/** A folder for `PATH` with these shell scripts, and links to the named programs of this machine. */
export function programs(scripts: Record<string, string>, linked: string[] = []) {
  const bin = folder();
  for (const [name, script] of Object.entries(scripts)) install(bin, name, script);
  for (const name of linked) symlinkSync(findProgram(name, process.env) ?? '', join(bin, name));
  return bin;
}

/** A client that says yes to everything and runs nothing, for engines that are not to be had. It logs each call. */
export function standInEngine(name = 'docker', info = 'Server Version: 28.0.4') {
  const log = join(folder({ calls: '' }), 'calls');
  return {
    env: { PATH: programs({ [name]: `echo "$*" >> '${log}'; echo '${info}'` }) },
    calls: () => readFileSync(log, 'utf8').split('\n').filter(Boolean),
  };
}

type Surroundings = Partial<Parameters<typeof openSandbox>[1]>;

/** Opens a sandbox that is closed when the test ends. */
export async function open(settings: SettingsInput, { env, ...surroundings }: Surroundings = {}) {
  const sandbox = await openSandbox(settingsSchema.parse({ root: folder(), ...settings }), {
    env: { PATH: process.env.PATH, HOME: folder(), ...env },
    hidden: [],
    progress: () => {},
    ...surroundings,
  });
  onTestFinished(() => sandbox.close());
  return sandbox;
}

/** Starts a shell script in a fresh workspace. */
export function shell(sandbox: Sandbox, script: string, launch: Partial<Launch> = {}) {
  const cwd = launch.cwd ?? folder();
  const home = launch.home ?? folder();
  const child = sandbox.launch({
    file: 'sh',
    args: ['-c', script],
    cwd,
    home,
    writable: [cwd],
    readable: [],
    ...launch,
  });
  return { child, cwd, home };
}

export async function outputOf({ child }: { child: Child }) {
  const lines: string[] = [];
  for await (const line of child.lines) lines.push(line);
  await child.exited;
  return lines.join('\n');
}

/** A shell loop that adds to a file for a minute. Unlike a process id, that shows through any namespace. */
export const pulse = (file: string) =>
  `sh -c 'trap "" TERM; i=0; while [ $i -lt 1200 ] && echo >> ${file}; do sleep 0.05; i=$((i+1)); done' >/dev/null 2>&1`;

const sizeOf = (file: string) => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

export async function untilPulsing(files: string[]) {
  await expect.poll(() => files.filter((file) => sizeOf(file) < 2), { timeout: 60_000 }).toEqual([]);
}

/** Those of the files that still grow. */
export async function pulsing(files: string[]) {
  await sleep(100);
  const before = files.map(sizeOf);
  await sleep(400);
  return files.filter((file, index) => sizeOf(file) > before[index]);
}
