// Claude Code installs a plugin's npm packages with the plugin, on these terms.
import { posix } from 'node:path';
import { childOf, isObject, parseJson } from '../../basics/json.js';
import { memoize } from '../../basics/memoize.js';
import type { Contents } from './contents.js';

/** The first that a plugin has decides. */
export const LOCKFILES = ['bun.lock', 'npm-shrinkwrap.json', 'package-lock.json'];
const LISTS = ['dependencies', 'optionalDependencies', 'devDependencies'];
/** The package in an import, without the path into it. */
const IMPORTED = /(?<=\b(?:from|import|require|resolve)[\s(]{0,9}["'`])(?:@[\w.-]+\/)?\w[\w.-]*/g;
const SCRIPT = /\.[cm]?[jt]sx?$/;
/** The first line of a script that has no ending, as in `bin/`. */
const SHEBANG = /^#!.*\b(?:node|bun|tsx|zx)\b/;
/** What may be a package or its program: the start of a string, a step into `node_modules`, or what a launcher is given. */
const NAMED =
  /(?<=["'`]|node_modules\/|\.bin\/|(?:\b(?:npx|bunx|npm exec)(?: -[\w-]{1,20}){0,3}| --(?:import|loader|require)| -r)[ =])(?:@[\w.-]+\/)?\w[\w.-]*/g;
/** The package or program at the start of a path from `node_modules`. */
const TOP_NAME = /^(?:\.bin\/)?((?:@[^/]+\/)?[^/]+)/;
/** Commands run in the workspace, and see the plugin's packages only by such means. */
const LEAVES_WORKSPACE = /\b(?:cd|pushd)\s|\bcwd\b|--prefix\b|\bNODE_PATH\b|\.\.\/node_modules\b/;
const RUNS_NPM_SCRIPT = /\b(?:npm|bun)\b.{0,200}?\b(?:run|start)\b/;
/** A bundle or a lockfile is often larger than the files that are searched for paths. */
const MAX_BYTES = 64 * 1024 * 1024;
/** A version that is a folder, a workspace or a git repository. */
const NOT_IN_REGISTRY = /^(?:file:|link:|workspace:|git|[.~]{0,2}\/|[\w.-]+\/[\w.-]+(?:#|$))/;

const entriesOf = (value: unknown): [string, unknown][] => (isObject(value) ? Object.entries(value) : []);

/** The packages that the `package.json` at the top of a plugin lists. Paths are from the root. */
export class PluginPackages {
  constructor(
    private readonly contents: Contents,
    private readonly folder: string,
  ) {}

  hasDependencies(): boolean {
    return this.listed(['dependencies']).length > 0;
  }

  /** Those of its `dependencies` that these scripts import. */
  importedBy(files: string[]): string[] {
    const imported = new Set(files.flatMap(this.importsOf));
    return this.listed(['dependencies']).flatMap(([name]) => (imported.has(name) ? name : []));
  }

  /**
   * Whether these files or texts may use any. It asks for less than an import, since a trial fails for the want of a
   * package and only waits for a needless one.
   */
  mayBeUsedBy(files: string[], texts: string[]): boolean {
    return files.some(this.mayUse) || texts.some((text) => this.commandsMayUse(text));
  }

  /** What the packages are installed from. Empty if none are. */
  readonly sources = memoize((): string[] => {
    const lockfile = this.lockfile();
    return !lockfile || this.committed().length > 0 || this.refusal() ? [] : [this.at('package.json'), lockfile];
  }) as () => string[];

  /** The files that give a trial the packages: those that are committed, or else the `sources`. */
  files(): string[] {
    return this.committed().length > 0 ? this.committed() : this.sources();
  }

  /** Why its users do not get the packages, in words that follow "since". */
  refusal(): string | undefined {
    const lockfile = this.lockfile();
    if (!lockfile) return 'it has no package-lock.json or bun.lock';
    const isNpm = lockfile.endsWith('.json');
    const changed = isNpm ? 'overrides' : 'patchedDependencies';
    if (entriesOf(childOf(this.manifest(), changed)).length > 0) return `its package.json has \`${changed}\``;
    const lock = this.lock();
    if (childOf(lock, 'lockfileVersion') === 1) return 'its lockfile is from before npm 7';
    const locked = entriesOf(childOf(lock, 'packages')).map(([path, each]) => [path, childOf(each, 'resolved')]);
    const [outside] =
      this.listed(LISTS).find(([, version]) => NOT_IN_REGISTRY.test(String(version))) ??
      locked.find(([, url]) => typeof url === 'string' && !/^https?:/.test(url)) ??
      [];
    return outside === undefined ? undefined : `${outside} is not from a registry`;
  }

  private committed(): string[] {
    return this.contents.references.filesAt(this.at('node_modules'));
  }

  private lockfile(): string | undefined {
    const paths = this.listed(LISTS).length > 0 ? LOCKFILES.map((name) => this.at(name)) : [];
    return paths.find((path) => this.contents.references.isListed(path));
  }

  private listed(lists: string[]): [string, unknown][] {
    return lists.flatMap((list) => entriesOf(childOf(this.manifest(), list)));
  }

  private at(name: string): string {
    return posix.join(this.folder, name);
  }

  /** Empty unless the file is JavaScript or TypeScript. */
  private scriptOf(file: string): string {
    const { references } = this.contents;
    if (SCRIPT.test(file)) return references.textOf(file, MAX_BYTES);
    const text = posix.extname(file) === '' ? references.textOf(file, MAX_BYTES) : '';
    return SHEBANG.test(text) ? text : '';
  }

  private readonly importsOf = memoize((file: string): string[] => this.scriptOf(file).match(IMPORTED) ?? []);

  private readonly mayUse = memoize((file: string): boolean => {
    if (['package.json', ...LOCKFILES].includes(posix.basename(file))) return false;
    const script = this.scriptOf(file);
    return script ? this.isNamedIn(script) : this.commandsMayUse(this.contents.references.textOf(file));
  });

  /** For a document, a declaration or a script in another language. Backticks there mark any word of a sentence. */
  private commandsMayUse(text: string): boolean {
    if (!LEAVES_WORKSPACE.test(text)) return false;
    const runsScript = text.startsWith('#!') && RUNS_NPM_SCRIPT.test(text);
    return runsScript || this.isNamedIn(text.replaceAll('`', ' '));
  }

  private isNamedIn(text: string): boolean {
    const names = this.names();
    for (const [name] of text.matchAll(NAMED)) if (names.has(name)) return true;
    return false;
  }

  /** Those of the listed and the committed packages, and of their programs. */
  private readonly names = memoize((): Set<string> => {
    const locked = childOf(this.lock(), 'packages');
    const programsOf = (name: string): string[] =>
      entriesOf(childOf(childOf(locked, `node_modules/${name}`), 'bin')).map(([program]) => program);
    const { length } = `${this.at('node_modules')}/`;
    const committed = this.committed().flatMap((file) => TOP_NAME.exec(file.slice(length))?.[1] ?? []);
    return new Set([...this.listed(LISTS).flatMap(([name]) => [name, ...programsOf(name)]), ...committed]);
  }) as () => Set<string>;

  /** Undefined unless the lockfile is npm's. */
  private readonly lock = memoize((): unknown => {
    const lockfile = this.lockfile();
    return lockfile?.endsWith('.json') ? parseJson(this.contents.references.textOf(lockfile, MAX_BYTES)) : undefined;
  }) as () => unknown;

  private readonly manifest = memoize((): unknown => {
    const { references } = this.contents;
    return references.isListed(this.at('package.json')) ? parseJson(references.textOf(this.at('package.json'))) : {};
  }) as () => unknown;
}
