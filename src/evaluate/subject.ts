import * as z from 'zod';
import { checkArgument } from '../basics/argument.js';
import { someOf } from '../basics/phrases.js';
import { type Problem, SetupError } from '../basics/problem.js';
import { nearest } from '../basics/suggest.js';
import type { SettingsInput } from '../options/schema.js';
import { narrow } from '../plan/select/filters.js';
import type { Skill } from '../skills/skill.js';
import { skillsMeantBy } from '../suites/discovery/by-hand.js';
import { loadProject } from '../suites/project.js';
import { configure } from './configure.js';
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

async function whyNoCase(typed: string, given: SettingsInput): Promise<Pick<Problem, 'message' | 'remedy'>> {
  const { own } = await configure(given, {});
  const project = await loadProject(own.root, own);
  const [skill] = skillsMeantBy(own, typed, project);
  if (skill) {
    const remedy = `\`skill-evals init --skill ${skill.name}\` starts a file of them.`;
    return { message: `${skill.name} has no cases.`, remedy };
  }
  const meant = nearest(
    typed,
    project.skills.map(({ name }) => name),
  );
  const remedy = meant ? `Did you mean ${meant}?` : '`skill-evals list` shows what was found.';
  return { message: `No skill is called ${typed}.`, remedy };
}

/** Planning words its refusals for a run, and names flags that an experiment does not have. */
export async function reworded(problem: Problem, given: SettingsInput): Promise<Problem> {
  const { code, message } = problem;
  if (code === 'unconfirmed-cost') return { ...problem, remedy: 'Pass --yes to go ahead, with --max-cost for a cap.' };
  const [typed] = [given.skill ?? []].flat();
  if (code !== 'no-match' || typed === undefined) return problem;
  if (message.startsWith('--skill ')) return { ...problem, ...(await whyNoCase(typed, given)) };
  const filtered = 'No case that the filters match';
  if (!message.startsWith(filtered) || given.only?.length || given.tag?.length) return problem;
  return { ...problem, message: `No case of ${typed}${message.slice(filtered.length)}`, remedy: undefined };
}
