import { readFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { messageOf } from '../../basics/problem.js';
import { digestOf } from '../../plan/keys.js';
import type { PlannedCase } from '../../plan/plan.js';
import { type Arm, TrialError } from '../../record/trial.js';
import { type Catalog, listingOf, type Skill } from '../../skills/skill.js';
import type { SystemPrompt } from '../../suites/case.js';
import { readSystemPrompt } from '../../suites/section.js';
import type { Contents, StagedFile } from './contents.js';
import { under } from './workspace.js';

/** All that a trial of one case on one arm can see. */
export interface Scene {
  skills: Skill[];
  system?: string;
  /** The workspace's files, in staging order. Listed only for a trial that runs. */
  entries(): StagedFile[];
  /** The installed skills' own files. */
  skillEntries(): StagedFile[];
  /** Where the case's fixtures are in the workspace. */
  fixtures: string[];
  digest: string;
}

/** Works out, once each, what trials see. Both arms get the head's cases, fixtures and hooks. */
export class Scenes {
  private readonly scenes = new Map<PlannedCase, Map<Arm, Promise<Scene>>>();
  private readonly listings = new Map<Catalog | undefined, string>();
  private sharedDigest: string | undefined;

  constructor(
    private readonly head: Contents,
    private readonly base: () => Promise<Contents>,
    /** The head's files under the `shared` setting. */
    private readonly shared: string[],
  ) {}

  /** Rejects with `TrialError` where the case cannot be staged. */
  of(planned: PlannedCase, arm: Arm): Promise<Scene> {
    const arms = this.scenes.get(planned) ?? new Map<Arm, Promise<Scene>>();
    const scene =
      arms.get(arm) ??
      this.build(planned, arm).catch((error: unknown) => {
        throw new TrialError('fixture', `The case cannot be staged: ${messageOf(error)}`);
      });
    this.scenes.set(planned, arms.set(arm, scene));
    return scene;
  }

  private filesAt(paths: string[]): StagedFile[] {
    return paths.flatMap((from) => this.head.ofSeed({ kind: 'copy', from, to: from }));
  }

  private async build(planned: PlannedCase, arm: Arm): Promise<Scene> {
    const contents = arm === 'base' ? await this.base() : this.head;
    const folder = planned.column.agent.skillsFolder;
    const install = (skills: Skill[]): StagedFile[] =>
      folder === undefined
        ? []
        : skills.flatMap((skill) => under(posix.join(folder, skill.name), contents.ofSkill(skill)));
    if (planned.facts.mode === 'routing') {
      const catalog = arm === 'base' ? planned.baseCatalog : planned.catalog;
      const skills = catalog?.skills ?? [];
      const digest = this.listings.get(catalog) ?? digestOf(skills.map(listingOf));
      this.listings.set(catalog, digest);
      const entries = (): StagedFile[] => install(skills);
      return { skills, entries, skillEntries: entries, fixtures: [], digest };
    }
    const { case: own, suite } = planned;
    const skill = { head: suite.skill, base: planned.baseSkill, without: undefined }[arm];
    const skills = skill && !own.system ? [skill] : [];
    const [overlays = [], fixtures = []] = [own.overlays, own.fixtures].map((seeds) =>
      seeds.flatMap((seed) => this.head.ofSeed(seed)),
    );
    const skillEntries = install(skills);
    const entries = [...overlays, ...skillEntries, ...fixtures];
    const system =
      own.system && (await systemOf((arm === 'base' && planned.baseSystem) || own.system, arm, contents.root));
    const hooks = suite.hooks && (await readFile(join(this.head.root, suite.hooks), 'utf8'));
    // Hooks may use any of their suite's files.
    const isForHooks = ({ to }: StagedFile): boolean => !/(?:runs\.jsonl|README\.md)$/.test(to) && to !== suite.path;
    const hookFiles = hooks && this.head.digest(this.filesAt(suite.owns).filter(isForHooks));
    // A trial may reach these through a mount or a hook, without their being staged.
    this.sharedDigest ??= this.head.digest(this.filesAt(this.shared));
    return {
      skills,
      system,
      entries: () => entries,
      skillEntries: () => skillEntries,
      fixtures: own.fixtures.flatMap((seed) => ('to' in seed && seed.to !== '.' ? seed.to : [])),
      digest: digestOf(this.head.digest(entries), system, hooks, hookFiles, hooks && own.raw, this.sharedDigest),
    };
  }
}

async function systemOf(system: SystemPrompt, arm: Arm, root: string): Promise<string> {
  return arm === 'without' && 'section' in system ? system.suffix : readSystemPrompt(root, system);
}
