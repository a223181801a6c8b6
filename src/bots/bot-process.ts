import { existsSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../basics/problem.js';
import { fillWords } from '../basics/split-command.js';
import { ConversationError } from '../conversation/conversation-log.js';
import type { Command } from '../sandbox/sandbox.js';
import type { BotLaunch } from '../suites/conversation.js';
import type { Host } from './speech-services.js';

const LAST_PORT = 65_535;

function isTaken(port: number, host: string): Promise<boolean> {
  return new Promise((settle) => {
    const server = createServer();
    // A machine without IPv6 fails in another way, and has nothing listening there.
    server.once('error', (error: NodeJS.ErrnoException) =>
      settle(error.code === 'EADDRINUSE' || error.code === 'EACCES'),
    );
    server.listen(port, host, () => server.close(() => settle(false)));
  });
}

/** Gives each run a port of its own, and none on which some other program would take the call. */
export class Ports {
  readonly #given = new Set<number>();

  async take(base: number): Promise<number> {
    for (let port = base; port <= LAST_PORT; port++) {
      if (this.#given.has(port)) continue;
      this.#given.add(port);
      if (!(await isTaken(port, '127.0.0.1')) && !(await isTaken(port, '::1'))) return port;
    }
    throw new ConversationError(
      'fixture',
      'connect_failed',
      `No port from ${base} up is free. Give a lower --base-port.`,
    );
  }
}

export interface BotProcess {
  /** Throws if it has exited. */
  checkAlive(): void;
  /** Gives it this long to exit by itself, and then ends it and all that it started. Never rejects. */
  stop(graceMs: number): Promise<void>;
}

function commandOf(launch: BotLaunch, port: number, root: string): Command & { cwd: string } {
  const bot = resolve(root, launch.path);
  const body = launch.runnerBody && resolve(root, launch.runnerBody);
  const usesBot = launch.spawn.some((word) => word.includes('{bot}'));
  if ((usesBot && !existsSync(bot)) || (body && !existsSync(body))) {
    const missing = body && !existsSync(body) ? launch.runnerBody : launch.path;
    throw new ConversationError('fixture', 'connect_failed', `The bot cannot start: ${missing} does not exist.`);
  }
  const named = launch.python ?? (process.platform === 'win32' ? 'python' : 'python3');
  const python = /[/\\]/.test(named) ? resolve(root, named) : named;
  const [file = '', ...args] = fillWords(launch.spawn, { python, bot, port: String(port) });
  // Python holds back what it prints to a pipe, and would lose it when the bot is ended.
  const env = { PYTHONUNBUFFERED: '1' };
  return body
    ? { file, args: [...args, '--runner-body', body], env, cwd: dirname(body) }
    : { file, args, env, cwd: root };
}

/** Starts a bot. `log` gets all that it prints. */
export async function startBot(
  launch: BotLaunch,
  port: number,
  host: Host,
  log: (text: string) => void,
): Promise<BotProcess> {
  const { root } = host.settings;
  const command = commandOf(launch, port, root);
  const home = await mkdtemp(join(tmpdir(), 'skill-evals-bot-'));
  if (launch.runnerData) {
    // It may hold keys, so it goes with the home folder and is not left among the results.
    const body = join(home, 'runner-body.json');
    await writeFile(body, JSON.stringify(launch.runnerData));
    command.args = [...command.args, '--runner-body', body];
  }
  const child = host.sandbox.launch({ ...command, home, writable: [root], readable: [], onStderr: log });
  const drained = (async () => {
    for await (const line of child.lines) log(`${line}\n`);
  })().catch((error: unknown) => log(`${messageOf(error)}\n`));
  let ending: string | undefined;
  const exited = child.exited.then(({ code, signal }) => {
    ending = code === null ? (signal ? `was ended by ${signal}` : 'could not be run') : `exited with ${code}`;
  });
  return {
    checkAlive() {
      if (!ending) return;
      const tail = child.stderrTail().trim().slice(-1000);
      throw new ConversationError('crash', 'connect_failed', `The bot never started: it ${ending}. ${tail}`.trim());
    },
    async stop(graceMs) {
      await Promise.race([exited, sleep(graceMs, undefined, { ref: false })]);
      await child.stop();
      await drained;
      await rm(home, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
    },
  };
}
