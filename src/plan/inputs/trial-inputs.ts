import { posix } from 'node:path';
import { isUnder } from '../../basics/paths.js';
import { messageOf } from '../../basics/problem.js';
import { tryOr } from '../../basics/try-or.js';
import { readableByChecks } from '../../options/checks-module.js';
import type { Arm } from '../../record/trial.js';
import { readSkill, skillFileOf } from '../../skills/read-skill.js';
import type { Skill } from '../../skills/skill.js';
import type { Case, Seed, SystemPrompt } from '../../suites/case.js';
import { forRouting, hasCustomCheck, leavesSkillUnnamed, startsInRepository } from '../../suites/suite-case.js';
import type { SelectedCase } from '../selection.js';
import { installedFor, needsLooseSkills } from './case-installation.js';
import { type Contents, withEdits } from './contents.js';
import type { CopiedFile, Files, StagedFile } from './fingerprints.js';
import { calledIn, forCatalog, type Installation } from './installation.js';
import type { SkillEdits } from './skill-edits.js';
import type { SuiteCode } from './suite-code.js';

/** Some of what a trial depends on: plain values, and lists of files that many cases share. */
export interface Part {
  values?: unknown;
  files?: Files[];
}

/** The parts that make up the case. They are the same on every arm. */
export const CASE_PARTS = ['asked', 'expected', 'checks'] as const;
/** The parts that are what users have. Each arm has its own. */
export const ARM_PARTS = ['listing', 'skill', 'plugin', 'shared', 'used', 'mounted'] as const;
export type PartName = (typeof CASE_PARTS)[number] | (typeof ARM_PARTS)[number];

/**
 * All that the repository gives to a trial of one case on one arm. Staging copies it, the cache key hashes it with the
 * agent and the settings, and selection compares it between the base and the head.
 */
export interface TrialInputs {
  parts: Partial<Record<PartName, Part>>;
  /** The arm's tree. */
  contents: Contents;
  /** All that are installed. */
  skills: Skill[];
  plugins: Installation['plugins'];
  /** In behavior: the skill that is tested, where the arm installs it. */
  subject?: Skill;
  /** In behavior: that skill, where the arm leaves it out. */
  leftOut?: Skill;
  /** In behavior: the installed skills whose files are not among the parts, since nothing in the trial names them. */
  bystanders?: Skill[];
  /** The same for the plugins' slash commands, by their bare names. */
  unnamedCommands?: string[];
  /** A skill's own files, and the others that go with it. `to` is from its folder. */
  filesOf(skill: Skill): { own: Files; around: Files };
  overlays: Files[];
  fixtures: Files[];
  /** What is done, checked and started in the workspace before the agent starts. */
  preparation: Pick<Case, 'setup' | 'requires' | 'mocks' | 'servers' | 'env'> & { inRepository: boolean };
  /** What the case's own servers run from, outside the workspace. */
  serverFiles: Files[];
  /** What `setup` and the checks run from, outside the workspace. */
  scripts: Files[];
  system?: string;
  /** The hooks and the `checks` module that the trial uses, and the files that each runs among. `to` is from the root. */
  code: { hooks?: SuiteCode; checks?: SuiteCode; files(kind: 'hooks' | 'checks'): CopiedFile[] };
  /** Why the trial cannot be staged on this arm. */
  fault?: string;
}

/** The keys of a case that are nothing to a trial, unless its hooks speak of them. */
const LABELS = ['id', 'note', 'severity', 'purpose', 'trials'];

/** The tree and the skill that a case was written for, or that an arm puts it to. */
interface Side {
  contents: Contents;
  skill?: Skill;
}

