import { posix } from 'node:path';
import { memoize } from '../../basics/memoize.js';
import { lineOfFolders } from '../../basics/paths.js';
import { matchingGlobs } from '../../files/globs.js';
import type { Settings } from '../../options/schema.js';

const TEMPLATE = /^[_.]*(?:skill[-_])?templates?(?:[-_]skill)?$|\{\{/i;
const TEST_DATA = /^_*(?:test[-_]?data|(?:test[-_])?fixtures?|mocks?|snapshots)_*$/i;
const TESTS = /^_*(?:tests?|evals?|evaluations)_*$/i;
const RESOURCES = /^(?:assets|examples?|references?|files|setup)$/i;
const RESULTS = /^(?:(?:eval[-_])?results|eval[-_]runs|iteration-\d+)$/i;

/** The folder among whose references an `evals.*` lies. */
export function keeperOf(path: string): string | undefined {
  return /^(.+)\/references\/(?:evals\/)?evals\.\w+$/.exec(path)?.[1];
}

/** A `kept-suite` lies at the top of skill-creator's results or among a skill's references, and may be the only copy. */
type Kind = 'skill' | 'suite' | 'kept-suite';

/** Says why a skill's folder or a suite's path is to be left out, if it is. */
export type IgnoreFilter = (path: string, kind: Kind) => string | undefined;

export function createIgnoreFilter(files: ReadonlySet<string>, settings: Settings, named: string[]): IgnoreFilter {
  const isExcluded = matchingGlobs(settings.exclude);
  const isIncluded = matchingGlobs(settings.include);
  const isSkill = (folder: string): boolean => folder !== '.' && files.has(`${folder}/SKILL.md`);
  const results = resultPaths(files);
  const skillFolders = [...files].filter((file) => file.endsWith('/SKILL.md')).map(posix.dirname);
  const skillNames = new Set(
    skillFolders.map((folder) => posix.basename(folder)).filter((name) => !TEMPLATE.test(name)),
  );

  const isAboutTemplates = memoize(
    (folder: string): boolean =>
      /(?:^|\/)skills\/templates$/.test(folder) &&
      isSkill(folder) &&
      [...files].some((file) => file.startsWith(`${folder}/evals/`)),
  );

  const folderReason = (folder: string, kind: Kind): string | undefined => {
    const name = posix.basename(folder);
    if (TEMPLATE.test(name) && !isAboutTemplates(folder)) return 'a template';
    if (isSkill(folder)) return undefined;
    if (results.has(folder) && kind !== 'kept-suite') return 'saved results';
    // A plugin or a group of skills may be called anything.
    if (/(?:^|\/)(?:plugins|skills)$/.test(posix.dirname(folder))) return undefined;
    // `evals/setup/` holds the suites of a skill called `setup`.
    if (kind !== 'skill' && skillNames.has(name) && !lineOfFolders(folder).some(isSkill)) return undefined;
    if (RESULTS.test(name)) return 'saved results';
    if (TEST_DATA.test(name) || (kind === 'skill' && TESTS.test(name))) return 'test data';
    const owner = posix.dirname(folder);
    const isOwned = lineOfFolders(owner).some((each) => isSkill(each) || TESTS.test(posix.basename(each)));
    const isOfRootSkill = owner === '.' && files.has('SKILL.md');
    return RESOURCES.test(name) && (isOwned || isOfRootSkill) ? 'an example or a fixture' : undefined;
  };

  return (path, kind) => {
    if (named.includes(path)) return undefined;
    const paths = kind === 'skill' ? [posix.join(path, 'SKILL.md'), ...lineOfFolders(path)] : lineOfFolders(path);
    if (paths.some(isExcluded)) return 'excluded in skill-evals.yaml';
    if (paths.some(isIncluded)) return undefined;
    if (kind === 'suite' && results.has(path)) return 'saved results';
    const keeper = kind === 'kept-suite' ? keeperOf(path) : undefined;
    const home = keeper && isSkill(keeper) ? keeper : posix.dirname(path);
    for (const folder of lineOfFolders(kind === 'skill' ? path : home)) {
      const reason = folderReason(folder, kind);
      // If the user named this folder, the folders above it are not looked at.
      if (named.includes(folder)) return undefined;
      if (reason) return reason;
    }
    return undefined;
  };
}

/** skill-creator's `<skill>-workspace` folders and our own output folders. `google-workspace` may be a real skill. */
function resultPaths(files: ReadonlySet<string>): Set<string> {
  const found = new Set<string>();
  for (const file of files) {
    const folder = posix.dirname(file);
    if (file.endsWith('/run.json') && files.has(`${folder}/report.html`)) {
      // A run that was written among the suites must not hide them.
      for (const path of TESTS.test(posix.basename(folder)) ? [file, `${folder}/trials`] : [folder]) found.add(path);
    }
    const [, workspace, skill = '', inside = ''] = /^((.*?)-workspace)\/([^/]*)/.exec(file) ?? [];
    const isResults = /^(?:iteration|eval)-|snapshot/.test(inside) || files.has(`${skill}/SKILL.md`);
    if (workspace && isResults) found.add(workspace);
  }
  return found;
}
