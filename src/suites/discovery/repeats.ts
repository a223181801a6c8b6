// Suites that are copies of others. Each would be paid for again, and would show nothing new.
import { groupBy } from '../../basics/group-by.js';
import { isUnder, lineOfFolders } from '../../basics/paths.js';
import type { Problem } from '../../basics/problem.js';
import type { Case, Project, Suite } from '../case.js';

const ARCHIVE = /(?:^|\/)[_.]?(?:archived?|archives|history|old|backups?|deprecated|drafts)$/i;

/** skill-creator keeps trigger lists beside its results, and some people their only `evals.json`. */
export const KEPT_WITH_RESULTS = /-workspace\/(?:evals\/)?[^/]+$/;

function isArchived({ path, skill, dialect }: Suite, isAskedFor: (path: string) => boolean): boolean {
  const isArchive = (folder: string): boolean => ARCHIVE.test(folder) && !folder.endsWith(`/${skill?.name}`);
  const folders = lineOfFolders(path);
  if (!skill || folders.some(isAskedFor)) return false;
  const isSpare = dialect !== 'triggers' && KEPT_WITH_RESULTS.test(path) && path.includes(`${skill.name}-workspace/`);
  return isSpare || folders.some((folder) => isArchive(folder) && !isUnder(skill.path, folder));
}

const contentOf = ({ prompt, trigger, checks, conversation, overlays, fixtures, setup, mocks }: Case): string =>
  JSON.stringify([prompt, trigger, checks, conversation, overlays, fixtures, setup, mocks]);

function repeatsIn(suites: Suite[]): Problem[] {
  const prompts = suites.flatMap(({ cases }) => [...new Set(cases.map(({ prompt }) => prompt))]);
  if (new Set(prompts).size === prompts.length) return [];
  const homes = new Map<string, string>();
  return suites
    .toSorted((a, b) => b.cases.length - a.cases.length)
    .flatMap(({ path, skill, cases }): Problem[] => {
      const contents = cases.map(contentOf);
      const [home] = contents.every((each) => homes.has(each)) ? contents.map((each) => homes.get(each)) : [];
      for (const each of home ? [] : contents) homes.set(each, path);
      if (!home) return [];
      const message = `This suite repeats cases of ${home}, so they run twice.`;
      const remedy = 'Delete it, or exclude it in skill-evals.yaml.';
      return [{ level: 'warning', code: 'repeated-suite', message, remedy, file: path, skill: skill?.path }];
    });
}

/** Leaves out the archived suites of a skill that has a live one, and warns of other copies. */
export function withoutArchived(project: Project, isAskedFor: (path: string) => boolean): Project {
  const bySkill = [...groupBy(project.suites, ({ skill }) => skill)].flatMap(([skill, own]) => (skill ? [own] : []));
  const archived = new Set(
    bySkill.flatMap((own) => {
      const old = own.filter((suite) => isArchived(suite, isAskedFor));
      const live = own.filter((suite) => !old.includes(suite));
      // A trigger list does not take the place of behavior cases.
      return old.filter(({ dialect }) => live.some((each) => each.dialect !== 'triggers' || dialect === 'triggers'));
    }),
  );
  const paths = new Set<string | undefined>([...archived].map(({ path }) => path));
  const repeats = bySkill.flatMap((own) =>
    own.length > 1 ? repeatsIn(own.filter((each) => !archived.has(each))) : [],
  );
  return {
    ...project,
    suites: project.suites.filter((suite) => !archived.has(suite)),
    leftOut: [...project.leftOut, ...[...archived].map(({ path }) => ({ path, reason: 'an archived copy' }))],
    problems: [...project.problems.filter(({ file }) => !paths.has(file)), ...repeats],
  };
}
