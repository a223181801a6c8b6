import { posix } from 'node:path';
import { memoizeWeakly } from '../../basics/memoize.js';
import { isUnder, lineOfFolders } from '../../basics/paths.js';
import { casesOf, copiedPaths } from '../../suites/suite-case.js';
import type { Contents } from './contents.js';
import type { CopiedFile } from './fingerprints.js';

/** A suite's hooks or the `checks` module, with what it can read. Each file's `to` is from `folder`. */
export interface SuiteCode {
  file: string;
  folder: string;
  /** The folder that it may read, or the file itself. */
  reach: string;
  /** The code, the files beside it, and what it imports that is neither a skill's nor shared. They are part of the case. */
  own: readonly CopiedFile[];
  /** The suites and fixtures beside it that it does not name. They are there, and each is its own cases' input. */
  others: readonly CopiedFile[];
  /** The paths, from the root, that it names. Each arm has its own copy of the skills' and shared files there. */
  named: string[];
  /** The words of its source and of its own helpers'. */
  words: Set<string>;
}

/** What is some case's own input, or for people and runners. */
const claimedIn = memoizeWeakly(({ project }: Contents) => {
  const ofCases = casesOf(project).flatMap((entry) => [
    entry.case.file ?? entry.suite.path,
    ...copiedPaths(entry.case),
  ]);
  const paths = new Set([...ofCases, ...[...project.suites, ...project.broken].map(({ path }) => path)]);
  return (file: string, folder: string): boolean =>
    /(?:^|\/)(?:README\.md|machine\.yml)$/.test(file) ||
    lineOfFolders(file).some((path) => paths.has(path) && !isUnder(folder, path));
});

export function readSuiteCode(contents: Contents, file: string, reach: string): SuiteCode {
  const { references, evals, project } = contents;
  const folder = posix.dirname(file);
  const near = references.filesAt(reach).filter((each) => each !== file && !evals.isJournal(each));
  // In a folder that is a skill's, or that holds skills, only code of the same kind is taken to be the hooks'.
  const isCommon = folder === '.' || project.skills.some(({ path }) => isUnder(path, folder));
  const related = near.filter((each) => !isCommon || evals.has(each) || posix.extname(each) === posix.extname(file));
  const isBeside = (each: string): boolean => (isCommon ? !contents.belongsToArm(each) : !contents.isShared(each));
  const beside = related.filter(isBeside);
  const isClaimed = (each: string): boolean => claimedIn(contents)(each, folder);
  // Node looks for a linked module's imports beside its target.
  const real = (file.endsWith('.mjs') && contents.at([file])[0]?.path) || file;
  const code = [real, ...beside.filter((each) => !isClaimed(each))];
  const sourceOf = (paths: string[]): string =>
    paths.map((each) => (posix.extname(each) === posix.extname(file) ? references.textOf(each) : '')).join();
  const text = sourceOf(code);
  const isUsed = (each: string): boolean => !isClaimed(each) || text.includes(posix.basename(each));
  const { named, files } = references.from(
    folder,
    code.filter((each) => !/\.(?:md|txt)$/i.test(each)),
  );
  const imported = files.filter((each) => !evals.isJournal(each) && !contents.belongsToArm(each));
  const own = new Set([real, ...beside.filter(isUsed), ...imported]);
  const placed = (paths: string[]): CopiedFile[] =>
    contents.at(paths.sort()).map((each) => ({ ...each, to: posix.relative(folder, each.to) }));
  const others = placed(beside.filter((each) => !own.has(each)));
  const words = new Set(`${text} ${sourceOf(files)}`.match(/\w+/g));
  return { file: real, folder, reach, own: placed([...own]), others, named, words };
}