export function trialInputs(selected: SelectedCase, arm: Arm, edits?: SkillEdits['files']): TrialInputs {
  const { trees, facts, suite, baseSkill } = selected;
  const head = { contents: trees.head, skill: suite.skill };
  const base = { contents: trees.base ?? trees.head, skill: baseSkill };
  const [written, own] = [facts.former ? base : head, arm === 'base' ? base : head];
  const edited = (skill: Skill): Skill[] => {
    const text = edits?.get(skillFileOf(skill.path));
    if (text === undefined) return [skill];
    return text === null
      ? []
      : [{ ...skill, ...readSkill(own.contents.root, skill.path, () => {}, text), name: skill.name }];
  };
  const catalog = arm === 'base' ? selected.baseCatalog : selected.catalog;
  if (facts.mode === 'behavior') {
    const skills = own.skill && arm !== 'without' && !selected.case.system ? edited(own.skill) : [];
    const nameOnArm = (name: string): string => (arm === 'base' && selected.baseNameOf?.(name)) || name;
    const installation = installedFor(selected, { ...own, catalog }, written.contents, nameOnArm);
    const others = installation.skills.filter(({ path }) => path !== own.skill?.path).flatMap(edited);
    return behaviorInputs(selected, { arm, written, own, skills, edits }, { ...installation, skills: others });
  }
  const { contents } = own;
  const { skills: listed, plugins, part } = forCatalog(contents)(catalog);
  const isLoose = plugins.size === 0 || needsLooseSkills(forRouting(selected), listed);
  const skills = edits ? listed.flatMap(edited) : listed;
  const pluginsRun = !isLoose && [...plugins.keys()].some((plugin) => plugin.startsProcesses());
  const { asked, used, ...workspace } = workspaceOf(forRouting(selected, pluginsRun), { arm, written, own, skills });
  // A `setup` runs among the installed skills, and may use the case's own or one that it names.
  const commands = workspace.preparation.setup?.join('\n');
  const isUsed = ({ path, name }: Skill): boolean => path === own.skill?.path || Boolean(commands?.includes(name));
  const filesOf = (skill: Skill): { own: Files; around: Files } => ({
    own: contents.ofSkill(skill, edits),
    around: commands && isUsed(skill) ? aroundOf(contents, skill) : [],
  });
  const inUse = commands ? skills.filter(isUsed) : [];
  const ofSkills = inUse.flatMap((skill) => [contents.ofSkill(skill, edits), contents.namedBy(skill)]);
  const called = isLoose ? [] : calledIn(selected.case.prompt, contents, plugins);
  return {
    ...workspace,
    parts: {
      asked: { values: [selected.case.prompt, asked.values], files: asked.files },
      expected: { values: facts.trigger },
      // A skill's body is staged, and plays no part until the skill has fired, which ends the trial.
      listing: { values: contents.listingOf(skills) },
      plugin: isLoose ? undefined : part,
      shared: { files: [contents.shared()] },
      used: { files: [...used, ...ofSkills, ...(inUse.length > 0 ? [contents.shared()] : []), ...called] },
    },
    contents,
    skills,
    plugins: isLoose ? new Map() : plugins,
    filesOf,
    code: { files: () => [] },
  };
}

/** The shared files and those that a skill names. `to` is from its folder. */
function aroundOf(contents: Contents, skill: Skill): Files {
  const shared = contents.shared().filter(({ path }) => contents.isGiven(path) && !contents.evals.has(path));
  return [...shared.map((file) => ({ ...file, to: posix.relative(skill.path, file.to) })), ...contents.namedBy(skill)];
}

interface Setting {
  arm: Arm;
  written: Side;
  own: Side;
  skills: Skill[];
  edits?: SkillEdits['files'];
}

interface Workspace extends Pick<TrialInputs, 'overlays' | 'fixtures' | 'preparation' | 'serverFiles' | 'scripts'> {
  /** What of it is part of the case, without the paths that change when a skill moves. */
  asked: Required<Part>;
  /** The arm's own files in it. */
  used: Files[];
}

/** The name of a skill that is installed in a project, for any agent, and a path in its folder. */
const IN_INSTALLED_SKILL = /(?:^|\/)\.[\w-]+\/skills\/([^/]+)\/(.+)/;

/**
 * A workspace may have the tested skill installed already, as a copy or a link. The `without` arm gets none of that, and
 * no arm gets the evals that a link brings along.
 */
function isWithheld(file: StagedFile, { arm, written: { skill, contents } }: Setting): boolean {
  const [, name, inside = ''] = IN_INSTALLED_SKILL.exec(file.to) ?? [];
  if (!skill || name !== skill.name) return false;
  const path = posix.join(skill.path, inside);
  return arm === 'without' || ('path' in file && file.path === path && contents.evals.has(path));
}

/**
 * Whether this is a workspace's own copy of an installed skill's `SKILL.md`, which the agent could load in its place.
 * It is the same on every arm, so it would hide any edit. A link leads to the arm's own file, and is no copy.
 */
function standsIn(file: StagedFile, installed: Skill[]): boolean {
  const [, name] = /^\.[\w-]+\/skills\/([^/]+)\/SKILL\.md$/.exec(file.to) ?? [];
  if (!name) return false;
  const namesakes = installed.filter((skill) => skill.name === name);
  return namesakes.length > 0 && !namesakes.some(({ path }) => 'path' in file && file.path === skillFileOf(path));
}

