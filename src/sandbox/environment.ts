import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { quote } from 'shell-quote';
import { tryOr } from '../basics/try-or.js';
import { IDENTITY } from '../git/first-commit.js';
import type { Launch } from './sandbox.js';

const INHERITED = ['LANG', 'LC_ALL', 'TZ'];
const INHERITED_ON_WINDOWS = ['SystemRoot', 'SystemDrive', 'windir', 'ComSpec', 'PATHEXT'];
/** In a container, tells the programs of `firstOnPath` where its Node is, which a login shell's `PATH` may not. */
export const NODE_VARIABLE = 'SKILL_EVALS_NODE';
/** Bash reads this before a command or a script, unless its input is a socket. Then it reads `.bashrc`. */
export const BASH_ENV = '.bash_env';
/** Shells read these after the system's profile, which often sets `PATH` anew. */
const PROFILES = ['.profile', '.bashrc', '.zshenv', '.zshrc', '.zlogin', BASH_ENV];

/** Those of the named variables that have a value. */
export function pickVariables(env: NodeJS.ProcessEnv, names: string[]): Record<string, string> {
  return Object.fromEntries(names.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
}

export function variablesMatching(env: NodeJS.ProcessEnv, pattern: RegExp): Record<string, string> {
  const names = Object.keys(env).filter((name) => pattern.test(name));
  return pickVariables(env, names);
}

/** The user's `PATH`, and then our own Node, which a version manager's shim cannot find from a fresh home. */
export function searchPath(env: NodeJS.ProcessEnv): string[] {
  return [...new Set([...(env.PATH ?? env.Path ?? '').split(delimiter), dirname(process.execPath)])].filter(Boolean);
}

function windowsVariables(env: NodeJS.ProcessEnv, home: string): Record<string, string> {
  return {
    ...pickVariables(env, INHERITED_ON_WINDOWS),
    USERPROFILE: home,
    APPDATA: join(home, 'AppData', 'Roaming'),
    LOCALAPPDATA: join(home, 'AppData', 'Local'),
  };
}

/** The variables that name a home's temporary folder. */
export function temporaryVariables(home: string): { TMPDIR: string } {
  const folder = join(home, 'tmp');
  return { TMPDIR: folder, ...(process.platform === 'win32' && { TEMP: folder, TMP: folder }) };
}

/** What every process with this home has, beside `PATH` and the variables that it is given. */
export function ownVariables(env: NodeJS.ProcessEnv, home: string): Record<string, string> {
  return {
    ...pickVariables(env, INHERITED),
    ...(process.platform === 'win32' && windowsVariables(env, home)),
    HOME: home,
    ...temporaryVariables(home),
  };
}

/** A process that is given a proxy must still reach the gateway directly. */
function withLoopbackUnproxied(env: Record<string, string>): Record<string, string> {
  if (!Object.keys(env).some((name) => /^(https?|all)_proxy$/i.test(name))) return env;
  const spared = [env.no_proxy ?? env.NO_PROXY, '127.0.0.1', 'localhost'].filter(Boolean).join(',');
  return { ...env, NO_PROXY: spared, no_proxy: spared };
}

/** An earlier process of this home may have left a link there, which `wx` does not follow. */
function addToHome(home: string, name: string, text: string): void {
  tryOr(() => writeFileSync(join(home, name), text, { flag: 'wx' }), undefined);
}

function keepFirstOnPath(folder: string, home: string): void {
  const line = `export PATH=${quote([folder])}:"$PATH"\n`;
  // A plugin's hook, a virtual environment or a script may put another folder first. `set -x` must not show the trap.
  const again = `{ case $PATH in ${quote([folder])}:*) ;; *) ${line} esac; } 2>/dev/null`;
  // Gemini CLI runs each command in a subshell, which has the trap only with `-T`. A script goes without that, since it
  // also hands a function's `RETURN` trap to those that it calls.
  const inherit = 'case $- in *c*) set -T; esac';
  const text = `${line}[ -z "\${BASH_VERSION-}" ] || { trap ${quote([again])} DEBUG; ${inherit}; }\n`;
  for (const name of PROFILES) addToHome(home, name, text);
}

/** `PATH` from these parts, of which any may be absent. */
export function pathOf(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(delimiter);
}

/** Every variable that a process gets. Also makes its temporary folder, git identity and shells' profiles. */
export function prepareEnvironment(launch: Launch, env: NodeJS.ProcessEnv, passEnv: string[]): Record<string, string> {
  mkdirSync(temporaryVariables(launch.home).TMPDIR, { recursive: true });
  addToHome(launch.home, '.gitconfig', IDENTITY);
  if (launch.firstOnPath) keepFirstOnPath(launch.firstOnPath, launch.home);
  return withLoopbackUnproxied({
    ...(launch.firstOnPath && { BASH_ENV: join(launch.home, BASH_ENV) }),
    ...pickVariables(env, passEnv),
    ...ownVariables(env, launch.home),
    ...launch.env,
    PATH: pathOf(launch.firstOnPath, launch.env?.PATH ?? pathOf(...searchPath(env))),
  });
}
