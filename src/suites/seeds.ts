import { posix } from 'node:path';
import * as z from 'zod';
import { memoize } from '../basics/memoize.js';
import { lineOfFolders } from '../basics/paths.js';
import type { Document } from '../files/document.js';
import { cleanPath, type Location, leaves, locate } from '../files/location.js';
import { text } from '../files/values.js';
import type { Case, Seed } from './case.js';
import type { Source } from './source.js';

export const inlineFileSchema = z.object({
  path: text.describe('Where the file goes in the workspace.'),
  content: z.string().optional().describe('Its text.'),
  source: text.optional().describe('A file or folder to copy, in place of `content`.'),
});

export type Staging = Pick<Case, 'overlays' | 'fixtures' | 'fault'>;

/** Where a suite's relative paths may start, in the order of trying. */
export function startingFolders(source: Source, order: ('skill' | 'suite' | 'root')[]): string[] {
  const folders = { skill: source.context.skill?.path, suite: posix.dirname(source.document.path), root: '.' };
  return [...new Set(order.flatMap((name) => folders[name] ?? []))];
}

/** Reads a case's `workspace` and `files`. What is missing becomes the case's fault, so that the others still run. */
export function readStaging(workspace: Source, files: Source | undefined, folders: string[]): Staging {
  const faults: string[] = [];
  const copy = (source: Source, written: string, to: string): Seed[] => {
    const found = findFixture(source, written, folders);
    if (found?.fault) faults.push(found.fault);
    if (!found) return [];
    // A `workspace` that names one file puts that file at the top.
    const place = found.isFile && to === '.' ? posix.basename(found.from) : to;
    return [{ kind: 'copy', from: found.from, to: place, ...(found.fault && { missing: true as const }) }];
  };
  const overlays = typeof workspace.value === 'string' ? copy(workspace, workspace.value, '.') : [];
  const fixtures = (files?.items() ?? []).flatMap((item): Seed[] => {
    if (typeof item.value === 'string') return copy(item, item.value, keptPath(item.value));
    const file = item.read(inlineFileSchema, ['description']);
    if (!file) return [];
    if (file.content === undefined) return copy(item, file.source ?? file.path, keptPath(file.path));
    const to = cleanPath(file.path);
    if (!leaves(to) && to !== '.') return [{ kind: 'text', content: file.content, to }];
    item.error('outside-workspace', `The file ${file.path} would lie outside the workspace.`, 'Use a relative path.');
    return [];
  });
  return { overlays, fixtures, ...(faults.length > 0 && { fault: faults.join(' ') }) };
}

/** Prompts quote the path as the suite has it, so it is kept, less any steps upward. */
function keptPath(written: string): string {
  return cleanPath(written).replace(/^(?:\.\.(?:\/|$)|\/|[a-z]:\/)+/i, '') || '.';
}

const locators = new WeakMap<Document, (path: string) => Location>();

/** A suite's cases mostly name the same few files. */
function locatorOf(document: Document, root: string): (path: string) => Location {
  const suite = document.path;
  const locator = locators.get(document) ?? memoize((path: string) => locate(root, path, suite));
  locators.set(document, locator);
  return locator;
}

/** Where a fixture is. Past the usual folders, people write paths from a folder of fixtures or from their plugin. */
export function fixtureAt(
  { document, context }: Source,
  written: string,
  folders: string[],
): { from: string; isFile: boolean } | undefined {
  const path = cleanPath(written);
  if (isAbsolute(path)) return undefined;
  const home = posix.dirname(document.path);
  const others = leaves(path) || leaves(home) ? [] : [`${home}/fixtures`, `${home}/files`, ...lineOfFolders(home)];
  const places = [...folders, ...others].map((folder) => posix.join(folder, path));
  // A path may also start above the repository, with the name that its author's checkout had.
  const [, below] = leaves(path) ? [] : path.split(`/${posix.basename(home)}/`);
  for (const from of below ? [...places, posix.join(home, below)] : places) {
    const location = locatorOf(document, context.root)(from);
    if (location === 'file' || location === 'folder') return { from, isFile: location === 'file' };
  }
  return undefined;
}

function isAbsolute(path: string): boolean {
  return leaves(path) && !path.startsWith('..');
}

export function findFixture(
  source: Source,
  written: string,
  folders: string[],
): { from: string; isFile?: boolean; fault?: string } | undefined {
  const found = fixtureAt(source, written, folders);
  if (found) return found;
  const path = cleanPath(written);
  // An absolute path is its author's own machine's, and is never looked up on this one. Nothing lies under a file.
  const tried = (isAbsolute(path) ? [source.document.path] : folders).map((folder) => posix.join(folder, path));
  const isOutside = (from: string): boolean => locatorOf(source.document, source.context.root)(from) === 'outside';
  const missing = tried.filter((from) => !isOutside(from));
  if (missing[0] === undefined || tried.some((from) => isOutside(from) && !leaves(from))) {
    source.error('outside-repository', `The fixture ${written} leads outside the repository.`, 'Move it inside.');
    return undefined;
  }
  const fault = `The fixture ${path} is missing.`;
  const remedy = isAbsolute(path)
    ? 'Put it in the repository, and give its relative path.'
    : `Add it as ${missing.join(' or ')}.`;
  source.warn('missing-fixture', `${fault} Its case cannot run.`, remedy);
  return { from: missing[0], fault };
}
