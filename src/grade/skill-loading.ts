import { PLUGIN_LOADING } from '../agents/refused-plugin.js';
import type { RefersTo } from '../agents/skill-names.js';
import { callsOf, type Step, type Transcript } from '../agents/transcript.js';
import type { CheckResult } from '../record/trial.js';
import { bareName } from '../skills/mentions.js';
import type { Skill } from '../skills/skill.js';
import type { Trigger } from '../suites/case.js';
import type { Check, CheckOf } from '../suites/check.js';
import { type Decision, decided, quote } from './decision.js';
import { loads } from './tool-calls.js';

const MAX_ERROR_CHARS = 600;

/** By a call of the skill, or by reading its `SKILL.md`. */
export function wasLoaded(skill: Skill, { steps }: Transcript): boolean {
  return steps.some((step) => {
    if (step.kind !== 'tool' || step.failed) return false;
    if (step.name === 'skill') return step.input.name === skill.name;
    const source = step.name === 'read' ? step.input.path : step.name === 'shell' && step.input.command;
    return String(source).replaceAll('\\', '/').includes(`/${skill.name}/SKILL.md`);
  });
}

/** Those of these slash commands that the model chose, as in `/serve`. */
export function commandsChosen(names: string[], { steps }: Transcript): string[] {
  const calls = callsOf(steps).filter(({ name, input, failed }) => name === 'skill' && input.bundled && !failed);
  const chosen = new Set(calls.map(({ input }) => bareName(String(input.name))));
  return [...chosen].flatMap((name) => (names.includes(name) ? `/${name}` : []));
}

function refused(what: string, output: string | undefined): CheckResult[] {
  const reason = `The agent refused it: ${output?.slice(0, MAX_ERROR_CHARS) || 'it gave no reason.'}`;
  return [{ kind: 'skill', text: `The ${what} loads`, outcome: 'failed', reason }];
}

/** A failed check if the agent could not load all of this skill's plugin, as when its hooks are no JSON. */
export function pluginFaultOf(skill: string | null, steps: Step[]): CheckResult[] {
  const call = callsOf(steps).find(({ nativeName, input }) => nativeName === PLUGIN_LOADING && input.name === skill);
  return call ? refused(`plugin ${String(call.input.plugin)}`, call.output) : [];
}

/**
 * A failed check if the agent refused what a prompt calls, or every call of a skill that the case is meant to use. It is
 * no fault that the agent refuses the model a skill which only users may call, or which `paths` still hides.
 */
export function refusalOf(skill: Skill, trigger: Trigger | undefined, { steps }: Transcript): CheckResult[] {
  const ofPlugin = pluginFaultOf(skill.name, steps);
  if (ofPlugin.length > 0) return ofPlugin;
  const ofSkills = callsOf(steps).filter(({ name }) => name === 'skill');
  const typed = ofSkills.find(({ input, failed }) => input.byUser && failed);
  if (typed) return refused(`skill ${String(typed.input.name)}`, typed.output);
  if (trigger && (trigger.expect !== 'fire' || trigger.skill)) return [];
  if (!skill.modelInvocable || skill.frontmatter.paths) return [];
  const calls = ofSkills.filter(({ input }) => input.name === skill.name);
  // A call with no output is part of a longer command, which may have failed for another reason.
  if (calls.length === 0 || calls.some(({ failed, output }) => !failed || output === undefined)) return [];
  return refused(`skill ${skill.name}`, calls[0]?.output);
}

export function checkFired({ name, negate }: CheckOf<'fired'>, { steps }: Transcript, refersTo?: RefersTo): Decision {
  const calls = callsOf(steps).filter((call) => call.name === 'skill' && !call.failed);
  const hasFired = calls.some((call) => loads(call, name, refersTo));
  const names = [...new Set(calls.map(({ input }) => input.name))];
  return decided(hasFired !== negate, names.length > 0 ? `These fired: ${quote(names)}.` : 'No skill fired.');
}

function lessSkillCheck(check: Check): Check[] {
  if (check.kind !== 'group') return check.kind === 'fired' && !check.negate ? [] : [check];
  const members = check.needsSkill ? [] : check.checks.map(lessSkillCheck);
  if (members.flat().length === 0) return [];
  const { rule } = check;
  const kept = typeof rule === 'string' ? rule : { ...rule, weights: rule.weights.filter((_, at) => members[at]?.[0]) };
  return [{ ...check, rule: kept, checks: members.flat() }];
}

/** For the arm that has no skill, where a check that it fired would make any skill seem to help. One check must remain. */
export function withoutSkillChecks(checks: Check[]): Check[] {
  const rest = checks.flatMap(lessSkillCheck);
  return rest.length > 0 ? rest : checks;
}
