import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { digestOf } from '../../basics/digest.js';
import { groupBy } from '../../basics/group-by.js';
import { memoize } from '../../basics/memoize.js';
import { fromRoot, isUnder, isWithin, lineOfFolders } from '../../basics/paths.js';
import { tryOr } from '../../basics/try-or.js';
import { underGlobs } from '../../files/globs.js';
import { readText } from '../../files/read-text.js';
import type { Settings } from '../../options/schema.js';
import { skillFileOf } from '../../skills/read-skill.js';
import { listingOf, type Skill } from '../../skills/skill.js';
import type { Project, Section, Seed } from '../../suites/case.js';
import { readSection } from '../../suites/section.js';
import { EvalFiles } from './eval-files.js';
import { type CopiedFile, type Files, Fingerprints, isExecutable, type StagedFile } from './fingerprints.js';
import { PROSE, References, type Unchanged } from './references.js';
import { readSuiteCode, type SuiteCode } from './suite-code.js';

/** Files at the repository's top that would give an agent the answers, or a set-up that the skill's users lack. */
export const REPOSITORY_OWN =
  /^(?:(?:CLAUDE|AGENTS|GEMINI)(?:\.local)?\.md|skill-evals\.ya?ml|\.mcp\.json|\.env(?:\..*)?|opencode\.jsonc?|\.(?:skill-evals|claude|claude-plugin|agents|codex|gemini|opencode|github)\/.*)$/;
/** Those of them that stay out even where a skill names them, since an agent would act on them by itself. */
const AGENT_SETTINGS =
  /^(?:skill-evals\.ya?ml|\.mcp\.json|\.env(?:\..*)?|opencode\.jsonc?|\.skill-evals\/.*|\.(?:claude|codex|gemini|opencode|github)\/(?:(?:settings|config|opencode|hooks|copilot-instructions)\.[^/]+|(?:agents?|commands?|rules|plugins?|instructions)\/.*|hooks\/.*\.json))$/;
const INSTRUCTIONS = /(?:^|\/)(?:CLAUDE|AGENTS|GEMINI)(?:\.local)?\.md$/;
/** A path with a placeholder for the skill, such as `parts/<topic>/SKILL.md`. */
const ANY_SKILL_FILE = /[*>}\]]\/SKILL\.md/;
const BUILD_OUTPUT = /(?:^|\/)(?:node_modules|\.venv|dist|build|__pycache__|\.cache|\.(?:pytest|mypy|ruff)_cache)\//;

/** The files, each replaced or removed as `edits` has it under its path from the root. */
export function withEdits(
  files: readonly CopiedFile[],
  edits?: ReadonlyMap<string, string | null>,
  pathOf = (file: CopiedFile): string => file.path,
): Files {
  if (!edits) return files;
  return files.flatMap((file): StagedFile[] => {
    const content = edits.get(pathOf(file));
    if (content === undefined) return [file];
    return content === null ? [] : [{ to: file.to, content, executable: isExecutable(file.from) }];
  });
}

/**
 * Lists the files of one tree, the head's or the base's, that a trial can get. Nothing else copies from the repository.
 * Each list is made once, so that cases share the work of hashing and comparing it.
 */
export class Contents {
  readonly root: string;
  readonly evals: EvalFiles;
  readonly references: References;
  readonly fingerprints = new Fingerprints((file) => this.evals.isJournal(file));
  private readonly skillFolders: Set<string>;
  readonly isShared: (file: string) => boolean;
  private bySkill?: Map<string, string[]>;
  private readonly lists = new Map<string, readonly CopiedFile[]>();
  private readonly codes = memoize((file: string) => memoize((reach: string) => readSuiteCode(this, file, reach)));
  private readonly sections = memoize((file: string) =>
    memoize((heading: string) => readSection(this.root, file, heading, this.textOf(file))),
  );

  constructor(
    readonly project: Project,
    readonly settings: Settings,
    /** `shared` as the base has it: a change cannot take a file out of a case by listing it. */
    sharedOnBase = settings.shared,
    private readonly unchanged?: Unchanged<Contents>,
  ) {
    this.root = realpathSync(project.root);
    this.references = new References(project, unchanged && { ...unchanged, head: unchanged.head.references });
    this.evals = new EvalFiles(project, settings, (file) => this.references.textOf(file));
    this.skillFolders = new Set(project.skills.map((skill) => skill.path));
    this.isShared = underGlobs(sharedOnBase);
  }

  /** A skill's files as its users get them, without its evals. `to` is from its folder. */
  ofSkill(skill: Pick<Skill, 'path'>, edits?: ReadonlyMap<string, string | null>): Files {
    return withEdits(this.ownFiles(skill.path), edits, ({ to }) => posix.join(skill.path, to));
  }

