// Checks that a skill or a slash command does not fire, by a name that the change has taken from it. They cannot fail.

import { posix } from 'node:path';
import { RENAME_SIMILARITY } from '../../changes/lineage.js';
import { readFrontmatter } from '../../skills/frontmatter.js';
import { bareName } from '../../skills/mentions.js';
import { isForUsersOnly, skillFileOf } from '../../skills/read-skill.js';
import { similarity, wordsOf } from '../../skills/wording.js';
import { type Check, singleChecks } from '../../suites/check.js';
import { casesOf, type SuiteCase } from '../../suites/suite-case.js';
import { installedFor } from '../inputs/case-installation.js';
import type { Contents } from '../inputs/contents.js';
import { firstCatalogsIn } from '../inputs/plugin-contents.js';
import type { Impact } from './impact.js';
import type { Dropped } from './loss.js';

/** A skill or a command that a trial has, and one of its names in lower case. */
interface Loadable {
  file: string;
  name: string;
  /** What may stand before the name: its plugin, and a command's folder. */
  prefixes: string[];
}

function loadablesOf(entry: SuiteCase, contents: Contents): Loadable[] {
  const { skill } = entry.suite;
  const catalog = skill && firstCatalogsIn(contents).get(skill.path);
  const { skills, plugins } = installedFor(entry, { contents, skill, catalog }, contents);
  const ofSkills = skills.flatMap(({ path, name, frontmatter }) => {
    const prefixes = contents.project.catalogs.flatMap((each) => each.plugins?.get(path)?.name ?? []);
    const names = [name, String(frontmatter.name ?? name)];
    return names.map((each) => ({ file: skillFileOf(path), name: bareName(each), prefixes }));
  });
  const ofCommands = [...plugins.keys()].flatMap(({ plugin, callable }) =>
    [...callable.commands].flatMap(([name, files]) =>
      files.map((file) => ({ file, name, prefixes: [plugin.name, ...posix.relative(plugin.folder, file).split('/')] })),
    ),
  );
  return [...ofSkills, ...ofCommands];
}

/** A user's shortcut of the same name is not what a check forbids, if the model is offered something by that name. */
function meantBy(name: string, all: Loadable[], { references }: Contents): Loadable[] {
  const named = all.filter((each) => answersTo(each, name));
  const offered = named.filter(({ file }) => !isForUsersOnly(readFrontmatter(file, references.textOf(file)).values));
  return offered.length > 0 ? offered : named;
}

function answersTo({ name, prefixes }: Loadable, written: string): boolean {
  const before = written.replace(/^\//, '').split(':').slice(0, -1);
  return bareName(written) === name && before.every((each) => prefixes.includes(each));
}

/** What the head has of it, by the surest sign that anything has. Its name counts last, since an alias may take that. */
function successorsOf(then: Loadable, onHead: Loadable[], onBase: Loadable[], { trees, lineage }: Impact): Loadable[] {
  const fileOnBase = ({ file }: Loadable): string => {
    const skill = posix.basename(file) === 'SKILL.md' && lineage.skills.get(posix.dirname(file));
    return skill ? skillFileOf(skill.path) : file;
  };
  const baseFiles = new Set(onBase.map(({ file }) => file));
  const added = onHead.filter((now) => !baseFiles.has(fileOnBase(now)));
  const words = wordsOf(trees.base.references.textOf(then.file));
  const alike = added.filter(
    ({ file }) => similarity(words, wordsOf(trees.head.references.textOf(file))) >= RENAME_SIMILARITY,
  );
  const keepsName = ({ name }: Loadable): boolean => name === then.name;
  const signs = [
    onHead.filter((now) => fileOnBase(now) === then.file),
    alike.filter(keepsName),
    alike.filter((now) => !onBase.some(({ name }) => name === now.name)),
    added.filter(keepsName),
  ];
  return signs.find((found) => found.length > 0) ?? [];
}

function forbiddenBy(check: Check): string[] {
  const ofCall = (tool: unknown, { skill, name }: Record<string, unknown> = {}): string[] =>
    String(tool).toLowerCase() === 'skill' ? [skill, name].filter((each) => typeof each === 'string') : [];
  if (check.kind === 'fired') return check.negate ? [check.name] : [];
  if (check.kind === 'tool') return check.negate ? ofCall(check.name, check.args) : [];
  return check.kind === 'calls' && (check.negate || check.max === 0) ? ofCall(check.call.name, check.call.args) : [];
}

export function disarmedChecks(impact: Impact): Dropped[] {
  return casesOf(impact.head).flatMap((entry) => {
    const { suite, case: each } = entry;
    const before = impact.lineage.cases.get(each);
    const names = singleChecks(each.checks).flatMap(forbiddenBy);
    if (!before || names.length === 0) return [];
    const [onHead, onBase] = [loadablesOf(entry, impact.trees.head), loadablesOf(before, impact.trees.base)];
    const forbidden = new Set(onHead.flatMap((now) => (names.some((name) => answersTo(now, name)) ? now.file : [])));
    return names.flatMap((name) => {
      const [freed] = meantBy(name, onBase, impact.trees.base)
        .map((then) => successorsOf(then, onHead, onBase, impact))
        .flatMap((successors) => (successors.some(({ file }) => forbidden.has(file)) ? [] : successors));
      if (!freed) return [];
      const message = `Case ${each.id} of ${suite.path} forbids ${name}, which is now ${freed.file} and no longer has that name. Give it the new name.`;
      return { file: each.file ?? suite.path, line: each.line, message, skill: suite.skill, cases: [before] };
    });
  });
}
