import { posix } from 'node:path';
import { isUnder } from '../../basics/paths.js';
import { entriesOf, type Tree } from '../../files/file-tree.js';
import { leaves } from '../../files/location.js';
import type { Project } from '../case.js';
import type { IgnoreFilter } from './ignore-filter.js';

type LeftOut = Project['leftOut'];

const LOOK_INTO_IGNORED = 3;

/** A committed package is part of whatever holds it, but its own skills and suites are not ours unless they are named. */
export function isInInstalled(path: string, named: string[]): boolean {
  const at = `/${path}`.lastIndexOf('/node_modules/');
  return at >= 0 && !named.some((each) => each.length >= at + 'node_modules'.length && isUnder(path, each));
}

/** The folders of the real skills, visible ones first, and what was left out. */
export function findSkillFolders(
  root: string,
  tree: Tree,
  screen: IgnoreFilter,
  named: string[],
): { folders: string[]; leftOut: LeftOut } {
  const folders = new Set<string>();
  const leftOut: LeftOut = [];
  const files = new Set(tree.files);
  for (const file of tree.files.filter((each) => /(?:^|\/)skill\.md$/i.test(each))) {
    const path = posix.dirname(file);
    const target = tree.links.get(file) ?? '';
    if (isInInstalled(file, named)) {
      leftOut.push({ path, reason: 'installed packages' });
      continue;
    }
    if (posix.basename(file) !== 'SKILL.md') {
      leftOut.push({ path: file, reason: 'agents look for SKILL.md, in capitals' });
      continue;
    }
    const isCopy = posix.basename(target) === 'SKILL.md' && files.has(target);
    const reason = isCopy ? `a symlink to ${posix.dirname(target)}` : screen(path, 'skill');
    if (reason) leftOut.push({ path, reason });
    else folders.add(path);
  }
  for (const [path, target] of tree.links) {
    if (leaves(target)) leftOut.push({ path, reason: 'a symlink that leads outside the repository' });
    else if (folders.has(target)) leftOut.push({ path, reason: `a symlink to ${target}` });
  }
  for (const path of tree.ignored) {
    if (posix.basename(path) === 'node_modules') leftOut.push({ path, reason: 'installed packages' });
    else if (holdsSkillOrSuite(root, path, LOOK_INTO_IGNORED)) leftOut.push({ path, reason: 'ignored by git' });
  }
  const isHidden = (path: string): number => Number(/^\.[^/]/.test(path));
  return { folders: [...folders].sort((a, b) => isHidden(a) - isHidden(b)), leftOut };
}

/** Ignored folders can be huge, so only their top is looked at. */
function holdsSkillOrSuite(root: string, path: string, depth: number): boolean {
  if (/^(?:SKILL\.md|evals\.(?:json|ya?ml))$/.test(posix.basename(path))) return true;
  if (depth === 0) return false;
  return entriesOf(root, path)
    .slice(0, 20)
    .some((entry) => holdsSkillOrSuite(root, `${path}/${entry.name}`, entry.isDirectory() ? depth - 1 : 0));
}
