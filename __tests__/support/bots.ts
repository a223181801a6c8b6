import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { onTestFinished, vi } from 'vitest';
import { folder } from './folders.js';
import { PROJECT } from './paths.js';

const BOT = join(PROJECT, '__tests__/servers/bot.mjs');

/** A manifest's `spawn` for the scripted bot. `{bot}` is its script. */
export const SPAWN = `'${process.execPath}' '${BOT}' {bot} --port {port}`;

/** Starts the scripted bot on a port of its own choice. `printed` grows with what it prints. */
export async function runningBot(script: object) {
  const file = join(folder({ 'bot.json': script }), 'bot.json');
  const child = spawn(process.execPath, [BOT, file, '--port', '0'], { stdio: ['ignore', 'pipe', 'ignore'] });
  const exited = once(child, 'close');
  onTestFinished(() => void child.kill('SIGKILL'));
  // biome-ignore lint/suspicious/noExplicitAny: tests reach into each message's own shape
  const printed: any[] = [];
  createInterface({ input: child.stdout }).on('line', (line) => printed.push(JSON.parse(line)));
  const { port } = await vi.waitUntil(() => printed.find((entry) => entry.port), { timeout: 60_000, interval: 10 });
  return { url: `ws://127.0.0.1:${port}`, port, printed, exited };
}

/** A port that was free a moment ago. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as { port: number };
  await new Promise((resolve) => server.close(resolve));
  return port;
}

export const jsonLines = (file: string) =>
  readFileSync(file, 'utf8')
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line));

export function isAlive(pid: number) {
  try {
    process.kill(pid, 0);
    // Where nothing reaps orphans, an ended process keeps its id as a zombie.
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
