import { groupBy } from '../basics/group-by.js';
import type { Problem } from '../basics/problem.js';
import { nearest } from '../basics/suggest.js';
import type { Settings } from '../options/schema.js';
import { hasNamesake } from '../skills/namesakes.js';
import { skillFileOf } from '../skills/read-skill.js';
import { callsByName, type Skill } from '../skills/skill.js';
import type { Case, Project, Suite } from '../suites/case.js';

/** What the cases of a project ask of its skills, and whether there are enough of them. */
export function lintCoverage({ skills, suites, catalogs }: Project, { minimums, install }: Settings): Problem[] {
  const bySkill = groupBy(suites, (suite) => suite.skill);
  const byName = groupBy(skills, (skill) => skill.name);
  // Claude Code lists a plugin's skill whatever its `paths`.
  const isHidden = ({ frontmatter, path }: Skill): boolean =>
    Boolean(frontmatter.paths) && (install === 'alone' || !catalogs.some(({ plugins }) => plugins?.has(path)));
  return [
    ...suites.flatMap((suite) => suite.cases.flatMap((each) => lintTrigger(suite, each, byName, isHidden))),
    ...lintSharedIds(suites.filter(({ dialect }) => dialect === 'amd')),
    ...skills.flatMap((skill) => lintMinimums(skill, bySkill.get(skill) ?? [], minimums)),
  ];
}

function about(suite: Suite, each: Case): Pick<Problem, 'level' | 'file' | 'line' | 'skill' | 'caseId'> {
  return {
    level: 'warning',
    file: each.file ?? suite.path,
    line: each.line,
    skill: suite.skill?.path,
    caseId: each.id,
  };
}

function lintTrigger(
  suite: Suite,
  each: Case,
  byName: Map<string, Skill[]>,
  isHidden: (skill: Skill) => boolean,
): Problem[] {
  if (each.trigger?.expect !== 'fire') return [];
  const named = each.trigger.skill;
  const skill = named === undefined ? suite.skill : byName.get(named)?.[0];
  if (named !== undefined && !skill) {
    if (hasNamesake([...byName.values()].flat(), named)) {
      const message = `Case ${each.id} expects "${named}", which has a namesake. A trial holds one skill of each name.`;
      return [
        {
          ...about(suite, each),
          code: 'unknown-skill',
          message,
          remedy: "Check its `plugin:`, or move the case to that skill's suite.",
        },
      ];
    }
    const meant = nearest(named, byName.keys());
    const message = `Case ${each.id} expects the skill "${named}", which is not in this repository.`;
    return [{ ...about(suite, each), code: 'unknown-skill', message, remedy: meant && `Did you mean "${meant}"?` }];
  }
  if (skill && isHidden(skill) && each.overlays.length + each.fixtures.length === 0 && !each.setup) {
    const message = `Case ${each.id} expects ${skill.name} to fire, and "paths" hides it from Claude Code until a matching file is read. The case gives no file.`;
    return [
      { ...about(suite, each), code: 'hidden-by-paths', message, remedy: 'Give it a matching file under `files`.' },
    ];
  }
  if (!skill || skill.modelInvocable || callsByName(each.prompt, skill)) return [];
  const message = `Case ${each.id} expects ${skill.name} to fire, and disable-model-invocation hides it from the model.`;
  return [{ ...about(suite, each), code: 'not-invocable', message, remedy: 'Remove the flag or the expectation.' }];
}

/** AMD's ids are unique in the whole repository. */
function lintSharedIds(suites: Suite[]): Problem[] {
  const homes = new Map<string, string>();
  return suites.flatMap((suite) =>
    suite.cases.flatMap((each): Problem[] => {
      const home = homes.get(each.id);
      if (!home) homes.set(each.id, suite.path);
      const message = `The id "${each.id}" is a duplicate of one in ${home}.`;
      return home ? [{ ...about(suite, each), code: 'duplicate-id', message, remedy: 'Rename one of them.' }] : [];
    }),
  );
}

function lintMinimums(skill: Skill, suites: Suite[], minimums: Settings['minimums']): Problem[] {
  const triggers = suites.flatMap((suite) => suite.cases.flatMap((each) => each.trigger ?? []));
  const positive = triggers.filter((trigger) => trigger.expect === 'fire' && !trigger.skill).length;
  const tallies = [
    { kind: 'should-trigger', count: positive, least: skill.modelInvocable ? minimums.positive : 0 },
    { kind: 'should-not-trigger', count: triggers.length - positive, least: minimums.negative },
  ];
  return tallies
    .filter(({ count, least = 0 }) => count < least)
    .map(({ kind, count, least = 0 }) => ({
      level: 'warning',
      code: 'too-few-cases',
      message: `${skill.name} has ${count} of the ${least} ${kind} cases that "minimums" asks for.`,
      remedy: `Add ${least - count}.`,
      file: suites[0]?.path ?? skillFileOf(skill.path),
      skill: skill.path,
    }));
}