function workspaceOf(each: Case, setting: Setting, beside: Skill[] = []): Workspace {
  const overlays = each.overlays.map((seed) => seeded(seed, setting));
  const fixtures = each.fixtures.map((seed) => seeded(seed, setting));
  const serverFiles = (each.serverFiles ?? []).map((seed) => seeded(seed, setting));
  const scripts = (each.scripts ?? []).map((seed) => seeded(seed, setting));
  const seeds = [...overlays, ...fixtures, ...serverFiles, ...scripts];
  const placed = (seed: Seed): unknown => (seed.kind === 'copy' ? seed.to : seed);
  const { setup, requires, mocks, servers, env } = each;
  const preparation = { setup, requires, mocks, servers, ...(env && { env }), inRepository: startsInRepository(each) };
  // A case may list another skill's copy under `files` for the agent to work on.
  const tested = setting.skills.filter(({ path }) => path === setting.own.skill?.path);
  const given = (files: Files, installed = tested): Files => {
    const kept = files.filter((file) => !isWithheld(file, setting) && !standsIn(file, installed));
    // Cases that share a list also share its hash.
    return kept.length < files.length ? kept : files;
  };
  return {
    overlays: overlays
      .flatMap(({ ofCase, ofArm }) => [ofCase, ofArm])
      .map((files) => given(files, [...setting.skills, ...beside])),
    fixtures: fixtures.flatMap(({ ofCase, ofArm }) => [given(ofCase), given(ofArm)]),
    serverFiles: serverFiles.flatMap(({ ofCase, ofArm }) => [ofCase, ofArm]),
    scripts: scripts.flatMap(({ ofCase, ofArm }) => [ofCase, ofArm]),
    preparation,
    asked: {
      values: [each.overlays.map(placed), each.fixtures.map(placed), preparation],
      files: seeds.map(({ ofCase }) => ofCase),
    },
    used: seeds.map(({ ofArm }) => ofArm),
  };
}

function behaviorInputs(
  selected: SelectedCase,
  setting: Setting,
  beside: ReturnType<typeof installedFor>,
): TrialInputs {
  const { suite, case: each } = selected;
  const { written, own, skills, edits } = setting;
  const { contents } = own;
  const { asked, used, ...workspace } = workspaceOf(each, setting, beside.skills);
  const module = hasCustomCheck(each) ? written.contents.settings.checks : undefined;
  const hooks = suite.hooks ? written.contents.codeOf(suite.hooks, posix.dirname(suite.hooks)) : undefined;
  const checks = module ? written.contents.codeOf(module, readableByChecks(module)) : undefined;
  const codes = [hooks, checks].filter((code) => code !== undefined);
  const imports = codes.map((code) => importsOf(code, setting));
  // Hooks may read their skill, also on the arm that does not install it.
  const seen = skills.length === 0 && hooks && own.skill ? [own.skill] : skills;
  const skillFiles = seen.flatMap((skill) => [contents.ofSkill(skill, edits), contents.namedBy(skill)]);
  const { system, fault } = systemOf(selected, setting);
  return {
    ...workspace,
    parts: {
      asked: { values: [askedIn(selected, hooks), asked.values], files: [...asked.files, hooks?.own ?? []] },
      expected: { values: [each.checks, each.reference] },
      checks: { values: checks && posix.basename(checks.file), files: [checks?.own ?? []] },
      skill: { values: [skills.map(({ name }) => name), system, fault, beside.fault], files: skillFiles },
      plugin: beside.part,
      // They are staged relative to the skill.
      shared: {
        values: contents.shared().length > 0 && skills.map(({ path }) => posix.dirname(path)),
        files: [contents.shared()],
      },
      used: { files: [...used, ...imports] },
      mounted: { files: [contents.mounted()] },
    },
    contents,
    skills: [...skills, ...beside.skills],
    plugins: beside.plugins,
    subject: skills[0],
    leftOut: skills.length === 0 ? own.skill : undefined,
    bystanders: beside.skills.filter(({ path }) => !beside.needed.has(path)),
    unnamedCommands: beside.unnamedCommands,
    filesOf: (skill) => ({
      own: contents.ofSkill(skill, edits),
      // The skill under test is installed as the arm has it, or not at all, though a skill around it names its text.
      around: (beside.needed.has(skill.path) ? aroundOf(contents, skill) : contents.namedBy(skill)).filter(
        ({ to }) => !own.skill || posix.join(skill.path, to) !== skillFileOf(own.skill.path),
      ),
    }),
    system,
    fault: fault ?? beside.fault,
    code: {
      hooks,
      checks,
      files: (kind) => {
        const code = kind === 'hooks' ? hooks : checks;
        if (!code) return [];
        const at = (folder: string, files: Files): CopiedFile[] =>
          files.flatMap((file) => ('from' in file ? { ...file, to: posix.join(folder, file.to) } : []));
        const ofSkill =
          own.skill && hooks === code ? [...contents.ofSkill(own.skill), ...contents.namedBy(own.skill)] : [];
        const around = [...importsOf(code, setting), ...code.others, ...code.own];
        return [...at(written.skill?.path ?? '.', ofSkill), ...contents.shared(), ...at(code.folder, around)];
      },
    },
  };
}

