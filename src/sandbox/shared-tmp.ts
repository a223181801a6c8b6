import { lstatSync, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { tryOr } from '../basics/try-or.js';
import type { Launch } from './sandbox.js';
import type { View } from './visible-paths.js';

/** The folder that is mounted as `/tmp`, and the places in that which first get an empty folder laid over them. */
export interface SharedTmp {
  source: string;
  covers: string[];
}

/**
 * Much of a view lies under `/tmp`. The covers keep its mount points out of a folder where another process could have
 * left links in their way. Undefined where the launch shares none or that cannot be done, and `/tmp` is then its own.
 */
export function sharedTmp({ tmp }: Launch, { layers, links }: View): SharedTmp | undefined {
  const paths = [...layers, ...links].map(({ path }) => path);
  if (!tmp || paths.includes('/tmp') || links.some(({ path }) => /^\/tmp\/[^/]+$/.test(path))) return undefined;
  const names = [...new Set(paths.flatMap((path) => /^\/tmp\/([^/]+)/.exec(path)?.[1] ?? []))];
  const makeRoom = (name: string): boolean => {
    if (!statSync(join('/tmp', name)).isDirectory()) return false;
    tryOr(() => mkdirSync(join(tmp, name)), undefined);
    return lstatSync(join(tmp, name)).isDirectory();
  };
  if (!tryOr(() => names.every(makeRoom), false)) return undefined;
  return { source: tmp, covers: names.map((name) => `/tmp/${name}`).filter((path) => !paths.includes(path)) };
}
