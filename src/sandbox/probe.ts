import { accessSync, constants, statSync } from 'node:fs';
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';
import { atMost } from './process/child.js';
import type { Sandbox } from './sandbox.js';

const PROBE_MS = 30_000;

/** Relative entries of `PATH` are passed over: they would find a program that came with the checkout. */
export function findProgram(name: string, env: NodeJS.ProcessEnv): string | undefined {
  const folders = (env.PATH ?? env.Path ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
  return folders
    .map((folder) => join(folder, name))
    .find((file) => {
      try {
        accessSync(file, constants.X_OK);
        return statSync(file).isFile();
      } catch {
        return false;
      }
    });
}

/** Runs a process in the sandbox. If that fails, closes the sandbox and throws the reason. */
export async function verified(sandbox: Sandbox): Promise<Sandbox> {
  let home: string | undefined;
  try {
    home = await realpath(await mkdtemp(join(tmpdir(), 'skill-evals-')));
    const child = sandbox.launch({
      file: '/bin/sh',
      args: ['-c', ': > probe'],
      cwd: home,
      home,
      writable: [],
      readable: [],
    });
    child.stdin.end();
    await atMost(PROBE_MS, child.exited);
    await child.stop();
    if ((await child.exited).code === 0) return sandbox;
    throw new Error(child.stderrTail().trim().slice(-400) || 'a test process did not finish');
  } catch (error) {
    await sandbox.close();
    throw error;
  } finally {
    if (home) await rm(home, { recursive: true, force: true });
  }
}