/** What a behavior trial asks, without the paths that change when a skill moves. */
function askedIn({ suite, case: each }: SelectedCase, hooks: SuiteCode | undefined): unknown {
  const { prompt, trigger, system, conversation, timeoutSeconds, siblings } = each;
  const talk =
    conversation?.kind === 'scripted'
      ? { ...conversation, turns: conversation.turns.map((turn) => ({ ...turn, image: 0, audio: 0 })) }
      : conversation;
  const instructions = system && 'section' in system ? system.suffix : system;
  // Hooks are handed the case as it is written, and may act on any key of it.
  const unread = LABELS.filter((key) => !hooks?.words.has(key)).map((key) => [key, 0]);
  const forHooks = hooks && { ...each.raw, id: each.id, ...Object.fromEntries(unread) };
  const asked = [prompt, trigger?.expect, instructions, talk, timeoutSeconds, suite.target, forHooks];
  return [...asked, siblings?.toSorted(), ...(leavesSkillUnnamed(each) ? ['unnamed'] : [])];
}

/** Where a path of the case's tree is on the arm, whose skill may lie elsewhere. */
function pathOnArm(path: string, { written, own }: Setting): string {
  if (!written.skill || !own.skill || !isUnder(path, written.skill.path)) return path;
  return posix.join(own.skill.path, posix.relative(written.skill.path, path));
}

/** A seed's files: those that are part of the case, and the arm's own copy of those that users have. */
function seeded(seed: Seed, setting: Setting): { ofCase: Files; ofArm: Files } {
  const { written, own } = setting;
  if (seed.kind === 'text') return { ofCase: [{ to: seed.to, content: seed.content }], ofArm: [] };
  if (seed.kind === 'project') return { ofCase: [], ofArm: own.contents.ofSeed(seed) };
  const pick = (contents: Contents, from: string, ofArm: boolean): readonly CopiedFile[] =>
    contents.once(['seed', from, seed.to, ofArm], () =>
      contents.ofSeed({ ...seed, from }).filter(({ path }) => contents.belongsToArm(path) === ofArm),
    );
  const [ofCase, asWritten] = [pick(written.contents, seed.from, false), pick(written.contents, seed.from, true)];
  const onArm = pick(own.contents, pathOnArm(seed.from, setting), true);
  return { ofCase, ofArm: withEdits(onArm.length > 0 ? onArm : asWritten, setting.edits) };
}

/**
 * The arm's copies of the skills' and shared files that the code names. `to` is from its folder. A file that the base
 * lacks came with the change's code, which would only crash without it. So would the base's code, without a file that
 * the change has only renamed.
 */
function importsOf(code: SuiteCode, setting: Setting): Files {
  const { arm, written, own } = setting;
  return own.contents.once(['imports', written.contents.root, code.file, written.skill?.path, own.skill?.path], () =>
    code.named.flatMap((path) => {
      const there = pathOnArm(path, setting);
      const isLacking =
        own.contents.references.resolve(there).length === 0 && written.contents.references.isListed(path);
      const isLent = isLacking && (arm === 'base' || isRenamed(path, setting));
      const [{ contents }, from] = isLent ? [written, path] : [own, there];
      const files = contents.at(contents.references.resolve(from).filter((file) => contents.belongsToArm(file)));
      return files.map((file) => ({ ...file, to: posix.relative(code.folder, path + file.to.slice(from.length)) }));
    }),
  );
}

/** Whether the arm's skill has this file of the case's tree under another name. */
function isRenamed(path: string, { written, own }: Setting): boolean {
  if (!written.skill || !own.skill) return false;
  const known = new Set(written.contents.ofSkill(written.skill).map(({ to }) => to));
  const [print] = written.contents.at([path]).map((file) => written.contents.fingerprints.of(file));
  return own.contents
    .ofSkill(own.skill)
    .some((file) => !known.has(file.to) && own.contents.fingerprints.of(file) === print);
}

/** An arm that has no skill, or whose edits took the prompt's section away, gets the rest of the prompt. */
function systemOf(selected: SelectedCase, { arm, own, edits }: Setting): Pick<TrialInputs, 'system' | 'fault'> {
  const system: SystemPrompt | undefined = (arm === 'base' && selected.baseSystem) || selected.case.system;
  if (!system || !('section' in system)) return { system: system?.text };
  const { section, suffix } = system;
  const text = arm === 'without' ? null : edits?.get(section.file);
  const read = (): string => (text === null ? '' : own.contents.sectionOf(section, text));
  try {
    const included = section.included.map((file) => (edits?.has(file) ? edits.get(file) : own.contents.textOf(file)));
    const parts = [text === undefined ? read() : tryOr(read, ''), ...included.map((each) => each?.trim()), suffix];
    return { system: parts.filter(Boolean).join('\n\n') };
  } catch (error) {
    return { fault: messageOf(error) };
  }
}
