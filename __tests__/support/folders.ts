import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { cleanUp } from './clean-up.js';

/** By path: text or bytes as they are, an object as JSON, null to delete. */
export type Files = Record<string, string | Uint8Array | object | null>;

export function writeFiles(root: string, files: Files) {
  for (const [path, content] of Object.entries(files)) {
    const file = join(root, path);
    if (content === null) {
      rmSync(file, { recursive: true, force: true });
      continue;
    }
    mkdirSync(dirname(file), { recursive: true });
    const plain = typeof content === 'string' || content instanceof Uint8Array;
    writeFileSync(file, plain ? content : `${JSON.stringify(content, null, 2)}\n`);
  }
}

/** A folder that is removed when the test ends. */
export function folder(files: Files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'test-')));
  cleanUp(() => rmSync(root, { recursive: true, force: true }));
  writeFiles(root, files);
  return root;
}

export function git(root: string, ...args: string[]) {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  const env = { PATH: process.env.PATH, HOME: root, GIT_CONFIG_NOSYSTEM: '1' };
  return execFileSync('git', [...identity, ...args], { cwd: root, env, encoding: 'utf8', stdio: 'pipe' }).trim();
}

/** Writes the files, commits everything and returns the commit. */
export function commit(root: string, files: Files = {}, message = 'Change') {
  writeFiles(root, files);
  git(root, 'add', '-A');
  git(root, 'commit', '--allow-empty', '-qm', message);
  return git(root, 'rev-parse', 'HEAD');
}

/** A git repository with one commit on `main`. */
export function repository(files: Files = {}) {
  const root = folder();
  git(root, 'init', '-qb', 'main');
  commit(root, files, 'Start');
  return root;
}

export const skillFile = (name: string, description: string, body = 'Do the job well.') =>
  `---\nname: ${name}\ndescription: ${description}\n---\n\n${body}\n`;
