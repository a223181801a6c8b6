import { resolve } from 'node:path';
import { fromRoot } from '../../basics/paths.js';
import type { Tree } from '../../files/file-tree.js';
import type { Settings } from '../../options/schema.js';

const WRITTEN =
  /^(?:trials\/|(?:run|coverage|improve|regraded?)\.json$|(?:report|coverage|regraded)\.html$|report\.md$|junit\.xml$)/;

/** `--output` may lie in a skill. What an earlier run left there is about to be replaced, and no trial may read it. */
export function withoutOutput(tree: Tree, { root, output }: Settings): Tree {
  if (!output) return tree;
  const prefix = `${fromRoot(resolve(root), resolve(output))}/`.replace(/^\.?\//, '');
  const isWritten = (path: string): boolean => path.startsWith(prefix) && WRITTEN.test(path.slice(prefix.length));
  return { ...tree, files: tree.files.filter((path) => !isWritten(path)) };
}
