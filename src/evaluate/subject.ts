import * as z from 'zod';
import { checkArgument } from '../basics/argument.js';
import { someOf } from '../basics/phrases.js';
import { SetupError } from '../basics/problem.js';
import { narrow } from '../plan/select/filters.js';
import type { Skill } from '../skills/skill.js';
import type { Preparation } from './prepare.js';

/** The `skill` filter for one skill's name, folder or `SKILL.md`. Throws `SetupError`. */
export function filterFor(skill: string): string[] {
  checkArgument('skill', skill, z.string("Give a skill's name or folder.").min(1, "Give a skill's name or folder."));
  return [skill.replace(/(^|[\\/])SKILL\.md$/, '$1.')];
}

/** The one skill that the filter names. Throws `SetupError`. */
export function subjectOf({ head: { project }, settings }: Preparation): Skill {
  const { covers } = narrow(project, settings);
  const [skill, ...others] = project.skills.filter((each) => covers({ path: each.path, skill: each }));
  if (skill && others.length === 0) return skill;
  const paths = someOf([skill, ...others].flatMap((each) => each?.path ?? []));
  throw SetupError.of(
    'no-match',
    `${settings.skill[0]} is not one skill${paths && `: ${paths}`}.`,
    "Give a skill's folder.",
  );
}
