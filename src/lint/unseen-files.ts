// Files that are in this folder, and that agents or CI will not see.
import { posix } from 'node:path';
import { memoize } from '../basics/memoize.js';
import { lineOfFolders } from '../basics/paths.js';
import type { Problem } from '../basics/problem.js';
import { type Tree, walk } from '../files/file-tree.js';
import { leaves, locate, realPath } from '../files/location.js';
import { readTextIfAble } from '../files/read-text.js';
import type { Settings } from '../options/schema.js';
import { frontmatterText } from '../skills/frontmatter.js';
import type { Project } from '../suites/case.js';
import { createIgnoreFilter } from '../suites/discovery/ignore-filter.js';
import { copiedPaths } from '../suites/suite-case.js';

const LITTER = /(?:^|\/)(?:__pycache__\/|\.\w+_cache\/|\.venv\/|\.DS_Store$|Thumbs\.db$)/;

/** A `skill.md` that would be a skill if its name were in capitals. A page of documentation may have that name too. */
export function lintSkillFileNames({ root, files, skills, leftOut }: Project, settings: Settings): Problem[] {
  const misnamed = leftOut
    .map(({ path }) => path)
    .filter((path) => /(?:^|\/)(?!SKILL\.md)[^/]{8}$/.test(path) && /skill\.md$/i.test(path));
  if (misnamed.length === 0) return [];
  const screen = createIgnoreFilter(new Set(files), settings, []);
  const folders = new Set(skills.map(({ path }) => path));
  return misnamed.flatMap((file): Problem[] => {
    const folder = posix.dirname(file);
    const isInSkill = lineOfFolders(folder).some((each) => folders.has(each) && (each !== '.' || folder === '.'));
    if (isInSkill || screen(folder, 'skill') || screen(file, 'suite')) return [];
    const isAmongSkills = posix.basename(posix.dirname(folder)) === 'skills';
    if (!isAmongSkills && !/^description:/m.test(frontmatterText(readTextIfAble(root, file) ?? ''))) return [];
    const message = `${file} must be named SKILL.md, in capitals, or agents do not find the skill.`;
    return [{ level: 'warning', code: 'skill-file-name', message, remedy: 'Rename it with `git mv`.', file }];
  });
}

/** A fixture that git ignores is here, and will not be in a clone. */
export function lintIgnoredFixtures({ root, files, suites }: Project): Problem[] {
  let kept: Set<string> | undefined;
  const ignoredAt = memoize((written: string): string | undefined => {
    kept ??= new Set(files);
    const path = kept.has(written) ? undefined : realPath(root, written);
    if (path === undefined || leaves(path)) return undefined;
    const tree: Tree = { files: [], links: new Map(), ignored: [] };
    if (locate(root, path) === 'folder') walk(root, path, tree);
    else tree.files.push(path);
    return tree.files.find((file) => !kept?.has(file) && (file === path || !LITTER.test(file)));
  });
  return suites.flatMap(({ path, skill, cases }) => {
    const problems = new Map<string, Problem>();
    for (const each of cases) {
      for (const ignored of copiedPaths(each).map(ignoredAt)) {
        if (ignored === undefined || problems.has(ignored)) continue;
        problems.set(ignored, {
          level: 'warning',
          code: 'ignored-fixture',
          message: `Git ignores the fixture ${ignored}, so CI will not have it.`,
          remedy: 'Add it with `git add -f`, or change .gitignore.',
          file: each.file ?? path,
          line: each.line,
          skill: skill?.path,
          caseId: each.id,
        });
      }
    }
    return [...problems.values()];
  });
}
