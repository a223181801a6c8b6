import { pathToFileURL } from 'node:url';
import { folder, git } from '../support/folders.js';

/** A checkout as actions/checkout makes it: one commit, detached, with no history. */
export function shallowCheckout(origin: string, ref: string) {
  const root = folder();
  git(root, 'init', '-q');
  git(root, 'remote', 'add', 'origin', pathToFileURL(origin).href);
  git(root, 'fetch', '-q', '--depth=1', 'origin', ref);
  git(root, 'checkout', '-q', '--detach', 'FETCH_HEAD');
  return root;
}

export function cloneOf(origin: string, ...flags: string[]) {
  const root = folder();
  git(root, 'clone', '-q', ...flags, origin, '.');
  return root;
}
