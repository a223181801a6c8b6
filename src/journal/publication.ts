import { lineOfFolders } from '../basics/paths.js';
import { listTree, readFilesAt, SUBMODULE_MODE, SYMLINK_MODE } from '../git/git-tree.js';
import { badgePath, renderBadge } from './badge.js';
import { journalsAt } from './data-branch.js';
import { notUtf8Error } from './journal-files.js';
import { type Addition, isJournal, tableFileOf, UNION_ATTRIBUTE } from './locations.js';
import { parseJournal, unseenLines } from './read.js';
import { hasUnrecordedRows, renderingOf } from './render.js';

/** File contents by path from the root. */
type Files = Map<string, string>;

function withAdditions(stored: Files, additions: Addition[]): Files {
  const changed: Files = new Map();
  for (const { path, lines } of additions) {
    const text = changed.get(path) ?? stored.get(path) ?? '';
    if (text.includes('{\0')) throw notUtf8Error(path);
    const unseen = unseenLines(text, lines.join('\n'));
    if (unseen.length > 0) changed.set(path, `${text.replace(/(?<=[^\n])$/, '\n')}${unseen.join('\n')}\n`);
  }
  return changed;
}

function badges(journals: Files, additions: Addition[]): Files {
  const added = additions.flatMap(({ path, lines }) => parseJournal(lines.join('\n'), path).records);
  const skills = [...new Set(added.map((record) => record.skill))];
  const records = [...journals]
    .filter(([, text]) => skills.some((skill) => text.includes(JSON.stringify(skill))))
    .flatMap(([path, text]) => parseJournal(text, path).records);
  return new Map(skills.map((skill) => [badgePath(skill), renderBadge(records.filter((r) => r.skill === skill))]));
}

/** What changes on the data branch: the journals with their unseen records, their tables and their skills' badges. */
export async function dataBranchFiles(root: string, tip: string | undefined, additions: Addition[]): Promise<Files> {
  const readmes = new Set(additions.map(({ path }) => tableFileOf(path)));
  const isWanted = (path: string): boolean => path.endsWith('.jsonl') || readmes.has(path);
  const stored: Files = tip ? await journalsAt(root, tip, isWanted) : new Map();
  const journals = withAdditions(stored, additions);
  if (journals.size === 0) return journals;
  const all = new Map([...stored, ...journals].filter(([path]) => !readmes.has(path)));
  const files = new Map([...journals, ...badges(all, additions)]);
  for (const [path, text] of journals) {
    const { file, update } = renderingOf(path, text, stored.get(tableFileOf(path)) ?? '');
    if (update !== undefined && isJournal(path)) files.set(file, update);
  }
  return tip ? files : files.set('.gitattributes', `${UNION_ATTRIBUTE}\n`);
}

/** What changes on the evaluated branch: the union of its records and ours, and the tables that it already has. */
export async function ownBranchFiles(root: string, tip: string, additions: Addition[]): Promise<Files> {
  const paths = additions.flatMap(({ path }) => [path, tableFileOf(path)]);
  const steps = new Set(paths.flatMap(lineOfFolders));
  const obstacle = (await listTree(root, tip)).find(
    ({ path, mode }) => steps.has(path) && (!paths.includes(path) || mode === SYMLINK_MODE || mode === SUBMODULE_MODE),
  );
  if (obstacle) throw new Error(`${obstacle.path} is a link, or a file where a folder belongs.`);
  const stored = await readFilesAt(root, tip, paths);
  const journals = withAdditions(stored, additions);
  const files = new Map(journals);
  for (const [path, text] of journals) {
    const rendering = renderingOf(path, text, stored.get(tableFileOf(path)) ?? '');
    const refreshes = isJournal(path) && rendering.table && !hasUnrecordedRows(rendering);
    if (refreshes && rendering.update !== undefined) files.set(rendering.file, rendering.update);
  }
  return files;
}
