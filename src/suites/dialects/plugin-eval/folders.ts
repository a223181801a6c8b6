// Finds the folders of `claude plugin eval` by their files' names alone.
import { posix } from 'node:path';
import { groupBy } from '../../../basics/group-by.js';
import { lineOfFolders } from '../../../basics/paths.js';

const CASE_FILE = /\/(?:prompt\.md|case\.yaml)$/;
const GRADER_FILE = /\/graders\/[^/]+\.md$/;
const EVAL_FOLDER = /(?:^|[/_.-])(?:evals?|evaluations)(?:[_-][^/]*)?$/i;

/** Other tools use `prompt.md` too, so it needs graders beside it. A `case.yaml` may hold its own. */
export function caseFoldersIn(files: string[]): string[] {
  const graded = new Set(files.filter((file) => GRADER_FILE.test(file)).map((file) => posix.join(file, '../..')));
  const folders = files.flatMap((file) => {
    const folder = CASE_FILE.test(file) ? posix.dirname(file) : undefined;
    return folder && (graded.has(folder) || (file.endsWith('.yaml') && /(?:^|\/)evals\//.test(file))) ? folder : [];
  });
  const all = new Set(folders);
  // What lies in a case is its fixture.
  return [...all].filter(
    (folder) =>
      !lineOfFolders(folder)
        .slice(1)
        .some((above) => all.has(above)),
  );
}

export function isPluginEval(files: string[]): boolean {
  return caseFoldersIn(files).length > 0;
}

/** By each folder of cases, the files of those cases and of their mocks. */
export function pluginEvalFolders(files: string[]): Map<string, string[]> {
  const homeOf = (folder: string): string =>
    lineOfFolders(posix.dirname(folder)).find((above) => EVAL_FOLDER.test(above)) ?? posix.dirname(folder);
  const homes = new Map(
    caseFoldersIn(files).map((folder) => [folder, homeOf(folder) === '.' ? folder : homeOf(folder)]),
  );
  if (homes.size === 0) return new Map();
  for (const home of new Set(homes.values())) homes.set(`${home}/mocks`, home);
  const homeOfFile = (file: string): string | undefined =>
    homes.get(lineOfFolders(file).find((each) => homes.has(each)) ?? '');
  return groupBy(files.filter(homeOfFile), (file) => homeOfFile(file) ?? '');
}
