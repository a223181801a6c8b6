import { resolve } from 'node:path';
import { quote } from 'shell-quote';
import { isWithin } from '../basics/paths.js';
import type { ToolCall } from './transcript.js';

/**
 * By the agent's name for a tool: our name, and the agent's names for those of our arguments that it calls otherwise.
 * A key that ends in `*` gives our prefix for the other tools that begin with it.
 */
export type ToolTable = Record<string, [name: string, renamed?: Record<string, string>]>;

export function rowOf(table: ToolTable, nativeName: string): ToolTable[string] {
  const row = Object.hasOwn(table, nativeName) && table[nativeName];
  if (row) return row;
  for (let end = nativeName.length - 1; end > 0; end--) {
    const [prefix] = table[`${nativeName.slice(0, end)}*`] ?? [];
    if (prefix) return [prefix + nativeName.slice(end)];
  }
  return [nativeName];
}

const PATCHED_FILE = /^\*\*\* (Add|Update|Delete) File: (.+)\n((?:(?!\*\*\* (?:\w+ File:|End Patch)).*\n)*)/gm;

/** OpenAI's models change files with one `apply_patch` tool, in every agent. Each file of a patch is a call of ours. */
function callsOfPatch(nativeName: string, patch: string, workspace: string): ToolCall[] {
  return [...patch.replaceAll('\r\n', '\n').matchAll(PATCHED_FILE)].map(([, action, file = '', body = '']) => {
    const path = resolve(workspace, file.trim());
    return action === 'Add'
      ? { name: 'write', nativeName, input: { path, content: body.replace(/^\+/gm, '') } }
      : { name: 'edit', nativeName, input: { path, diff: body } };
  });
}

/** Gives a call the names that are the same for every agent. Paths become absolute. */
export function normalise(table: ToolTable, nativeName: string, given: unknown, workspace: string): ToolCall[] {
  const input: Record<string, unknown> = typeof given === 'object' ? { ...given } : { input: given };
  if (nativeName === 'apply_patch') {
    const calls = callsOfPatch(nativeName, String(input.patchText ?? input.input), workspace);
    if (calls.length > 0) return calls;
  }
  const [name, renamed = {}] = rowOf(table, nativeName);
  if (name.startsWith('mcp__')) return [{ name, nativeName, input }];
  for (const [ours, theirs] of Object.entries(renamed)) {
    if (input[theirs] !== undefined) input[ours] = input[theirs];
  }
  // An agent may take a leading tilde for the home folder, which the supervisor has to see.
  if (typeof input.path === 'string' && !input.path.startsWith('~')) input.path = resolve(workspace, input.path);
  if (name === 'shell') input.command = commandIn(input.cwd, input.command, workspace);
  return [{ name, nativeName, input }];
}

/**
 * A shell call that runs outside the workspace says so in its command, so that nobody takes its operands for the
 * workspace's files.
 */
function commandIn(folder: unknown, command: unknown, workspace: string): string {
  const place = resolve(workspace, typeof folder === 'string' ? folder : '.');
  return isWithin(place, workspace) ? String(command) : `cd ${quote([place])} && ${command}`;
}
