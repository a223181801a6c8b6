// Spreads seeds over the cores.
import { fork } from 'node:child_process';
import { accessSync, constants, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { PROJECT } from '../support/paths.js';
import type { Comparison } from './compare.js';

interface Campaign {
  seeds: number[];
  /** A build's `dist/index.js`. */
  bundle?: string;
  jobs?: number;
  /** An empty folder in which a single seed leaves its files. */
  keepIn?: string;
  progress?(latest: Comparison, done: number): void;
}

/** Most of the work is making and removing small files, which is quicker in memory. */
function scratchFolder() {
  try {
    accessSync('/dev/shm', constants.W_OK);
    return mkdtempSync('/dev/shm/generated-');
  } catch {
    return realpathSync(mkdtempSync(join(tmpdir(), 'generated-')));
  }
}

export const seedsFrom = (first: number, count: number) => Array.from({ length: count }, (_, index) => first + index);

export async function compareSeeds({ seeds, keepIn, progress, ...options }: Campaign): Promise<Comparison[]> {
  // A worker often waits for git.
  const { bundle = join(PROJECT, 'dist/index.js'), jobs = Math.ceil(availableParallelism() * 1.5) } = options;
  const scratch = scratchFolder();
  // On a busy core, Node's thread pool has missed a wake-up and left a file operation waiting. One thread is as quick.
  const pool = { UV_THREADPOOL_SIZE: '1' };
  const env = { PATH: process.env.PATH, HOME: scratch, TMPDIR: scratch, GIT_CONFIG_NOSYSTEM: '1', ...pool };
  // A worker forks for every git command, at a cost that grows with its memory. So it has no TypeScript loader.
  const outfile = join(scratch, 'worker.cjs');
  buildSync({ entryPoints: [join(PROJECT, '__tests__/generated/worker.ts')], outfile, bundle: true, platform: 'node' });
  const results: Comparison[] = [];
  let next = 0;
  const work = () =>
    new Promise<void>((resolve, reject) => {
      const args = keepIn ? [bundle, keepIn] : [bundle];
      const worker = fork(outfile, args, { cwd: scratch, env, execArgv: [] });
      let seed: number | undefined;
      const feed = () => {
        seed = seeds[next++];
        if (seed === undefined) worker.disconnect();
        else worker.send(seed);
      };
      worker.on('message', (comparison: Comparison) => {
        results.push(comparison);
        progress?.(comparison, results.length);
        feed();
      });
      worker.on('exit', () => {
        next = Number.POSITIVE_INFINITY;
        if (seed === undefined) resolve();
        else reject(new Error(`The process ended during seed ${seed}.`));
      });
      feed();
    });
  const ends = await Promise.allSettled(Array.from({ length: Math.min(jobs, seeds.length) }, work));
  rmSync(scratch, { recursive: true, force: true });
  for (const end of ends) if (end.status === 'rejected') throw end.reason;
  return results.sort((a, b) => a.seed - b.seed);
}