  /** The other files that a skill's files name, such as `../../common/style.md`. `to` is from its folder. */
  namedBy({ path: home }: Pick<Skill, 'path'>): readonly CopiedFile[] {
    return this.once(['named', home], () => {
      const own = this.ownFiles(home).map(({ to }) => posix.join(home, to));
      const text = tryOr(() => readFileSync(join(this.root, home, 'SKILL.md'), 'utf8'), '');
      const isOwn = new Set(own);
      // A script may live beside the evals, and the skill still tell its users to run it.
      const beside = this.filesIn(home).filter((file) => !isOwn.has(file) && text.includes(posix.relative(home, file)));
      const mayHave = (file: string): boolean =>
        this.isGiven(file) && (isUnder(file, home) ? !this.evals.isOwned(file) : !this.evals.has(file));
      const inner = this.innerNamedIn(home, text, own).filter((file) => !isOwn.has(file));
      const given = [...own, ...inner, ...beside.filter(mayHave)];
      const reached = [...beside, ...inner, ...this.references.from(home, given).files];
      const files = [...new Set(reached)].sort().flatMap((file) => this.expand(file, posix.relative(home, file)));
      return files.filter(({ path, to }) => mayHave(path) || inner.includes(posix.join(home, to)));
    });
  }

  /** The texts of a skill's files and of those that it names, where their paths match. */
  textsOf(home: string, pattern = /./): string[] {
    const files = [...this.ownFiles(home), ...this.namedBy({ path: home })];
    return files.flatMap(({ path }) => (pattern.test(path) && this.references.textOf(path)) || []);
  }

  /** The files under the `shared` setting. */
  shared(): readonly CopiedFile[] {
    return this.once(['shared'], () => {
      const files = this.settings.shared.length > 0 ? this.project.files.filter(underGlobs(this.settings.shared)) : [];
      return this.at(files.filter((file) => !this.evals.isJournal(file)));
    });
  }

  /** The repository's files under the `mount` setting, apart from evals and whole skills. */
  mounted(): readonly CopiedFile[] {
    return this.once(['mounted'], () => {
      const paths = this.settings.mount.map((text) => resolve(this.settings.root, text.replace(/:r[ow]$/, '')));
      const files = paths.flatMap((absolute) => {
        const path = fromRoot(this.settings.root, absolute);
        const isInstalled = (file: string): boolean => isUnder(this.ownerOf(file) ?? '../', path);
        return this.references.filesAt(path).filter((file) => !isInstalled(file) && !this.evals.has(file));
      });
      return this.at(files);
    });
  }

  /** What a seed puts into a workspace. What a case names itself is given even if it is an eval's own file. */
  ofSeed(seed: Exclude<Seed, { kind: 'text' }>): readonly CopiedFile[] {
    if (seed.kind === 'copy') {
      const isHidden = (path: string): boolean => this.evals.isJournal(path) || this.evals.answers.has(path);
      return this.once(['copy', seed.from, seed.to], () =>
        this.expand(seed.from, seed.to).filter(({ path }) => path === seed.from || !isHidden(path)),
      );
    }
    // Skills stay out, or the `without` arm would have the skill.
    const wanted = (file: string): boolean =>
      (this.ownerOf(file) ?? '.') === '.' &&
      this.isGiven(file) &&
      !this.evals.has(file) &&
      ![REPOSITORY_OWN, BUILD_OUTPUT].some((rule) => rule.test(file));
    return this.once(['project'], () => this.at(this.project.files.filter(wanted)).filter(({ path }) => wanted(path)));
  }

  /** Equal for lists of skills that route alike. */
  readonly listingOf = memoize((skills: Skill[]) => digestOf(skills.map(listingOf).sort()));

  codeOf(file: string, reach: string): SuiteCode {
    return this.codes(file)(reach);
  }

  /** Throws `SetupError` where the file cannot be read. */
  readonly textOf = memoize((file: string): string => {
    this.project.materialize?.(file);
    return readText(this.root, file);
  });

  /** Throws `SetupError` where the section is not there. `text` stands in for the file. */
  sectionOf({ file, heading }: Section, text?: string): string {
    return text === undefined ? this.sections(file)(heading) : readSection(this.root, file, heading, text);
  }

  /** Whether users have the file, so that each arm gets its own copy. Any other is part of the case. */
  belongsToArm(file: string): boolean {
    return this.isShared(file) || (this.ownerOf(file) !== undefined && !this.evals.has(file));
  }

  /** False for a file that would install another skill, or set the agent up as the repository's own work does. */
  isGiven(file: string): boolean {
    const isSkillFile = posix.basename(file) === 'SKILL.md' && this.skillFolders.has(posix.dirname(file));
    const isOfRepository =
      (this.ownerOf(file) ?? '.') === '.' && (AGENT_SETTINGS.test(file) || INSTRUCTIONS.test(file));
    return !isSkillFile && !isOfRepository;
  }

