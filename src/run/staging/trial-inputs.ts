import { readFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { digestOf } from '../../basics/digest.js';
import { memoize } from '../../basics/memoize.js';
import { messageOf } from '../../basics/problem.js';
import type { PlannedCase } from '../../plan/plan.js';
import { type Arm, TrialError } from '../../record/trial.js';
import { readSkill, skillFileOf } from '../../skills/read-skill.js';
import { listingOf, type Skill } from '../../skills/skill.js';
import type { Project, SystemPrompt } from '../../suites/case.js';
import { readSystemPrompt } from '../../suites/section.js';
import { Contents, type StagedFile } from './contents.js';
import type { SkillEdits } from './skill-edits.js';
import { under } from './workspace.js';

/** All that a trial of one case on one arm can see. */
export interface TrialInputs {
  skills: Skill[];
  system?: string;
  /** The workspace's files, in staging order. Listed only for a trial that runs. */
  files(): StagedFile[];
  /** The installed skills' own files. */
  skillFiles(): StagedFile[];
  /** Where the case's fixtures are in the workspace. */
  fixtures: string[];
  digest: string;
}

/** Works out each trial's inputs, once. Every arm gets the head's cases, fixtures and hooks. */
export class InputBuilder {
  private readonly builtFor = memoize((_: PlannedCase) => new Map<string, Promise<TrialInputs>>());
  private readonly listingDigest = memoize((skills: Skill[]) => digestOf(skills.map(listingOf)));
  private baseContents = memoize((project: Project) => new Contents(project));
  private sharedDigest: string | undefined;

  constructor(
    private readonly head: Contents,
    private readonly base: () => Promise<Project>,
    /** The head's files under the `shared` setting. */
    private readonly shared: string[],
  ) {}

  /** Rejects with `TrialError` where the case cannot be staged. */
  of(planned: PlannedCase, arm: Arm, edits?: SkillEdits): Promise<TrialInputs> {
    const arms = this.builtFor(planned);
    const key = `${arm} ${edits?.id}`;
    const inputs =
      arms.get(key) ??
      this.build(planned, arm, edits?.files).catch((error: unknown) => {
        throw new TrialError('fixture', `The case cannot be staged: ${messageOf(error)}`);
      });
    arms.set(key, inputs);
    return inputs;
  }

  private filesAt(paths: string[]): StagedFile[] {
    return paths.flatMap((from) => this.head.ofSeed({ kind: 'copy', from, to: from }));
  }

  private async build(planned: PlannedCase, arm: Arm, edits?: SkillEdits['files']): Promise<TrialInputs> {
    const contents = arm === 'base' ? this.baseContents(await this.base()) : this.head;
    const folder = planned.column.agent.skillsFolder;
    const install = (skills: Skill[]): StagedFile[] =>
      folder === undefined
        ? []
        : skills.flatMap((skill) => under(posix.join(folder, skill.name), contents.ofSkill(skill, edits)));
    const edited = (skill: Skill): Skill[] => {
      const text = edits?.get(skillFileOf(skill.path));
      if (text === undefined) return [skill];
      return text === null ? [] : [{ ...readSkill(contents.root, skill.path, () => {}, text), name: skill.name }];
    };
    if (planned.facts.mode === 'routing') {
      const catalog = arm === 'base' ? planned.baseCatalog : planned.catalog;
      const skills = (edits ? catalog?.skills.flatMap(edited) : catalog?.skills) ?? [];
      const files = (): StagedFile[] => install(skills);
      return { skills, files, skillFiles: files, fixtures: [], digest: this.listingDigest(skills) };
    }
    const { case: own, suite } = planned;
    const skill = { head: suite.skill, base: planned.baseSkill, without: undefined }[arm];
    const skills = skill && !own.system ? edited(skill) : [];
    const [overlays = [], fixtures = []] = [own.overlays, own.fixtures].map((seeds) =>
      seeds.flatMap((seed) => this.head.ofSeed(seed)),
    );
    const skillFiles = install(skills);
    const files = [...overlays, ...skillFiles, ...fixtures];
    const system =
      own.system && (await systemOf((arm === 'base' && planned.baseSystem) || own.system, arm, contents.root, edits));
    const hooks = suite.hooks && (await readFile(join(this.head.root, suite.hooks), 'utf8'));
    // Hooks may use any of their suite's files.
    const isForHooks = ({ to }: StagedFile): boolean => !/(?:runs\.jsonl|README\.md)$/.test(to) && to !== suite.path;
    const hookFiles = hooks && this.head.digest(this.filesAt(suite.owns).filter(isForHooks));
    // A trial may reach these through a mount or a hook, without their being staged.
    this.sharedDigest ??= this.head.digest(this.filesAt(this.shared));
    return {
      skills,
      system,
      files: () => files,
      skillFiles: () => skillFiles,
      fixtures: own.fixtures.flatMap((seed) => ('to' in seed && seed.to !== '.' ? seed.to : [])),
      digest: digestOf(this.head.digest(files), system, hooks, hookFiles, hooks && own.raw, this.sharedDigest),
    };
  }
}

/** An arm that has no skill, or whose edits took the prompt's section away, gets the rest of the prompt. */
async function systemOf(system: SystemPrompt, arm: Arm, root: string, edits?: SkillEdits['files']): Promise<string> {
  if (!('section' in system)) return system.text;
  const text = arm === 'without' ? null : edits?.get(system.section.file);
  if (text === undefined) return readSystemPrompt(root, system);
  return text === null ? system.suffix : readSystemPrompt(root, system, text).catch(() => system.suffix);
}
