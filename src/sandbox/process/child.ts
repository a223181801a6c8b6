import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { closeSync } from 'node:fs';
import type { Socket } from 'node:net';
import { Readable, Writable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { messageOf } from '../../basics/problem.js';
import type { Child, Command, Launch, Sandbox } from '../sandbox.js';
import { appendTail, LineReader } from './line-reader.js';

/** How long to wait for pipes that a process beyond our reach holds open. */
const DRAIN_MS = 1000;

/** How one kind of sandbox runs a launch. */
export interface SpawnSpec extends Command {
  cwd?: string;
  /** Open files that it inherits, from number 3 on. Our copies are closed. */
  descriptors?: number[];
  /** Called once the process has started. The function that it returns ends all that the process left running. */
  track(pid: number, exited: Promise<unknown>): () => Promise<void>;
}

/** Resolves when `event` does, or after `ms` at the latest. */
export async function atMost(ms: number, event: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([event, new Promise((resolve) => (timer = setTimeout(resolve, ms)))]);
  clearTimeout(timer);
}

function unstarted(reason: Promise<unknown>): Child {
  let tail = '';
  const exited = reason.then((error) => {
    tail = `Could not start the process: ${messageOf(error)}`;
    return { code: null, signal: null };
  });
  return {
    stdin: new Writable({ write: (_chunk, _encoding, done) => done() }).on('error', () => {}),
    lines: Readable.from([]),
    stderrTail: () => tail,
    exited,
    stop: async () => void (await exited),
  };
}

function supervise(running: ChildProcessWithoutNullStreams, pid: number, spec: SpawnSpec, launch: Launch): Child {
  const { stdin, stdout, stderr } = running;
  const reader = new LineReader();
  const decoder = new StringDecoder();
  let tail: Buffer = Buffer.alloc(0);
  let written = 0;
  let stopping: Promise<void> | undefined;
  const exit: Child['exited'] = new Promise((resolve) =>
    running.on('exit', (code, signal) => resolve({ code, signal })),
  );
  const closed = new Promise((resolve) => running.on('close', resolve));
  const endTree = spec.track(pid, exit);

  async function end(): Promise<void> {
    await endTree().catch(() => running.kill('SIGKILL'));
    await atMost(DRAIN_MS, closed);
    for (const stream of [stdin, stdout, stderr]) stream.destroy();
    reader.end();
  }
  const stop = (): Promise<void> => (stopping ??= end());

  stdout.on('data', (chunk: Buffer) => {
    const { bytesWritten } = stdin as Socket;
    if (bytesWritten !== written) reader.restartCount();
    written = bytesWritten;
    if (!reader.write(chunk)) void stop();
  });
  stdout.on('end', () => reader.end());
  stderr.on('data', (chunk: Buffer) => {
    tail = appendTail(tail, chunk);
    launch.onStderr?.(decoder.write(chunk));
  });
  // A broken pipe means that the process has gone, which `exited` reports.
  for (const emitter of [running, stdin, stdout, stderr]) emitter.on('error', () => {});
  return {
    stdin,
    lines: reader.lines(),
    stderrTail: () => tail.toString(),
    exited: exit.then(stop).then(() => exit),
    stop,
  };
}

function start(spec: SpawnSpec, launch: Launch): Child {
  const { file, args, cwd, env, descriptors = [] } = spec;
  // A session of its own gives it a process group to end, and no terminal to type into.
  const detached = process.platform !== 'win32';
  try {
    const running = spawn(file, args, {
      cwd,
      env,
      detached,
      windowsHide: true,
      stdio: ['pipe', 'pipe', 'pipe', ...descriptors],
    });
    if (running.pid === undefined) return unstarted(new Promise((resolve) => running.on('error', resolve)));
    return supervise(running as ChildProcessWithoutNullStreams, running.pid, spec, launch);
  } finally {
    for (const descriptor of descriptors) closeSync(descriptor);
  }
}

/** What all kinds of sandbox share: bounded output, and no process that outlives its `stop` or the sandbox. */
export function sandboxOf(
  kind: Sandbox['kind'],
  spawnSpecFor: (launch: Launch) => SpawnSpec,
  dispose?: () => Promise<void>,
): Sandbox {
  const children = new Set<Child>();
  let closed = false;
  return {
    kind,
    launch(launch: Launch): Child {
      try {
        if (closed) throw new Error('the run has ended.');
        const child = start(spawnSpecFor(launch), launch);
        children.add(child);
        void child.exited.then(() => children.delete(child));
        return child;
      } catch (error) {
        return unstarted(Promise.resolve(error));
      }
    },
    async close(): Promise<void> {
      closed = true;
      await Promise.all([...children].map((child) => child.stop()));
      await dispose?.();
    },
  };
}
