import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { literalPattern } from '../../basics/literal-pattern.js';
import { memoize } from '../../basics/memoize.js';
import { isUnder, lineOfFolders } from '../../basics/paths.js';
import { tryOr } from '../../basics/try-or.js';
import { isJournal, JOURNAL_FILE } from '../../journal/locations.js';
import type { Settings } from '../../options/schema.js';
import type { Project, Suite } from '../../suites/case.js';

/** The start of a journal, or an empty one. */
const JOURNAL_START = /^\s*(?:$|\{(?=.*"schema":)(?=.*"skill":))/;

/** Matches a file's name, and no longer one that holds it. */
const nameOf = (file: string): RegExp => new RegExp(`(?<![\\w.-])${literalPattern(posix.basename(file))}(?![\\w-])`);

/** Knows which of a tree's files are evals. A name alone never makes one: a suite has to be, or own, or lie beside it. */
export class EvalFiles {
  /** Suites, hooks, fixtures and the `checks` module. */
  private readonly owned = new Set<string>();
  /** The folders that exist for suites, whose other files may hold answers too. */
  private readonly folders = new Set<string>();
  private readonly journals = new Set<string>();
  private readonly skills: Set<string>;
  /** The files that mocks and cases are read from, which hold answers. */
  readonly answers: ReadonlySet<string>;

  constructor(
    private readonly project: Project,
    { journal }: Settings,
    private readonly textOf: (file: string) => string,
  ) {
    this.skills = new Set(project.skills.map((skill) => skill.path));
    const cases = project.suites.flatMap((suite) => suite.cases);
    this.answers = new Set(cases.flatMap(({ mockFiles = [], sources = [] }) => [...mockFiles, ...sources]));
    // A file of no known format owns nothing, and may be the skill's own data.
    const suites = [...project.suites, ...project.broken].filter(({ owns }) => owns?.length !== 0);
    for (const { path, owns = [] } of suites) {
      for (const own of [path, ...owns]) (own === posix.dirname(path) ? this.folders : this.owned).add(own);
      this.journals.add(posix.join(path, '..', JOURNAL_FILE));
    }
    for (const suite of project.suites) this.journals.add(suite.journal);
    for (const { hooks } of project.suites) if (hooks) this.owned.add(hooks);
    // Else a change could hide any file by naming it as the journal.
    if (typeof journal === 'string' && journal.endsWith('.jsonl')) this.journals.add(posix.normalize(journal));
    const unread = project.leftOut.filter(({ path }) => /\.(?:json[cl]?|ya?ml|[ct]sv)$/i.test(path));
    for (const folder of [...suites, ...unread].flatMap(({ path }) => lineOfFolders(path))) {
      if (/(?:^|\/)evals?$/.test(folder) && this.skills.has(posix.dirname(folder))) this.folders.add(folder);
    }
    // skill-creator keeps its results there.
    for (const skill of this.skills) this.folders.add(`${skill}-workspace`);
    for (const file of project.suites.flatMap((suite) => this.lentToMocks(suite))) this.owned.delete(file);
  }

  has(file: string): boolean {
    return this.isOwned(file) || this.liesIn(this.folders, file);
  }

  /** An eval for certain, and not only by where it lies. */
  isOwned(file: string): boolean {
    return this.isJournal(file) || this.liesIn(this.owned, file);
  }

  isJournal(file: string): boolean {
    if (this.journals.has(file)) return true;
    if (!isJournal(file)) return false;
    this.project.materialize?.(file);
    return JOURNAL_START.test(tryOr(() => readFileSync(join(this.project.root, file), 'utf8'), '-'));
  }

  /** The files that a suite's mocks answer with and that a skill names too, such as a sample of an API's reply. */
  private lentToMocks({ skill, cases }: Suite): string[] {
    const files = [...new Set(cases.flatMap(({ mockFiles = [] }) => mockFiles))];
    const outsideEvals = files.filter((file) => !this.liesIn(this.folders, file));
    return outsideEvals.filter((file) => {
      const name = nameOf(file);
      const homes = [skill?.path ?? '', ...lineOfFolders(file)].filter((path) => this.skills.has(path));
      return homes.flatMap(this.textsIn).some((text) => name.test(text));
    });
  }

  private readonly textsIn = memoize((home: string): string[] => {
    const own = this.project.files.filter((file) => isUnder(file, home) && !this.has(file));
    return own.filter((file) => posix.basename(file) !== 'README.md').map((file) => this.textOf(file));
  });

  private liesIn(paths: Set<string>, file: string): boolean {
    if (posix.basename(file) === 'SKILL.md' && this.skills.has(posix.dirname(file))) return false;
    const nearest = lineOfFolders(file).find((path) => this.skills.has(path) || paths.has(path));
    return nearest !== undefined && !this.skills.has(nearest);
  }
}
