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
  /** The code and the files beside it. They are part of the case. */
  own: readonly CopiedFile[];
  /** The suites and fixtures beside it that it does not name. They are there, and each is its own cases' input. */
  others: readonly CopiedFile[];
  /** The paths, from the root, of what it imports or names elsewhere. Each arm has its own copy of those. */
  imports: string[];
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
  const isBeside = (each: string): boolean =>
    !contents.belongsToArm(each) && (!isCommon || evals.has(each) || posix.dirname(each) === folder);
  const beside = related.filter(isBeside);
  const isClaimed = (each: string): boolean => claimedIn(contents)(each, folder);
  const code = [file, ...beside.filter((each) => !isClaimed(each))];
  const text = code.map((each) => (posix.extname(each) === posix.extname(file) ? references.textOf(each) : '')).join();
  const isUsed = (each: string): boolean => !isClaimed(each) || text.includes(posix.basename(each));
  const scripts = code.filter((each) => !/\.(?:md|txt)$/i.test(each));
  const named = references.from(folder, scripts).files.filter((each) => !evals.isJournal(each));
  const isElsewhere = (each: string): boolean => !evals.has(each) || contents.belongsToArm(each);
  const own = new Set([file, ...beside.filter(isUsed), ...named.filter((each) => !isElsewhere(each))]);
  const placed = (files: string[]): CopiedFile[] =>
    contents.at(files.sort()).map((each) => ({ ...each, to: posix.relative(folder, each.to) }));
  return {
    file,
    folder,
    reach,
    own: placed([...own]),
    others: placed(beside.filter((each) => !own.has(each))),
    imports: [...new Set([...named.filter(isElsewhere), ...related.filter((each) => !isBeside(each))])].filter(
      (each) => !own.has(each),
    ),
  };
}
