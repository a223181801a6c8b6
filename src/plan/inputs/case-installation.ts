// What a case itself decides about the skills that are installed for it.
import { nearest } from '../../basics/suggest.js';
import { bareName, namesIn } from '../../skills/mentions.js';
import type { Catalog, Skill } from '../../skills/skill.js';
import type { Case } from '../../suites/case.js';
import { type CallPattern, singleChecks, type TextMatch } from '../../suites/check.js';
import type { SuiteCase } from '../../suites/suite-case.js';
import type { Contents } from './contents.js';
import { forSkill, siblingNamed } from './installation.js';
import { listingPluginOf } from './plugin-contents.js';
import { COMMENT } from './plugin-files.js';

/** Where agents keep loose skills, as a path or as the parts of one, and the name that follows. */
const IN_WORKSPACE = /\.(?:claude|agents)\W{1,8}skills\b\W{0,8}([\w-]*)/g;

function textsOf({ prompt, conversation }: Case): string[] {
  return conversation ? [prompt, JSON.stringify(conversation)] : [prompt];
}

/** The skills and slash commands that its checks expect the agent to load, or not to. */
function expectedBy({ checks }: Case): string[] {
  const wordsOf = (match?: TextMatch): string[] =>
    (match && ('contains' in match ? match.contains : match.pattern).replace(/\\[a-z]/gi, ' ').match(/[\w-]+/g)) ?? [];
  const ofCall = ({ name, args, patterns }: CallPattern): unknown[] =>
    (typeof name === 'string' ? [name] : wordsOf(name)).some((each) => each.toLowerCase() === 'skill')
      ? [args?.skill, args?.name, ...wordsOf(patterns?.skill), ...wordsOf(patterns?.name)]
      : [];
  const names = singleChecks(checks).flatMap((check) => {
    if (check.kind === 'fired') return [check.name];
    if (check.kind === 'tool') return ofCall(check);
    if (check.kind === 'calls') return ofCall(check.call);
    return check.kind === 'call-order' ? check.calls.flatMap(ofCall) : [];
  });
  return names.filter((name) => typeof name === 'string');
}

/**
 * Whether a case looks for an installed skill in its workspace, as in `.claude/skills/NAME/scripts/check.sh`. A plugin
 * does not lie there. `hooks` is the source of its suite's hooks, which may put the name together.
 */
export function needsLooseSkills(each: Case, skills: Skill[], hooks = ''): boolean {
  const text = [...textsOf(each), each.setup, each.checks.length > 0 && JSON.stringify(each.checks)].join('\n');
  const named = [...text.matchAll(IN_WORKSPACE)].map(([, name]) => name);
  return (named.length > 0 && skills.some(({ name }) => named.includes(name))) || hooks.search(IN_WORKSPACE) >= 0;
}

export function runsAlone({ suite, case: each }: SuiteCase, contents: Contents): boolean {
  const hooks = suite.hooks && contents.references.textOf(suite.hooks).replace(COMMENT, '');
  return needsLooseSkills(each, contents.project.skills, hooks);
}

interface Arm {
  contents: Contents;
  skill?: Skill;
  catalog?: Catalog;
}

/** What a behavior trial has on one arm. `written` is the tree that holds the case. */
export function installedFor(
  entry: SuiteCase,
  { contents, skill, catalog }: Arm,
  written: Contents,
  nameOnArm = (name: string): string => name,
): ReturnType<typeof forSkill> & { fault?: string } {
  const { case: each } = entry;
  if (!skill || each.system)
    return { skills: [], plugins: new Map(), needed: new Set(), unnamedCommands: [], displaced: [] };
  const { siblings: names = [] } = each;
  const siblings = names.flatMap((name) => siblingNamed(contents, nameOnArm(name), catalog) ?? []);
  const commands = names.filter((name) => !siblingNamed(contents, nameOnArm(name)));
  const asked = [...commands, ...expectedBy(each).map(nameOnArm)].map(bareName);
  const named = catalog?.plugins ? [...new Set([...namesIn(textsOf(each).join('\n')), ...asked])] : [];
  const installation = forSkill(contents, { skill, catalog, siblings, names: named, alone: runsAlone(entry, written) });
  // The other arm may well lack a sibling that came or went with the change.
  // So may a later plugin that shares the skill lack a command of the first.
  const isCommand = (name: string): boolean =>
    [listingPluginOf(contents, skill), ...installation.plugins.keys()].some((plugin) =>
      plugin?.callable.commands.has(bareName(name)),
    );
  const unknown = contents === written ? commands.find((name) => !isCommand(name)) : undefined;
  if (unknown !== undefined) return { ...installation, fault: unknownSibling(unknown, contents) };
  const clash = contents === written ? siblings.find((each) => installation.displaced.includes(each)) : undefined;
  if (!clash) return installation;
  const fault = `"siblings" lists ${clash.path}, and the trial has another skill called ${clash.name}. It can hold only one of each name, so rename one or remove this.`;
  return { ...installation, fault };
}

function unknownSibling(name: string, { project }: Contents): string {
  const meant = nearest(
    name,
    project.skills.map((skill) => skill.name),
  );
  return `"siblings" lists ${name}, which is no skill here and no command of its plugin. ${meant ? `Did you mean ${meant}?` : 'Correct or remove it.'}`;
}
