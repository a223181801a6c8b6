import { basename, dirname, join, resolve } from 'node:path';
import { parse } from 'shell-quote';
import { parseJson } from '../../basics/json.js';
import { isWithin } from '../../basics/paths.js';
import type { SessionSetting } from '../agent.js';
import { readOnlyOperands } from '../read-only-command.js';
import { normalise } from '../tool-table.js';
import type { ToolCall } from '../transcript.js';
import type { CommandItem } from './events.js';

export const SKILLS_FOLDER = '.agents/skills';

const NATIVE_NAME = 'exec_command';
/** The model can choose any program as its shell, so only the system's own shells are unwrapped. */
const SHELL = /^(?:\/usr|\/usr\/local|\/opt\/homebrew)?\/bin\/(?:ba|z|da)?sh$/;
const PRINTERS = new Set(['cat', 'sed', 'head', 'tail', 'nl', 'awk', 'less', 'more', 'bat']);
const COMMAND_ARGUMENT = /\bcmd["']?\s*:\s*("(?:[^"\\]|\\.)*"|'[^']*'|`[^`]*`)/g;

type CodexFolders = Pick<SessionSetting, 'workspace' | 'home' | 'bundledSkills'>;

/** The words of each simple command of a script. */
function commandsOf(script: string): string[][] {
  const commands: string[][] = [[]];
  try {
    for (const token of parse(script.replaceAll('\n', ' ; '), (name) => `$${name}`)) {
      if (typeof token === 'string') commands.at(-1)?.push(token);
      else if (!('op' in token) || token.op !== 'glob') commands.push([]);
    }
  } catch {
    // shell-quote throws on a substitution that it cannot read. What Codex itself made of the script still counts.
    return [];
  }
  return commands;
}

/** Codex reports `/bin/bash -lc '…'` where the model wrote the script alone. */
function scriptOf(command: string): string {
  const [, shell = '', quoted = ''] = /^(\S+) -l?c (.*)$/s.exec(command) ?? [];
  if (!SHELL.test(shell)) return command;
  const [script, ...rest] = parse(quoted, (name) => `$${name}`);
  return typeof script === 'string' && rest.length === 0 ? script : command;
}

/** The files that a script prints. Codex names them only if it knows every part of the script. */
function filesPrinted(script: string, { cwd, commandActions }: Pick<CommandItem, 'cwd' | 'commandActions'>): string[] {
  const files = commandActions.flatMap(({ type, path }) => (type === 'read' && path ? resolve(cwd, path) : []));
  let folder = cwd;
  for (const [program = '', ...words] of commandsOf(script)) {
    if (program === 'cd') folder = resolve(folder, words[0] ?? '.');
    else if (PRINTERS.has(program) && !words.includes('-i')) files.push(...words.map((word) => resolve(folder, word)));
  }
  return [...new Set(files)];
}

/** Codex has no tool for skills: one fires when the model reads its `SKILL.md`. */
function firingOf(file: string, { workspace, home, bundledSkills }: CodexFolders): ToolCall[] {
  if (basename(file) !== 'SKILL.md') return [];
  const root = dirname(dirname(file));
  const bundled = bundledSkills && root === join(home, '.codex/skills/.system');
  if (!bundled && root !== join(workspace, SKILLS_FOLDER)) return [];
  return [
    { name: 'skill', nativeName: NATIVE_NAME, input: { name: basename(dirname(file)), ...(bundled && { bundled }) } },
  ];
}

/** Nor has it tools to read and search, so a command that does only that in the workspace counts as one. */
function plainCall(script: string, { cwd, commandActions }: CommandItem, workspace: string): ToolCall[] {
  const [action, ...others] = commandActions;
  const inside = readOnlyOperands(script)?.every((operand) => isWithin(resolve(cwd, operand), workspace));
  if (action && others.length === 0 && inside && (action.type === 'read' || action.type === 'search')) {
    const input = { command: script, path: resolve(cwd, action.path ?? '.'), pattern: action.query ?? undefined };
    if (isWithin(input.path, workspace)) return [{ name: action.type, nativeName: NATIVE_NAME, input }];
  }
  return normalise({ [NATIVE_NAME]: ['shell'] }, NATIVE_NAME, { command: script, cwd }, workspace);
}

export function callsOfCommand(item: CommandItem, place: CodexFolders): ToolCall[] {
  const script = scriptOf(item.command);
  const firings = filesPrinted(script, item).flatMap((file) => firingOf(file, place));
  const rest = plainCall(script, item, place.workspace);
  const readsOnlySkill = firings.length > 0 && rest[0]?.name === 'read';
  return readsOnlySkill ? firings : [...firings, ...rest];
}

/** The skills that a call would load, read from its arguments or its JavaScript as the model wrote them. */
export function firingsIn(source: string, place: CodexFolders): ToolCall[] {
  return [...source.matchAll(COMMAND_ARGUMENT)].flatMap(([, literal = '']) => {
    const script = String(parseJson(literal) ?? literal.slice(1, -1));
    return filesPrinted(script, { cwd: place.workspace, commandActions: [] }).flatMap((file) => firingOf(file, place));
  });
}
