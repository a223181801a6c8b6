import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { literalPattern } from '../../basics/literal-pattern.js';
import { isUnder } from '../../basics/paths.js';
import { someOf } from '../../basics/phrases.js';
import { underGlobs } from '../../files/globs.js';
import { cleanPath } from '../../files/location.js';
import { readTextIfAble } from '../../files/read-text.js';
import { OPTIONS, type OptionInfo } from '../../options/option-list.js';
import type { Settings } from '../../options/schema.js';
import type { Note } from '../../record/run-record.js';
import { skillFileOf } from '../../skills/read-skill.js';
import type { Skill } from '../../skills/skill.js';
import type { Case, Project } from '../../suites/case.js';
import { skillsCalled } from '../../suites/discovery/link.js';
import type { SuiteCase } from '../../suites/suite-case.js';

function differing(wanted: (option: OptionInfo) => boolean, head: Settings, base: Settings): OptionInfo[] {
  return OPTIONS.filter((option) => wanted(option) && !isDeepStrictEqual(head[option.key], base[option.key]));
}

function withValues(settings: Settings, options: OptionInfo[], pick: (key: keyof Settings) => unknown): Settings {
  return { ...settings, ...Object.fromEntries(options.map(({ key }) => [key, pick(key)])) };
}

/** The settings that judge a change, each from the side that its option declares. Flags are in both, so a flag wins. */
export function withBasePolicy(head: Settings, base: Settings): { settings: Settings; notes: Note[] } {
  const held = differing(({ from }) => from === 'base', head, base);
  const joined = differing(({ from }) => from === 'both', head, base);
  const settings = withValues(
    withValues(head, held, (key) => base[key]),
    joined,
    (key) => [...new Set([head[key], base[key]].flat())],
  );
  const notes = joined.flatMap(({ key, name }): Note[] => {
    const kept = new Set<unknown>([head[key]].flat());
    const gone = [base[key]].flat().flatMap((entry) => (kept.has(entry) ? [] : String(entry)));
    const message = `This change takes ${someOf(gone)} out of ${name}. That still counts in this run, and will not once it is merged.`;
    return gone.length > 0 ? [{ code: 'list-shortened', message }] : [];
  });
  if (held.length === 0) return { settings, notes };
  const names = held.map(({ name }) => name).join(', ');
  const message = `This change edits ${names} in the configuration. The base's values apply until it is merged.`;
  return { settings, notes: [{ code: 'bar-from-base', message }, ...notes] };
}

/** The settings of the base's tree and arm: those that judge the change, with its own agent, links and custom checks. */
export function onBase(settings: Settings, base: Settings): Settings {
  const own = OPTIONS.filter(({ arm }) => arm);
  return { ...withValues(settings, own, (key) => base[key]), link: base.link, keys: base.keys, checks: base.checks };
}

/** How a change of configuration makes the arms differ, if it does. */
export function armChange(head: Settings, base: Settings): string | undefined {
  const names = differing(({ arm }) => arm, head, base).map(({ name }) => name);
  return names.length > 0 ? `the configuration changes ${names.join(', ')}` : undefined;
}

/** The base's links hold while their skill is in its place. The head's count where they take no suite from it. */
export function linksFor(head: Settings, baseLinks: Settings['link'], base: Project): Settings['link'] {
  const stays = (skill?: Skill): boolean => !!skill && existsSync(join(head.root, skillFileOf(skill.path)));
  const linked = base.suites.filter(({ path, skill }) => stays(skill) && existsSync(join(head.root, path)));
  const isTaken = (path: string): boolean => linked.some((suite) => isUnder(suite.path, cleanPath(path)));
  const held = Object.entries(baseLinks).filter(
    ([path, skill]) => isTaken(path) && stays(skillsCalled(base.skills, skill)[0]),
  );
  const movesNothing = ([path, skill]: [string, string]): boolean =>
    linked.every(
      (suite) => !isUnder(suite.path, cleanPath(path)) || suite.skill === skillsCalled(base.skills, skill)[0],
    );
  return Object.fromEntries([...Object.entries(head.link).filter(movesNothing), ...held]);
}

/** The `SKILL.md` of each skill that the head's own `exclude` names and the base did not have, as a glob for it alone. */
export function excludedSkills(head: Project, base: Project, exclude: string[]): string[] {
  const evaluated = new Set(base.skills.map(({ path }) => path));
  const files = head.skills.flatMap(({ path }) => (evaluated.has(path) ? [] : skillFileOf(path)));
  return files.filter(underGlobs(exclude)).map((file) => file.replace(/[*?[\]{}()!+@|]/g, '[$&]'));
}

/** The base's mapping of keys holds. The head's counts for a key that none of the base's suites has, which it cannot hide. */
export function keysFor(head: Settings, baseKeys: Settings['keys'], base: Project): Settings['keys'] {
  const written = base.suites.flatMap(({ path, cases }) => [
    readTextIfAble(base.root, path) ?? '',
    // A table's header is read in another spelling than it is written in.
    ...cases.flatMap(({ raw = {} }) => Object.keys(raw).map((key) => `${key}:`)),
  ]);
  const isNew = ([key]: [string, unknown]): boolean => {
    const pattern = new RegExp(`(?<![\\w-])${literalPattern(key)}["']?\\s*:`);
    return !written.some((text) => pattern.test(text));
  };
  return { ...baseKeys, ...Object.fromEntries(Object.entries(head.keys).filter(isNew)) };
}

/** The head's own `exclude` silences the suites that the base did not evaluate, and those that no longer load. */
export function withoutExcluded(head: Project, base: Project, exclude: string[]): Project {
  const isExcluded = underGlobs(exclude);
  const evaluated = new Set(base.suites.map(({ path }) => path));
  const suites = head.suites.filter(({ path }) => evaluated.has(path) || !isExcluded(path));
  const broken = head.broken.filter(({ path }) => !isExcluded(path));
  const kept = new Set([...suites, ...broken].map(({ path }) => path));
  const silenced = new Set([...head.suites, ...head.broken].flatMap(({ path }) => (kept.has(path) ? [] : path)));
  const leftOut = [...silenced].map((path) => ({ path, reason: 'excluded in skill-evals.yaml' }));
  const problems = head.problems.filter(({ file = '' }) => !silenced.has(file));
  return { ...head, suites, broken, problems, leftOut: [...head.leftOut, ...leftOut] };
}

/** The parts of a case that say how hard it is to pass and what a failure costs. */
export function casePolicyOf(entry: Case): Pick<Case, 'severity' | 'purpose' | 'rule' | 'trials'> {
  return { severity: entry.severity, purpose: entry.purpose, rule: entry.rule, trials: entry.trials };
}

/** Dialects differ in their default trials and pass rule, and a file may become another when a case is added or removed. */
export function isPolicyEdited(now: SuiteCase, before: SuiteCase): boolean {
  const kept = now.suite.dialect === before.suite.dialect ? {} : { rule: before.case.rule, trials: before.case.trials };
  return !isDeepStrictEqual({ ...casePolicyOf(now.case), ...kept }, casePolicyOf(before.case));
}
