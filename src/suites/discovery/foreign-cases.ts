// Other tools have a `case.yaml` too, which its name does not tell from one of `claude plugin eval`.
import { underAny } from '../../basics/paths.js';
import { readTextIfAble } from '../../files/read-text.js';
import { caseFoldersIn } from '../dialects/plugin-eval/folders.js';
import type { CandidateFile } from './candidates.js';

/** It goes by the text, so that a file which does not parse is still a case. */
function isForeign(root: string, folder: string, files: string[]): boolean {
  if (files.some((file) => file.startsWith(`${folder}/graders/`))) return false;
  const text = readTextIfAble(root, `${folder}/case.yaml`) ?? '';
  const has = (key: string): boolean => new RegExp(`\\b${key}["']?\\s*:`).test(text);
  return !has('schema_version') || !(has('execution') || files.includes(`${folder}/prompt.md`));
}

/** A folder of cases without those of other tools, each of which becomes a candidate of its own. */
export function withoutForeign(root: string, candidate: CandidateFile): CandidateFile[] {
  const { files = [] } = candidate;
  const folders = caseFoldersIn(files);
  const foreign = folders.filter((folder) => isForeign(root, folder, files));
  if (foreign.length === 0) return [candidate];
  const isTheirs = underAny(new Set(foreign));
  const rest =
    foreign.length < folders.length ? [{ ...candidate, files: files.filter((file) => !isTheirs(file)) }] : [];
  return [...rest, ...foreign.map((folder) => ({ path: `${folder}/case.yaml`, named: false }))];
}
