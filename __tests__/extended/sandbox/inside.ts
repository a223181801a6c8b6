import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { startRelay, throughRelay } from '../../../src/sandbox/relay.js';
import { BWRAP } from '../../sandbox/setting.js';
import { cleanEnv } from '../../support/cli.js';
import { folder } from '../../support/folders.js';
import { CLI } from '../../support/paths.js';

/**
 * Runs the whole CLI on a machine that bubblewrap has altered with `mounts`. Its only network is the server at
 * `ANTHROPIC_BASE_URL`, so an agent that signs in by itself can reach no vendor.
 */
export async function runInside(mounts: string[], root: string, flags: string[], env: Record<string, string>) {
  const output = folder();
  const port = Number(new URL(env.ANTHROPIC_BASE_URL).port);
  const relay = await startRelay(port);
  onTestFinished(relay.close);
  const command = {
    file: process.execPath,
    args: [CLI, 'run', '--yes', '--sandbox', 'bubblewrap', '--output', output, ...flags],
  };
  const { file, args } = throughRelay(command, process.execPath, port, relay.socket);
  const machine = ['--dev-bind', '/', '/', '--unshare-net', '--die-with-parent', ...mounts, file, ...args];
  const result = await new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) => {
    const child = execFile(BWRAP, machine, { cwd: root, env: cleanEnv(env) }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
    onTestFinished(() => void child.kill());
  });
  const record = join(output, 'run.json');
  return { ...result, output, record: existsSync(record) ? JSON.parse(readFileSync(record, 'utf8')) : undefined };
}
