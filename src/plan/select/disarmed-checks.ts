// Checks that a skill or a slash command does not fire, by a name that the change has taken from it. They cannot fail.
import { RENAME_SIMILARITY } from '../../changes/lineage.js';
import { bareName } from '../../skills/mentions.js';
import { goesBy, type Skill } from '../../skills/skill.js';
import { similarity, wordsOf } from '../../skills/wording.js';
import { type Check, singleChecks } from '../../suites/check.js';
import { casesOf } from '../../suites/suite-case.js';
import type { Contents } from '../inputs/contents.js';
import { siblingNamed } from '../inputs/installation.js';
import { firstCatalogsIn, listingPluginOf, type PluginContents } from '../inputs/plugin-contents.js';
import type { Impact } from './impact.js';
import type { Dropped } from './loss.js';

/** What a name meant on the base, as the head has it. */
interface Successor {
  path: string;
  answersTo(name: string): boolean;
}

function skillAnswers({ project }: Contents, skill: Skill, name: string): boolean {
  const [, prefix, bare = name] = /^\/?(?:([^:]+):)?(.*)/s.exec(name) ?? [];
  const isInPlugin = project.catalogs.some(({ plugins }) => plugins?.get(skill.path)?.name === prefix);
  return goesBy(skill, bare) && (prefix === undefined || isInPlugin);
}

function skillAfter(name: string, own: Skill | undefined, { trees, head, lineage }: Impact): Successor | undefined {
  const meant = siblingNamed(trees.base, name.replace(/^\//, ''), own && firstCatalogsIn(trees.base).get(own.path));
  if (!meant || !skillAnswers(trees.base, meant, name)) return undefined;
  const skill = head.skills.find(({ path }) => lineage.skills.get(path)?.path === meant.path);
  return skill && { path: skill.path, answersTo: (each) => skillAnswers(trees.head, skill, each) };
}

/** The files of a plugin's commands that go by a name. What stands before it is the plugin's name, or a folder's. */
function commandsCalled({ plugin, callable }: PluginContents, name: string): string[] {
  const [first, ...rest] = name.replace(/^\//, '').split(':');
  const files = callable.commands.get(bareName(name)) ?? [];
  if (rest.length === 0 || first === plugin.name) return files;
  return files.filter((file) => file.endsWith(`/${first}/${rest.join('/')}.md`));
}

/** A command of the suite's own plugin is the same if it keeps its name, or else half of its words. */
function commandAfter(name: string, [now, then]: (Skill | undefined)[], { trees }: Impact): Successor | undefined {
  const [head, base] = [now && listingPluginOf(trees.head, now), then && listingPluginOf(trees.base, then)];
  const [before] = base ? commandsCalled(base, name) : [];
  if (!head || !base || !before) return undefined;
  const words = wordsOf(trees.base.references.textOf(before));
  const added = [...head.callable.commands].flatMap(([each, files]) => (base.callable.commands.has(each) ? [] : files));
  const path =
    commandsCalled(head, name)[0] ??
    head.callable.commands.get(bareName(name))?.[0] ??
    added.find((file) => similarity(words, wordsOf(trees.head.references.textOf(file))) >= RENAME_SIMILARITY);
  return path ? { path, answersTo: (each) => commandsCalled(head, each).includes(path) } : undefined;
}

function forbiddenBy(check: Check): string[] {
  const ofCall = (tool: unknown, { skill, name }: Record<string, unknown> = {}): string[] =>
    String(tool).toLowerCase() === 'skill' ? [skill, name].filter((each) => typeof each === 'string') : [];
  if (check.kind === 'fired') return check.negate ? [check.name] : [];
  if (check.kind === 'tool') return check.negate ? ofCall(check.name, check.args) : [];
  return check.kind === 'calls' && (check.negate || check.max === 0) ? ofCall(check.call.name, check.call.args) : [];
}

export function disarmedChecks(impact: Impact): Dropped[] {
  return casesOf(impact.head).flatMap(({ suite, case: each }) => {
    const before = impact.lineage.cases.get(each);
    if (!before) return [];
    const names = singleChecks(each.checks).flatMap(forbiddenBy);
    return names.flatMap((name) => {
      const own = before.suite.skill;
      const after = commandAfter(name, [suite.skill, own], impact) ?? skillAfter(name, own, impact);
      if (!after || names.some(after.answersTo)) return [];
      const message = `Case ${each.id} of ${suite.path} forbids ${name}, which is now ${after.path} and no longer has that name. Give it the new name.`;
      return { file: each.file ?? suite.path, line: each.line, message, skill: suite.skill, cases: [before] };
    });
  });
}
