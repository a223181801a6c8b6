import { readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { decodeText } from '../../basics/decode-text.js';
import { memoize } from '../../basics/memoize.js';
import { isUnder, lineOfFolders } from '../../basics/paths.js';
import { tryOr } from '../../basics/try-or.js';
import { leaves, realPath } from '../../files/location.js';
import { barePathsIn } from '../../skills/allusions.js';
import { withPartedPaths } from '../../skills/glued-paths.js';
import type { Project } from '../../suites/case.js';
import { pythonImports } from './python-imports.js';

const MAX_SCANNED_BYTES = 1024 * 1024;
/** A link to a larger folder points a reader somewhere, and is no dependency. */
const MAX_FOLDER_FILES = 1_000;
export const PROSE = /\.(?:md|markdown|txt)$/i;
const SCANNED =
  /(?:\.(?:md|markdown|txt|[cm]?[jt]sx?|html?|css|py|(?:ba|z)?sh|rb|pl|ps1|cmd|bat|php|json|ya?ml|toml)|(?:^|\/)[^./]+)$/i;
/** Documents that lead a reader through the whole repository, or through a skill of their own. */
const HUB = /(?:^|\/)(?:README|CHANGELOG|CONTRIBUTING|AGENTS|CLAUDE|GEMINI|SKILL)\.[^/]*$/i;
/** What an import may leave out. */
const ENDINGS = ['', '.js', '.mjs', '.cjs', '.ts', '.json', '.py'];

const BARE = /(?<![\w.])(?:\.\.?\/)+[^\s"'`<>()[\]{}|,;:*#?$\\]*/g;
const QUOTED = /(?<=["'`<(])(?:\.\.?\/)+[^\n"'`<>()]{1,200}(?=["'`>)])/g;
const LINK = /(?<=\]\()[^\s:)#]{1,200}/g;

/** Paths from a file's own folder, and Python's modules, whose paths start at a script. */
type Written = { relative: string[]; absolute: string[] };

/** The head, for the files that the base has just as it does. Those need not be written out, or read again. */
export interface Unchanged<T> {
  head: T;
  touches(path: string): boolean;
}

type Tree = Pick<Project, 'root' | 'files' | 'folderLinks' | 'materialize'>;

function joined(folders: string[], paths: string[]): string[] {
  return paths.flatMap((path) => folders.map((folder) => posix.join(folder, path).replace(/\/$/, '')));
}

/** Follows the relative paths that files name, such as `../../common/style.md` or `import '../lib/dates.js'`. */
export class References {
  private files?: Set<string>;
  private folders?: Set<string>;

  constructor(
    private readonly tree: Tree,
    private readonly unchanged?: Unchanged<References>,
  ) {}

  /** Empty for a file that is large, or not of a kind that names others. */
  textOf(file: string, maxBytes = MAX_SCANNED_BYTES): string {
    if (!SCANNED.test(file)) return '';
    if (this.unchanged?.touches(file) === false) return this.unchanged.head.textOf(file, maxBytes);
    this.tree.materialize?.(file);
    const path = join(this.tree.root, file);
    return tryOr(() => (statSync(path).size > maxBytes ? '' : decodeText(readFileSync(path))), '');
  }

  /** Whether the tree lists the file, which it does not if git ignores it. */
  isListed(file: string): boolean {
    this.files ??= new Set(this.tree.files);
    return this.files.has(file);
  }

  /** The listed files at or under a path, which may go through a link. */
  readonly filesAt = memoize((path: string): string[] => {
    const link = this.tree.folderLinks?.find((each) => isUnder(path, each));
    if (link) this.tree.materialize?.(link);
    const real = link ? posix.join(realPath(this.tree.root, link) ?? link, path.slice(link.length)) : path;
    if (this.isListed(real)) return [path];
    if (real === '.' || !this.isFolder(real)) return real === '.' && !link ? this.tree.files : [];
    const inside = this.tree.files.filter((file) => file.startsWith(`${real}/`));
    return inside.map((file) => path + file.slice(real.length));
  });

  /**
   * What the files of `home` name, and what that names in turn: the paths, there or not, and their files. Documents link
   * to one another without end. So prose outside `home` leads out of its own folder only if `home` names it, and only
   * to single files.
   */
  from(home: string, own: string[]): { named: string[]; files: string[] } {
    const [named, reached] = [new Set<string>(), new Set(own)];
    const [withScripts, outright] = [new Set<string>(), new Set<string>()];
    for (const file of reached) {
      const folder = posix.dirname(file);
      const isOwn = isUnder(file, home);
      const isDocument = !isOwn && PROSE.test(file);
      const leadsOut = outright.has(file) && !HUB.test(file);
      if (isDocument && folder === '.' && !leadsOut) continue;
      const isFollowed = (path: string): boolean =>
        !isDocument ||
        (folder !== '.' && isUnder(path, folder)) ||
        (leadsOut && !HUB.test(path) && !this.isFolder(path));
      const { relative, absolute } = this.writtenIn(file);
      // A skill's text gives paths from the skill's folder as often as from its own.
      const starts = isOwn && PROSE.test(file) ? [folder, home] : [folder];
      if (absolute.length > 0) withScripts.add(folder);
      const roots = absolute.length > 0 ? lineOfFolders(folder).filter((each) => withScripts.has(each)) : [];
      const bare = isOwn || folder === '.' ? [] : this.besideProse(file);
      for (const path of [...joined(starts, relative), ...joined(roots, absolute), ...bare]) {
        if (named.has(path) || leaves(path) || isUnder(home, path) || !isFollowed(path)) continue;
        named.add(path);
        if (isOwn) outright.add(path);
        for (const each of this.resolve(path)) reached.add(each);
      }
    }
    return { named: [...named], files: [...reached].slice(new Set(own).size) };
  }

  /** The paths that a document gives with no `./`, taken from its own folder. Most of them lead nowhere. */
  readonly besideProse = memoize((file: string): string[] =>
    PROSE.test(file) ? joined([posix.dirname(file)], barePathsIn(this.textOf(file))) : [],
  );

  /** The files that a named path stands for. */
  resolve(path: string): string[] {
    const found = ENDINGS.map((ending) => this.filesAt(path + ending));
    // TypeScript imports `x.ts` as `x.js`.
    if (/\.[cm]?jsx?$/.test(path)) found.push(this.filesAt(path.replace(/js(x?)$/, 'ts$1')));
    return found.filter((files) => files.length <= MAX_FOLDER_FILES).flat();
  }

  private readonly writtenIn: (file: string) => Written = memoize((file: string): Written => {
    if (this.unchanged?.touches(file) === false) return this.unchanged.head.writtenIn(file);
    const text = this.textOf(file);
    const { relative, absolute } = pythonImports(file.endsWith('.py') ? text : '');
    const bare = (withPartedPaths(text).match(BARE) ?? []).map((path) => path.replace(/(?<=[^./])[.!]+$/, ''));
    const links = PROSE.test(file) ? (text.match(LINK) ?? []) : [];
    const paths = [...bare, ...(text.match(QUOTED) ?? []), ...links.map((link) => link.replaceAll('%20', ' '))];
    return { relative: [...new Set([...relative, ...paths])], absolute };
  });

  private isFolder(path: string): boolean {
    if (!this.folders) {
      this.folders = new Set();
      for (const file of this.tree.files) {
        let end = file.lastIndexOf('/');
        for (; end > 0 && !this.folders.has(file.slice(0, end)); end = file.lastIndexOf('/', end - 1)) {
          this.folders.add(file.slice(0, end));
        }
      }
    }
    return this.folders.has(path);
  }
}
