import { posix } from 'node:path';
import { groupsOf } from '../../../basics/group-by.js';
import { isUnder } from '../../../basics/paths.js';
import { cleanPath, realPath } from '../../../files/location.js';
import { goesBy, type Skill } from '../../../skills/skill.js';
import { type Check, singleChecks } from '../../check.js';
import type { ReadContext } from '../../dialect.js';

/** By its folder's name or its frontmatter's. The suite's own skill wins over a namesake. */
export function skillNamed({ skill, skills }: ReadContext, name: string): Skill | undefined {
  return [...(skill ? [skill] : []), ...skills].find((each) => goesBy(each, name));
}

/** The skill at a path from `folder`, or else those under it. */
export function skillsAt({ root, skills }: ReadContext, folder: string, written: string): Skill[] {
  const named = posix.join(folder, cleanPath(written)).replace(/(?:^|\/)SKILL\.md$/, '') || '.';
  const path = realPath(root, named) ?? named;
  const exact = skills.filter((skill) => skill.path === path);
  return exact.length > 0 ? exact : skills.filter((skill) => isUnder(skill.path, path));
}

export function fired(context: ReadContext, name: string, negate = false): Check {
  return { kind: 'fired', name: skillNamed(context, name)?.name ?? name, negate };
}

/** The repository's skills that checks are about. They must be installed, or one that must not fire never could. */
export function skillsChecked(context: ReadContext, checks: Check[]): Skill[] {
  return singleChecks(checks).flatMap((check) => (check.kind === 'fired' && skillNamed(context, check.name)) || []);
}

export function siblingsOf(skills: Skill[], subject: Skill | undefined): string[] {
  return [...new Set(skills.map(({ name }) => name))].filter((name) => name !== subject?.name);
}

/** The one that is there most often, and of equals the first. */
export function commonest(skills: Skill[]): Skill | undefined {
  return groupsOf(skills, ({ path }) => path).sort((a, b) => b.length - a.length)[0]?.[0];
}
