import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { withTempFolder } from '../files/temp-folder.js';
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

async function probe(sandbox: Sandbox, home: string): Promise<void> {
  const command = { file: '/bin/sh', args: ['-c', ': > probe'] };
  const child = sandbox.launch({ ...command, cwd: home, home, writable: [], readable: [] });
  child.stdin.end();
  await atMost(PROBE_MS, child.exited);
  await child.stop();
  if ((await child.exited).code === 0) return;
  throw new Error(child.stderrTail().trim().slice(-400) || 'a test process did not finish');
}

/** Runs a process in the sandbox. If that fails, closes the sandbox and throws the reason. */
export async function verified(sandbox: Sandbox): Promise<Sandbox> {
  try {
    await withTempFolder((home) => probe(sandbox, home));
    return sandbox;
  } catch (error) {
    await sandbox.close();
    throw error;
  }
}
