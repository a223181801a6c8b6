import { mkdtemp, rm } from 'node:fs/promises';
import { connect, createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from './sandbox.js';

/** Runs in the sandbox: it serves the gateway's port there, and then starts the real command. */
const INNER_END = `
const net = require('node:net');
// Node makes these non-blocking on first use, for the command too. A spawn that comes later undoes that.
process.stdout, process.stderr;
const [port, target, file, ...args] = process.argv.slice(1);
const fail = (error) => { console.error(error.message); process.exit(127); };
const start = () => require('node:child_process').spawn(file, args, { stdio: 'inherit' })
  .on('error', fail)
  .on('exit', (code, signal) => process.exit(code ?? 128 + require('node:os').constants.signals[signal]));
net.createServer({ noDelay: true }, (near) => {
  const far = target.startsWith('/') ? net.connect(target) : net.connect(port, target);
  near.on('error', () => far.destroy()).pipe(far).on('error', () => near.destroy()).pipe(near);
})
  // An engine may be set to share the host's network, where the gateway itself has the port.
  .on('error', (error) => (error.code === 'EADDRINUSE' ? start() : fail(error)))
  .listen(port, '127.0.0.1', start);`;

/** Carries connections to the gateway out of a sandbox that has a network of its own. */
export interface Relay {
  /** A Unix socket, which the sandbox has to mount. */
  socket: string;
  close(): Promise<void>;
}

/** `target` is a relay's socket, or the name by which the sandbox knows the host. */
export function throughRelay(command: Command, node: string, port: number, target: string): Command {
  return { file: node, args: ['-e', INNER_END, '--', String(port), target, command.file, ...command.args] };
}

export async function startRelay(port: number): Promise<Relay> {
  // A socket's path has room for about 100 bytes.
  const folder = await mkdtemp(join(tmpdir().length > 70 ? '/tmp' : tmpdir(), 'skill-evals-'));
  const socket = join(folder, 'gateway');
  const open = new Set<Socket>();
  const server = createServer((near) => {
    const far = connect({ port, host: '127.0.0.1', noDelay: true });
    open.add(near);
    far.on('error', () => near.destroy());
    near.on('error', () => {}).on('close', () => open.delete(near) && far.destroy());
    near.pipe(far).pipe(near);
  });
  async function close(): Promise<void> {
    server.close();
    for (const connection of open) connection.destroy();
    await rm(folder, { recursive: true, force: true });
  }
  try {
    await new Promise<void>((resolve, reject) => server.on('error', reject).listen(socket, resolve));
  } catch (error) {
    await close();
    throw error;
  }
  return { socket, close };
}
