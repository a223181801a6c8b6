import { readlinkSync } from 'node:fs';
import { isAbsolute, join, posix, sep } from 'node:path';
import { groupBy } from '../basics/group-by.js';
import { fromRoot, lineOfFolders } from '../basics/paths.js';
import { tryOr } from '../basics/try-or.js';

/** As many as Linux follows. */
const MAX_LINKS = 40;

/**
 * Where a path from the root leads, whether or not anything is there; undefined if it leaves the root or goes round.
 * `visit` is called for each step on the way, and gives the step's target if it is a symlink.
 */
export function followLinks(path: string, visit: (step: string) => string | undefined): string | undefined {
  const ahead = path.split('/');
  let [at, followed] = ['.', 0];
  for (let name = ahead.shift(); name !== undefined; name = ahead.shift()) {
    if (name === '' || name === '.') continue;
    if (name === '..') {
      if (at === '.') return undefined;
      at = posix.dirname(at);
      continue;
    }
    const step = at === '.' ? name : `${at}/${name}`;
    const target = visit(step);
    if (target === undefined) at = step;
    else if (isAbsolute(target) || ++followed > MAX_LINKS) return undefined;
    else ahead.unshift(...target.replaceAll(sep, '/').split('/'));
  }
  return at;
}

/** Where a symlink on disk leads, and every path on the way there. */
export function traceLink(root: string, link: string): { target?: string; steps: string[] } {
  const steps: string[] = [];
  const target = followLinks(link, (step) => {
    steps.push(step);
    const written = tryOr(() => readlinkSync(join(root, step)), undefined);
    return written && isAbsolute(written) ? fromRoot(join(root, posix.dirname(step)), written) : written;
  });
  return { target, steps };
}

/** The changed paths, and each under the links that lead to it: a skill that links to a file changes when that does. */
export function throughLinks(root: string, links: string[], changed: string[]): string[] {
  const traced = links.map((link) => ({ link, ...traceLink(root, link) }));
  const all = new Set(changed);
  const redirected = traced.filter(({ steps }) => steps.some((step) => all.has(step))).map(({ link }) => link);
  const byTarget = groupBy(traced, ({ target }) => target);
  for (const file of new Set([...changed, ...redirected])) {
    // A link may lead to a folder that holds another. Each is followed once, so that a cycle ends.
    const [paths, used] = [[file], new Set<string>()];
    for (const path of paths) {
      all.add(path);
      for (const folder of byTarget.size > 0 ? lineOfFolders(path) : []) {
        for (const { link } of byTarget.get(folder) ?? []) {
          if (!used.has(link)) paths.push(posix.join(link, folder === '.' ? path : path.slice(folder.length + 1)));
          used.add(link);
        }
      }
    }
  }
  return [...all];
}
