import { existsSync, statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { SetupError } from '../../basics/problem.js';
import type { Settings } from '../../options/schema.js';
import { hostSandbox } from '../../sandbox/open-sandbox.js';
import type { Command } from '../../sandbox/sandbox.js';
import type { Agent, Session, SessionSetting } from '../agent.js';
import { askProgram, ExitError } from './program.js';
import type { TargetSettings } from './variables.js';
import { userVariables } from './variables.js';

type CommandSetting = Pick<SessionSetting, 'workspace' | 'home' | 'system' | 'variables'>;

const WINDOWS = process.platform === 'win32';
/** The shell's statuses for a program that it cannot run or find. */
const CANNOT_RUN = WINDOWS ? [9009] : [126, 127];
const PLAIN_PATH = /^[\p{L}\p{N} _@+./\\-]+$/u;
const WORDS = /(?:"[^"]*"|'[^']*'|[^\s"'|&;<>])+|[|&;<>]+/g;

/**
 * The command was typed in the repository but runs in the workspace, so words that name the repository's files
 * become absolute paths. Files that the workspace has too, and the targets of redirections, are left alone.
 */
function withAbsolutePaths(command: string, root: string, workspace?: string): string {
  let before = ';';
  return command.replace(WORDS, (word) => {
    const isOutput = before.includes('>');
    // A bare word is a program on PATH or a subcommand, whatever files there are.
    const looksLikeFile = /^[|&;]|^\w+=/.test(before) ? /[\\/]/ : /[.\\/]/;
    before = word;
    const path = word.replace(/^(["'])(.*)\1$/, '$2');
    if (isOutput || isAbsolute(path) || !PLAIN_PATH.test(path) || !looksLikeFile.test(path)) return word;
    const file = join(root, path);
    if ((workspace && existsSync(join(workspace, path))) || !existsSync(file) || !statSync(file).isFile()) return word;
    return WINDOWS ? `"${file}"` : `"$SKILL_EVALS_ROOT"/${word}`;
  });
}

/** Whether `--cli` runs or reads something of the checkout. It then has only the head to show, as a suite's target has. */
export function usesCheckout({ cli, root }: Pick<Settings, 'cli' | 'root'>): boolean {
  const command = cli && withAbsolutePaths(cli, root);
  return !!command && (command.includes('SKILL_EVALS_ROOT') || command.includes(root));
}

function inShell(command: string, env: Record<string, string>): Command {
  if (!WINDOWS) return { file: '/bin/sh', args: ['-c', command], env };
  // As an argument its quotes would be escaped in a way that cmd.exe does not read.
  return {
    file: 'cmd.exe',
    args: ['/d', '/c', '%SKILL_EVALS_COMMAND%'],
    env: { ...env, SKILL_EVALS_COMMAND: command },
  };
}

/** The user typed the command, so it runs as theirs would: on the host, with their variables and sign-ins. */
export function openCommand(
  flag: string,
  command: string,
  settings: TargetSettings,
  env: NodeJS.ProcessEnv,
  place: CommandSetting,
): Session {
  const host = hostSandbox(settings, env);
  const variables = {
    ...userVariables(env),
    ...place.variables,
    PWD: place.workspace,
    SKILL_EVALS_ROOT: settings.root,
  };
  const launch = {
    ...inShell(withAbsolutePaths(command, settings.root, place.workspace), variables),
    cwd: place.workspace,
    home: place.home,
    writable: [],
    readable: [],
  };
  // A command remembers nothing, so a later turn brings the earlier ones along.
  const earlier: string[] = [];
  return {
    async send(turn) {
      const asked = earlier.length ? [...earlier, `User: ${turn.prompt}`] : [turn.prompt];
      const prompt = [...(place.system ? [place.system] : []), ...asked].join('\n\n');
      try {
        const reply = await askProgram(`The ${flag} command`, host, launch, { ...turn, prompt });
        earlier.push(`User: ${turn.prompt}`, `Assistant: ${reply.answer}`);
        return reply;
      } catch (error) {
        if (!(error instanceof ExitError) || !CANNOT_RUN.includes(error.code ?? 0)) throw error;
        throw SetupError.of(
          'bad-command',
          error.message,
          `Check that the program of ${flag} exists and is executable.`,
        );
      }
    },
    close: () => host.close(),
  };
}

/** `--cli`: the prompt on standard input, the answer on standard output. */
export function commandAgent(command: string, settings: TargetSettings, env: NodeJS.ProcessEnv): Agent {
  return { name: 'command', open: async (setting) => openCommand('--cli', command, settings, env, setting) };
}
