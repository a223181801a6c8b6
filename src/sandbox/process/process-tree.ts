import { execFile, spawn } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { tryOr } from '../../basics/try-or.js';
import { atMost } from './child.js';

const execute = promisify(execFile);
const GRACE_MS = 1000;
/** A process may fork after we list the tree and before we signal it, so this is repeated. */
const SWEEPS = 5;

/** A variable that descendants inherit. On Linux it finds those that have left both their group and their parent. */
export const TREE_VARIABLE = 'SKILL_EVALS_TREE';

interface Process {
  pid: number;
  parent: number;
  group: number;
  /** In clock ticks since boot; on Linux only. */
  started?: number;
}

/** A negative id is a process group's. */
export function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // It has gone already.
  }
}

/** Runs a shell script if our own process dies, even by SIGKILL, before the returned function is called. */
export function onOurExit(script: string, args: string[], env: NodeJS.ProcessEnv): () => void {
  if (process.platform === 'win32') return () => {};
  const guard = spawn('/bin/sh', ['-c', `read -r _ || { ${script}; }`, 'sh', ...args], {
    env,
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  guard.on('error', () => {}).stdin?.on('error', () => {});
  return () => void guard.stdin?.end('\n');
}

function readProc(pid: number, file: string): string {
  return tryOr(() => readFileSync(`/proc/${pid}/${file}`, 'latin1'), '');
}

function linuxProcess(pid: number): Process | undefined {
  const stat = readProc(pid, 'stat');
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (!stat || fields[0] === 'Z') return undefined;
  return { pid, parent: Number(fields[1]), group: Number(fields[2]), started: Number(fields[19]) };
}

async function listProcesses(): Promise<Process[]> {
  if (process.platform === 'linux') {
    return readdirSync('/proc').flatMap((name) => (/^\d+$/.test(name) && linuxProcess(Number(name))) || []);
  }
  const { stdout } = await execute('/bin/ps', ['-A', '-o', 'pid=,ppid=,pgid=']).catch(() => ({ stdout: '' }));
  return [...stdout.matchAll(/(\d+) +(\d+) +(\d+)/g)].map((row) => ({
    pid: Number(row[1]),
    parent: Number(row[2]),
    group: Number(row[3]),
  }));
}

async function findTree(isOurs: (each: Process) => boolean): Promise<number[]> {
  const all = await listProcesses();
  const tree = new Set(all.filter(isOurs).map((each) => each.pid));
  for (const pid of tree) for (const each of all) if (each.parent === pid) tree.add(each.pid);
  return [...tree];
}

/** Follows a process that runs with no sandbox. `mark` is the value of its `TREE_VARIABLE`. */
export function trackTree(pid: number, exited: Promise<unknown>, mark: string): () => Promise<void> {
  if (process.platform === 'win32') {
    let gone = false;
    void exited.then(() => (gone = true));
    // Windows reuses process ids at once, so the id of one that has exited may now be another program's.
    return async () => void (gone || (await execute('taskkill', ['/pid', String(pid), '/t', '/f'])));
  }
  const since = (linuxProcess(pid) ?? linuxProcess(process.pid))?.started ?? 0;
  const release = onOurExit('kill -s TERM -- "-$1" && sleep 2 && kill -s KILL -- "-$1"', [String(pid)], {
    PATH: '/usr/bin:/bin',
  });
  const isOurs = (each: Process): boolean =>
    each.group === pid ||
    ((each.started ?? -1) >= since && readProc(each.pid, 'environ').includes(`${TREE_VARIABLE}=${mark}`));
  return async () => {
    // The tree is read first: once a parent has exited, its children no longer name it.
    let tree = await findTree(isOurs);
    for (const each of tree) signal(each, 'SIGTERM');
    await atMost(GRACE_MS, exited);
    signal(-pid, 'SIGKILL');
    for (let sweep = 0; sweep < SWEEPS && tree.length > 0; sweep++) {
      for (const each of tree) signal(each, 'SIGKILL');
      tree = await findTree(isOurs);
    }
    release();
  };
}