  isSkillFile(path: string): boolean {
    const home = this.ownerOf(path);
    return home !== undefined && this.ownFiles(home).some(({ to }) => posix.join(home, to) === path);
  }

  /** These files, each at its own path. */
  at(files: string[]): CopiedFile[] {
    return files.flatMap((file) => this.expand(file, file));
  }

  /** Makes a list on the first call with this key. */
  once(key: unknown[], make: () => readonly CopiedFile[]): readonly CopiedFile[] {
    const name = key.join('\0');
    const list = this.lists.get(name) ?? make();
    this.lists.set(name, list);
    return list;
  }

  /** The files of the skills in `home` whose path is in its text, in a document that this names, or in one of them. */
  private innerNamedIn(home: string, text: string, own: string[]): string[] {
    const inside = this.skillsInside().get(home) ?? [];
    if (inside.length === 0) return [];
    const isRead = (file: string): boolean => PROSE.test(file) && text.includes(posix.relative(home, file));
    const read = new Set([skillFileOf(home), ...own.filter(isRead)]);
    for (const file of read) {
      const said = this.references.textOf(file);
      const isNamed = (folder: string): boolean =>
        [home, posix.dirname(file)].some(
          (from) => from !== folder && said.includes(`${posix.relative(from, folder)}/`),
        );
      for (const folder of ANY_SKILL_FILE.test(said) ? inside : inside.filter(isNamed)) read.add(skillFileOf(folder));
    }
    const named = inside.filter((folder) => read.has(skillFileOf(folder)));
    return named.flatMap((folder) => this.ownFiles(folder).map(({ to }) => posix.join(folder, to)));
  }

  /** By a folder, the skills that lie further down in it. */
  private readonly skillsInside = memoize((): Map<string, string[]> => {
    const pairs = [...this.skillFolders].flatMap((inner) =>
      lineOfFolders(inner).flatMap((outer) => (outer === inner ? [] : { outer, inner })),
    );
    return new Map(
      [...groupBy(pairs, ({ outer }) => outer)].map(([outer, all]) => [outer, all.map(({ inner }) => inner)]),
    );
  }) as () => Map<string, string[]>;

  private ownFiles(home: string): readonly CopiedFile[] {
    return this.once(['skill', home], () => {
      const own = this.filesIn(home).filter((file) => home !== '.' || !REPOSITORY_OWN.test(file));
      const files = own.flatMap((file) => this.expand(file, posix.relative(home, file)));
      // An agent would find a skill that lies in this one a second time.
      const isInner = ({ to }: CopiedFile): boolean =>
        to.endsWith('/SKILL.md') && this.skillFolders.has(posix.join(home, to, '..'));
      return files.filter((file) => !this.evals.has(file.path) && !isInner(file));
    });
  }

  /** The files and links under a skill's folder. One at the root has those that no other skill has. */
  private filesIn(home: string): string[] {
    if (!this.bySkill) {
      this.bySkill = new Map([...this.skillFolders].map((folder) => [folder, []]));
      for (const file of [...this.project.files, ...(this.project.folderLinks ?? [])]) {
        for (const owner of this.ownersOf(file)) this.bySkill.get(owner)?.push(file);
      }
    }
    return this.bySkill.get(home) ?? [];
  }

  private readonly skillsAbove = memoize((folder: string): string[] => {
    const above = lineOfFolders(folder).filter((each) => this.skillFolders.has(each));
    return above.filter((each, index) => each !== '.' || index === 0);
  });

  private ownersOf(file: string): string[] {
    return this.skillsAbove(file.slice(0, Math.max(0, file.lastIndexOf('/'))) || '.');
  }

  /** The folder of the nearest skill that holds the file. */
  ownerOf(file: string): string | undefined {
    return file.startsWith('../') ? undefined : this.ownersOf(file)[0];
  }

  /** The regular files at or under `path`. A symlink is followed only to a place in the repository, outside `.git`. */
  private expand(path: string, to: string, above: string[] = []): CopiedFile[] {
    if (this.unchanged?.touches(path) === false) return this.unchanged.head.expand(path, to, above);
    if (above.length === 0) this.project.materialize?.(path);
    const from = tryOr(() => realpathSync.native(join(this.root, path)), undefined);
    if (!from) return [];
    const real = fromRoot(this.root, from);
    // A suite that was given from outside the repository has its fixtures there too.
    const inside = isWithin(from, this.root) || (path.startsWith('../') && isWithin(from, above[0] ?? from));
    if (!inside || above.includes(from) || real.split('/').includes('.git')) return [];
    const found = statSync(from);
    if (found.isFile()) return [{ from, path: real, to: to === '.' ? posix.basename(path) : to }];
    if (!found.isDirectory()) return [];
    const names = readdirSync(from).sort();
    return names.flatMap((name) => this.expand(posix.join(path, name), posix.join(to, name), [...above, from]));
  }
}
