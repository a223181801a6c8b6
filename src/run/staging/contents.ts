import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { sha256 } from '../../basics/digest.js';
import { groupBy } from '../../basics/group-by.js';
import { memoize } from '../../basics/memoize.js';
import { fromRoot, isWithin, lineOfFolders } from '../../basics/paths.js';
import { tryOr } from '../../basics/try-or.js';
import type { Skill } from '../../skills/skill.js';
import type { Project, Seed } from '../../suites/case.js';

/** A file to put at `to`: a copy of the absolute path `from`, or `content`. */
export type StagedFile = { to: string; from: string } | { to: string; content: string; executable?: boolean };

/** Files at the repository's top that would give an agent the answers, or a set-up that the skill's users lack. */
const REPOSITORY_OWN =
  /^(?:(?:CLAUDE|AGENTS|GEMINI)(?:\.local)?\.md|skill-evals\.ya?ml|\.mcp\.json|\.env(?:\..*)?|opencode\.jsonc?|\.(?:skill-evals|claude|claude-plugin|agents|codex|gemini|opencode|github)\/.*)$/;
const INSTRUCTIONS = /(?:^|\/)(?:CLAUDE|AGENTS|GEMINI)(?:\.local)?\.md$/;
const BUILD_OUTPUT = /(?:^|\/)(?:node_modules|\.venv|dist|build|__pycache__|\.cache|\.(?:pytest|mypy|ruff)_cache)\//;

const isExecutable = (file: string): boolean => (statSync(file).mode & 0o100) !== 0;

/** Decides which of a tree's files a trial gets. Nothing else copies from the repository. */
export class Contents {
  private readonly hidden = new Set<string>();
  private readonly skillFolders: Set<string>;
  private readonly bySkill: Map<string | undefined, string[]>;
  private readonly hashOf = memoize((file: string) => (isExecutable(file) ? 'x' : '-') + sha256(readFileSync(file)));
  readonly root: string;

  constructor(private readonly project: Project) {
    this.root = realpathSync(project.root);
    this.skillFolders = new Set(project.skills.map((skill) => skill.path));
    for (const { path, owns, hooks } of project.suites)
      for (const own of [path, hooks ?? path, ...owns]) this.hidden.add(own);
    for (const { path, owns = [] } of project.broken) for (const own of [path, ...owns]) this.hidden.add(own);
    for (const folder of this.skillFolders) {
      for (const name of ['evals', 'eval']) this.hidden.add(posix.join(folder, name));
      this.hidden.add(`${folder}-workspace`);
    }
    for (const folder of this.skillFolders) this.hidden.delete(folder);
    this.bySkill = groupBy([...project.files, ...(project.folderLinks ?? [])], (file) => this.ownerOf(file));
  }

  /** A skill's files as its users get them, without its evals. */
  ofSkill(skill: Skill, edits?: ReadonlyMap<string, string | null>): StagedFile[] {
    const files = (this.bySkill.get(skill.path) ?? []).filter(
      (file) => skill.path !== '.' || !REPOSITORY_OWN.test(file),
    );
    const entries = files.flatMap((file) => this.expand(file, posix.relative(skill.path, file)));
    return entries.flatMap(({ from, to }): StagedFile[] => {
      const content = edits?.get(posix.join(skill.path, to));
      if (content === null || this.holdsAnswers(fromRoot(this.root, from))) return [];
      return [content === undefined ? { from, to } : { to, content, executable: isExecutable(from) }];
    });
  }

  isSkillFile(path: string): boolean {
    const skill = this.project.skills.find((each) => each.path === this.ownerOf(path));
    return skill !== undefined && this.ofSkill(skill).some(({ to }) => posix.join(skill.path, to) === path);
  }

  /** What a seed puts into a workspace. What a case names itself is given even if it is an eval's own file. */
  ofSeed(seed: Seed): StagedFile[] {
    if (seed.kind === 'text') return [{ to: seed.to, content: seed.content }];
    if (seed.kind === 'copy') return this.expand(seed.from, seed.to);
    // Skills stay out, or the `without` arm would have the skill and the `base` arm the head's.
    const ownerless = (file: string): boolean => (this.ownerOf(file) ?? '.') === '.' && file !== 'SKILL.md';
    const wanted = (file: string): boolean =>
      ownerless(file) &&
      !this.holdsAnswers(file) &&
      ![REPOSITORY_OWN, INSTRUCTIONS, BUILD_OUTPUT].some((rule) => rule.test(file));
    const entries = this.project.files.filter(wanted).flatMap((file) => this.expand(file, file));
    return entries.filter(({ from }) => wanted(fromRoot(this.root, from)));
  }

  digest(entries: readonly StagedFile[]): string {
    const lines = entries.map((entry) => [entry.to, 'from' in entry ? this.hashOf(entry.from) : entry.content]);
    return sha256(JSON.stringify(lines));
  }

  private ownerOf(file: string): string | undefined {
    return lineOfFolders(posix.dirname(file)).find((folder) => this.skillFolders.has(folder));
  }

  private holdsAnswers(file: string): boolean {
    if (posix.basename(file) === 'runs.jsonl') return true;
    if (posix.basename(file) === 'SKILL.md' && this.skillFolders.has(posix.dirname(file))) return false;
    for (const path of lineOfFolders(file)) {
      if (this.skillFolders.has(path)) return false;
      if (this.hidden.has(path)) return true;
    }
    return false;
  }

  /** The regular files at or under `path`. A symlink is followed only to a place in the repository, outside `.git`. */
  private expand(path: string, to: string, above: string[] = []): { to: string; from: string }[] {
    const from = tryOr(() => realpathSync(join(this.root, path)), undefined);
    if (!from) return [];
    // A suite that was given from outside the repository has its fixtures there too.
    const inside = isWithin(from, this.root) || (path.startsWith('../') && isWithin(from, above[0] ?? from));
    if (!inside || above.includes(from) || fromRoot(this.root, from).split('/').includes('.git')) return [];
    const found = statSync(from);
    if (found.isFile()) return [{ from, to: to === '.' ? posix.basename(path) : to }];
    if (!found.isDirectory()) return [];
    const names = readdirSync(from).sort();
    return names.flatMap((name) => this.expand(posix.join(path, name), posix.join(to, name), [...above, from]));
  }
}
