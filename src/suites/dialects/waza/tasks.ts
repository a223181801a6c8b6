// Where a waza suite's tasks are written.
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { isObject } from '../../../basics/json.js';
import { type Tree, walk } from '../../../files/file-tree.js';
import { cleanPath, locate } from '../../../files/location.js';
import type { Source } from '../../source.js';
import { folderOf } from '../peers/files.js';
import { sourceAt, withValue } from '../peers/reading.js';

/** A task that has not been read yet. `open` throws `SetupError` if its file cannot be parsed. */
export interface Task {
  file: string;
  open(from: Source): Source;
}

function filesAt(item: Source, written: string): string[] {
  const { root } = item.context;
  const { base, glob } = picomatch.scan(cleanPath(written));
  const start = posix.join(folderOf(item), base);
  const location = locate(root, start, item.document.path);
  if (!glob || location !== 'folder') return location === 'file' ? [start] : [];
  const tree: Tree = { files: [], links: new Map(), ignored: [] };
  walk(root, start, tree);
  const fits = picomatch(glob);
  return tree.files.filter((file) => fits(posix.relative(start, file)));
}

function rowsOf(file: Source, written: string): Task[] {
  const path = posix.join(folderOf(file), cleanPath(written));
  const [first = 1, last = Infinity] = file
    .at('range')
    .items()
    .map(({ value }) => Number(value));
  return sourceAt(file, path)
    .cases()
    .slice(first - 1, last)
    .map(({ value, pointer }) => {
      const { id, name, prompt, ...columns } = isObject(value) ? value : {};
      const task = { id: id ?? name ?? `row-${Number(pointer[0]) + 1}`, inputs: { prompt, context: columns } };
      return { file: path, open: (from) => withValue(sourceAt(from, path).at(...pointer), task) };
    });
}

/** From globs, from the list itself, or from the rows of a data file. Throws `SetupError` if that cannot be read. */
export function findTasks(file: Source): Task[] {
  const { value: table } = file.at('tasks_from');
  if (typeof table === 'string') return rowsOf(file, table);
  const seen = new Set<string>();
  return file
    .at('tasks')
    .items()
    .flatMap((item): Task[] => {
      const { value: written } = item.at('include').value ? item.at('include') : item;
      if (typeof written !== 'string') return [{ file: file.document.path, open: (from) => from.at(...item.pointer) }];
      const paths = filesAt(item, written);
      if (paths.length === 0)
        item.warn('unread-case', `No task is at ${written}.`, "Give its path from the eval file's folder.");
      return paths
        .filter((path) => !seen.has(path) && seen.add(path))
        .map((path) => ({ file: path, open: (from) => sourceAt(from, path) }));
    });
}
