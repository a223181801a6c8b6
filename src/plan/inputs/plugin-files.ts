import { posix } from 'node:path';
import { groupBy } from '../../basics/group-by.js';
import { memoize } from '../../basics/memoize.js';
import { isUnder } from '../../basics/paths.js';
import { leaves } from '../../files/location.js';
import { rootPathsIn } from '../../skills/mentions.js';
import { type Contents, REPOSITORY_OWN } from './contents.js';
import type { CopiedFile } from './fingerprints.js';

const DATA = /\.(?:json[cl]?|ya?ml|toml|lock|[ct]sv|xml|html?|css|pdf|docx|xlsx|pptx|ttf|otf|woff2?)$/i;
const PROSE = /(?:\.(?:md|markdown|txt|png|jpe?g|gif|svg)|(?:^|\/)(?:LICEN[CS]E|NOTICE)[^/]*)$/i;
/** A path after any variable, which in a script is likely to hold the plugin's folder. */
const AFTER_VARIABLE = /(?<=\$\{?\w{1,60}\}?"?\/)[\w.@/-]*\w/g;
/** What may be a step of a path that code puts together, or a module that it imports. */
const STEP = /(?<=["'`/\\])[\w.-]*\w(?=["'`/\\\s;)]|$)|(?<=(?:\bimport|\bfrom|\s-m) )\w+/g;
const COMMENT = /^\s*(?:#|\/\/|\/?\* |REM ).*|\bhttps?:\/\/\S+/gm;
/** A folder with more files is not taken whole only because code has its name. */
const MAX_FOLDER_FILES = 1_000;

const isCode = (file: string): boolean => !PROSE.test(file) && !DATA.test(file);

/** The files in a plugin's folder, and which of them a text or a script leads to. Paths are from the root. */
export class PluginFiles {
  constructor(
    private readonly contents: Contents,
    readonly folder: string,
  ) {}

  /** The listed files at or under a path from the plugin's folder. */
  at(path: string): string[] {
    const full = posix.join(this.folder, path).replace(/\/$/, '');
    return leaves(full) ? [] : this.contents.references.filesAt(full);
  }

  /** Copies that are no evals. `to` is from the plugin's folder. */
  copies(files: Iterable<string>): CopiedFile[] {
    const { contents, folder } = this;
    const found = contents.at([...new Set(files)].sort()).filter(({ path }) => !contents.evals.has(path));
    return found.map((file) => ({ ...file, to: posix.relative(folder, file.to) }));
  }

  /** All that lies outside its skills. Not for a plugin at the root, where that is the whole repository. */
  rest(): string[] {
    return this.folder === '.' ? [] : [...this.byTop().values()].flat();
  }

  /** What these texts name by `${CLAUDE_PLUGIN_ROOT}`, and all that `files` and those lead to. */
  reachedFrom(texts: string[], files: string[] = []): string[] {
    const { references } = this.contents;
    const named = new Set([...files, ...texts.flatMap((text) => this.namedIn(text))]);
    const reached = new Set(named);
    for (const file of reached) {
      if (!isCode(file) && !named.has(file)) continue;
      const text = references.textOf(file);
      const inCode = isCode(file) ? this.usedByCode(file, text.replace(COMMENT, '')) : this.namedIn(text);
      for (const each of [...references.from(posix.dirname(file), [file]).files, ...inCode]) reached.add(each);
    }
    return [...reached].filter((file) => files.includes(file) || this.isGiven(file));
  }

  /** The plugin's folder itself, as in `cd ${CLAUDE_PLUGIN_ROOT}`, stands for whatever may run from there. */
  private namedIn(text: string): string[] {
    return rootPathsIn(text).paths.flatMap((path) => {
      if (path !== '.') return this.at(path);
      const folders = [...this.byTop()].filter(([top, files]) => !top.startsWith('.') && this.isSmall(files));
      return folders.flatMap(([, files]) => files).filter((file) => !PROSE.test(file));
    });
  }

  /**
   * Code puts paths together as it runs. So it is taken to use the plugin's folder that it lies in, each other whose
   * name it has in a path or an import, and the skills that it names.
   */
  private usedByCode(file: string, text: string): string[] {
    const { contents, folder } = this;
    const paths = [...(text.match(AFTER_VARIABLE) ?? []), ...rootPathsIn(text).exact];
    const byPath = paths.filter((path) => path !== '.' && path !== 'skills').flatMap((path) => this.at(path));
    if (this.isInSkill(file)) return byPath;
    const words = new Set(text.match(STEP));
    const [own] = posix.relative(folder, file).split('/');
    if (/\.[cm]?[jt]s$/.test(file)) words.add('package.json').add('node_modules');
    const tops = [...this.byTop()].flatMap(([top, files]) => {
      if (top === own) return this.isSmall(files) ? files.filter((each) => !PROSE.test(each) || words.has(top)) : [];
      const isNamed = words.has(top) || (isCode(top) && words.has(posix.parse(top).name));
      return isNamed && (this.isSmall(files) || top === 'node_modules') ? files : [];
    });
    if (!text.includes('SKILL.md')) return [...byPath, ...tops];
    const skills = contents.project.skills.filter(({ path }) => isUnder(path, folder));
    const named = skills.filter(({ name }) => words.has(name));
    return [...byPath, ...tops, ...(named.length > 0 ? named : skills).map(({ path }) => posix.join(path, 'SKILL.md'))];
  }

  private isSmall(files: string[]): boolean {
    return files.length <= MAX_FOLDER_FILES;
  }

  private isInSkill(file: string): boolean {
    const owner = this.contents.ownerOf(file);
    return owner !== undefined && !isUnder(this.folder, owner);
  }

  /** A repository's instructions and settings for agents are not the plugin's, unless they are one of its skills. */
  private isGiven(file: string): boolean {
    return this.isInSkill(file) || this.contents.isGiven(file);
  }

  /** The files and links outside its skills, by the first step of their path. `evals` there holds answers. */
  private readonly byTop = memoize((): Map<string, string[]> => {
    const { folder, contents } = this;
    const links = contents.project.folderLinks?.filter((link) => isUnder(link, folder)) ?? [];
    const skipped = folder === '.' ? 0 : folder.length + 1;
    const files = [...this.at('.'), ...links].filter(
      (file) => !this.isInSkill(file) && !file.endsWith('/SKILL.md') && !REPOSITORY_OWN.test(file),
    );
    const tops = groupBy(files, (file) => file.slice(skipped).split('/', 1)[0] ?? '');
    tops.delete('evals');
    return tops;
  }) as () => Map<string, string[]>;
}
