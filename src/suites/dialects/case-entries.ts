// Reads a file's entries one by one, so that each may have its own skill and a bad one costs only itself.
import { childOf, isObject } from '../../basics/json.js';
import { isUnder } from '../../basics/paths.js';
import type { Problem } from '../../basics/problem.js';
import { nearest } from '../../basics/suggest.js';
import type { Skill } from '../../skills/skill.js';
import type { SuiteContent } from '../dialect.js';
import { Source } from '../source.js';
import type { Inherited } from '../spelling/case.js';
import { saysWhetherItFires } from '../spelling/entries.js';
import { type KeyMapping, type Meaning, meaningOf } from '../spelling/meanings.js';
import { readStandardCase, type Shared } from './standard-case.js';

type ReadCase = SuiteContent['cases'][number];

export interface Entry {
  source: Source;
  inherited: Inherited;
  /** In place of its own. */
  id?: string;
}

function skillsNamedIn(holder: unknown, mapping: KeyMapping): unknown[] {
  return Object.entries(isObject(holder) ? holder : {})
    .filter(([key]) => meaningOf(key, mapping) === 'skill')
    .flatMap(([, value]) => value);
}

/** In a skill's own file, a case may test another skill. Beside a trigger, that name is as often the rival's. */
function otherSkillOf({ value, context }: Source): string | undefined {
  const { byName: skills, settings } = context;
  const [name, ...others] = skillsNamedIn(value, settings.keys);
  const isPlain = others.length === 0 && !saysWhetherItFires(value, settings.keys);
  return isPlain && typeof name === 'string' && name !== context.skill?.name && skills.has(name) ? name : undefined;
}

/** The skill that an entry names: itself, or by a group that it lies in. */
function skillNameOf(source: Source): string | undefined {
  const { document, context, pointer } = source;
  const { skill, byName: skills, settings } = context;
  if (skill && skill.path !== '.' && isUnder(document.path, skill.path)) return otherSkillOf(source);
  const holderAt = (depth: number): unknown => pointer.slice(0, depth).reduce(childOf, document.value);
  for (let depth = pointer.length; depth > 0; depth--) {
    const [name] = skillsNamedIn(holderAt(depth), settings.keys);
    // Beside a skill that the file is linked to, a name that is no skill's is a label.
    if (typeof name === 'string' && (!skill || skills.has(name))) return name;
    const step = pointer[depth - 1];
    if (typeof step !== 'string') continue;
    // Among groups that are named after skills, `verify` is a skill too, and an unknown name is one that has gone.
    const isAmongSkills = Object.keys(Object(holderAt(depth - 1))).filter((key) => skills.has(key)).length > 1;
    const isFree = !meaningOf(step, settings.keys);
    if (skills.has(step) ? isFree || isAmongSkills : isFree && isAmongSkills && !skill) return step;
  }
  return skill ? undefined : quietSkillOf(source);
}

/** In a file of no one skill, a case that only names one that must stay out is that one's. */
function quietSkillOf({ value, context }: Source): string | undefined {
  const under = (meaning: Meaning): unknown[] =>
    Object.entries(isObject(value) ? value : {})
      .filter(([key]) => meaningOf(key, context.settings.keys) === meaning)
      .map(([, names]) => names);
  const [name, ...others] = under('other_skills').flat();
  const isPlain = others.length + under('expected_skill').length === 0;
  return isPlain && typeof name === 'string' && context.byName.has(name) ? name : undefined;
}

function withUnknownSkill(each: ReadCase, source: Source, name: string): ReadCase {
  const meant = nearest(name, source.context.byName.keys());
  const fault = `The skill "${name}" is not in this repository.`;
  source.warn('unknown-skill', `${fault} Case ${each.id} cannot run.`, meant && `Did you mean "${meant}"?`);
  return { ...each, fault };
}

/** In a file of no one skill, a case with checks belongs to the skill that it expects. */
function expectedSkillOf({ trigger, checks }: ReadCase, { context }: Source): Skill | undefined {
  if (context.skill || checks.length === 0 || trigger?.expect !== 'fire') return undefined;
  return trigger.path
    ? context.skills.find(({ path }) => path === trigger.path)
    : context.byName.get(trigger.skill ?? '');
}

function readEntry({ source, inherited, id }: Entry, shared: Shared, report: (problem: Problem) => void): ReadCase[] {
  const { document, context, pointer } = source;
  const name = skillNameOf(source);
  const named = context.byName.get(name ?? '');
  const own = new Source(document, { ...context, skill: named ?? context.skill, report }, pointer);
  const folders = named ? [...new Set([...shared.folders, named.path])] : shared.folders;
  return readStandardCase(own, { ...shared, folders }, inherited).map((read) => {
    const each = id ? { ...read, id } : read;
    if (name !== undefined && !named) return withUnknownSkill(each, own, name);
    const skill = named ?? expectedSkillOf(each, own);
    return skill ? { ...each, skill } : each;
  });
}

/** Stands for an entry that cannot be read, so that the run names it and does not pass. */
function unreadCase({ source, id }: Entry, errors: Problem[], read?: ReadCase): ReadCase {
  const fault = errors.map(({ message }) => message).join(' ');
  if (read) return { ...read, fault };
  const given = source.at('id').value;
  const own = id ?? (typeof given === 'string' || typeof given === 'number' ? String(given).trim() : '');
  const empty = { prompt: '', checks: [], overlays: [], fixtures: [], tags: [] };
  return { id: own || `unread-${source.pointer.join('-')}`, line: source.line, ...empty, fault };
}

export function readEntries(entries: Entry[], shared: Shared): ReadCase[] {
  const results = entries.map((entry) => {
    const problems: Problem[] = [];
    const [read] = readEntry(entry, shared, (problem) => void problems.push(problem));
    return { entry, read, problems, errors: problems.filter(({ level }) => level === 'error') };
  });
  const hasGoodCase = results.some(({ errors }) => errors.length === 0);
  return results.flatMap(({ entry, read, problems, errors }) => {
    const isOwnFault = hasGoodCase && errors.length > 0 && !errors.some(({ code }) => code.startsWith('outside-'));
    const each = isOwnFault ? unreadCase(entry, errors, read) : read;
    for (const problem of problems) {
      const isOfCase = isOwnFault && problem.level === 'error';
      entry.source.context.report(isOfCase ? { ...problem, caseId: each?.id } : problem);
    }
    return each ?? [];
  });
}
