import { posix } from 'node:path';
import { groupBy } from '../../basics/group-by.js';
import { memoize } from '../../basics/memoize.js';
import { isUnder, lineOfFolders } from '../../basics/paths.js';
import { leaves } from '../../files/location.js';
import { rootPathsIn } from '../../skills/mentions.js';
import type { Skill } from '../../skills/skill.js';
import { type Contents, REPOSITORY_OWN } from './contents.js';
import type { CopiedFile } from './fingerprints.js';
import { PluginPackages } from './plugin-packages.js';

const DATA = /\.(?:json[cl]?|ya?ml|toml|lock|[ct]sv|xml|html?|css|pdf|docx|xlsx|pptx|ttf|otf|woff2?)$/i;
const PROSE = /(?:\.(?:md|markdown|txt|png|jpe?g|gif|svg)|(?:^|\/)(?:LICEN[CS]E|NOTICE)[^/]*)$/i;
/** From the plugin's folder: what is there for people and for its own tests. */
const FOR_PEOPLE =
  /^(?:(?:README|CHANGE|CONTRIBUTING|LICEN[CS]E|NOTICE|SECURITY|CODE_OF|RELEASE)[^/]*$|(?:docs?|_*tests?_*|\.[^/]+)(?:\/|$))/;
/** A path after any variable, which in a script is likely to hold the plugin's folder. */
const AFTER_VARIABLE = /(?<=\$\{?\w{1,60}\}?"?\/)[\w.@/-]*\w/g;
/** What may be a step of a path that code puts together, or a module that it imports. */
const STEP = /(?<=["'`/\\])[\w.-]*\w(?=["'`/\\\s;)]|$)|(?<=(?:\bimport|\bfrom|\s-m) )\w+/g;
/** A script that changes its folder may be in the plugin's, where a shell's paths need no quotes and no variable. */
const CHANGES_FOLDER = /\b(?:cd|pushd)\s/;
const BARE_STEP = /(?<=[\s=<])(?:[\w.-]+(?=\/)|[\w-]+(?:\.[\w-]+)+)/g;
export const COMMENT = /^\s*(?:#|\/\/|\/?\* |REM ).*|\bhttps?:\/\/\S+/gm;
/** A folder with more files is not taken whole only because code has its name. */
const MAX_FOLDER_FILES = 1_000;

const isJavaScript = (file: string): boolean => /\.[cm]?[jt]s$/.test(file);
export const isCode = (file: string): boolean => !PROSE.test(file) && !DATA.test(file);

/** The files in a plugin's folder, and which of them a text or a script leads to. Paths are from the root. */
export class PluginFiles {
  readonly packages: PluginPackages;

  constructor(
    private readonly contents: Contents,
    readonly folder: string,
    /** Whether a folder with a `SKILL.md` is only files to this plugin. */
    private readonly stores: (home: string) => boolean,
  ) {
    this.packages = new PluginPackages(contents, folder);
  }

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

  /** Those of `rest` that a trial may use. */
  restInUse(): string[] {
    return this.rest().filter((file) => !FOR_PEOPLE.test(posix.relative(this.folder, file)));
  }

  /** What these texts name by `${CLAUDE_PLUGIN_ROOT}`, and all that `files` and those lead to. */
  reachedFrom(texts: string[], files: string[] = []): string[] {
    const { references } = this.contents;
    const reached = new Set<string>();
    // Documents link to one another without end, so links are followed only from code and from what is named outright.
    const followed = new Set<string>();
    const follow = (file: string): void => {
      if (followed.has(file)) return;
      followed.add(file);
      for (const each of [file, ...references.from(posix.dirname(file), [file]).files]) reached.add(each);
    };
    for (const file of [...files, ...texts.flatMap((text) => this.namedIn(text))]) follow(file);
    for (const file of reached) {
      const text = references.textOf(file);
      if (isCode(file)) for (const each of this.usedByCode(file, text.replace(COMMENT, ''))) reached.add(each);
      for (const each of isCode(file) ? [file] : this.namedIn(text)) follow(each);
      for (const each of this.linkedScript(file)) reached.add(each);
      for (const each of this.besideDocument(file)) reached.add(each);
    }
    for (const each of this.packagesOf([...reached], texts)) reached.add(each);
    return [...reached].filter((file) => files.includes(file) || this.isGiven(file));
  }

  /** The plugin's `package.json` files that tell Node whether a skill's scripts are modules, though no text names them. */
  packagesAbove(home: string): string[] {
    const { contents, folder } = this;
    const scripts = contents.ofSkill({ path: home }).filter(({ to }) => /\.[jt]s$/.test(to));
    const nearest = scripts.flatMap(({ to }) => {
      const above = lineOfFolders(posix.join(home, to, '..')).map((each) => posix.join(each, 'package.json'));
      return above.find((file) => contents.references.isListed(file)) ?? [];
    });
    return nearest.filter((file) => isUnder(file, folder) && !isUnder(file, home));
  }

  /** The plugin's npm packages or what they are installed from, if one of these files or texts may use any. */
  packagesOf(files: string[], texts: string[] = []): string[] {
    const packages = this.packages.files();
    return packages.length > 0 && this.packages.mayBeUsedBy(files, texts) ? packages : [];
  }

  /** The plugin's script that a file is a link to, whose imports lie beside the script. */
  private linkedScript(file: string): string[] {
    const targets = isCode(file) ? this.contents.at([file]).filter(({ to }) => to === file) : [];
    return targets.map(({ path }) => path).filter((path) => path !== file && isUnder(path, this.folder));
  }

  /** At the plugin's top, a bare path is far likelier to be one in the user's project. */
  private besideDocument(file: string): string[] {
    const { references } = this.contents;
    if (this.isInSkill(file) || posix.dirname(file) === this.folder) return [];
    return references.besideProse(file).filter((path) => references.isListed(path));
  }

  /** The plugin's folder itself, as in `cd ${CLAUDE_PLUGIN_ROOT}`, stands for whatever may run from there. */
  private namedIn(text: string): string[] {
    return rootPathsIn(text).paths.flatMap((path) => {
      if (path !== '.') return [...this.at(path), ...(isUnder(path, 'node_modules') ? this.packages.sources() : [])];
      const folders = [...this.byTop()].filter(([top, files]) => !top.startsWith('.') && this.isSmall(files));
      return folders.flatMap(([, files]) => files).filter((file) => !PROSE.test(file));
    });
  }

  /**
   * Code puts paths together as it runs. So it is taken to use the plugin's folder that it lies in, each other whose
   * name it has in a path or an import, and the skills that it names.
   */
  private usedByCode(file: string, text: string): string[] {
    const { folder } = this;
    const paths = [...(text.match(AFTER_VARIABLE) ?? []), ...rootPathsIn(text).exact];
    const byPath = paths.filter((path) => path !== '.' && path !== 'skills').flatMap((path) => this.at(path));
    if (!isJavaScript(file) && text.includes('node_modules')) byPath.push(...this.packages.sources());
    if (this.isInSkill(file)) return [...byPath, ...this.beside(file)];
    const words = new Set(text.match(STEP));
    if (CHANGES_FOLDER.test(text)) for (const word of text.match(BARE_STEP) ?? []) words.add(word);
    const [own] = posix.relative(folder, file).split('/');
    if (isJavaScript(file)) words.add('package.json').add('node_modules');
    const tops = [...this.byTop()].flatMap(([top, files]) => {
      if (top === own) return this.isSmall(files) ? files.filter((each) => !FOR_PEOPLE.test(posix.basename(each))) : [];
      const isNamed = words.has(top) || (isCode(top) && words.has(posix.parse(top).name));
      return isNamed && (this.isSmall(files) || top === 'node_modules') ? files : [];
    });
    return [...byPath, ...tops, ...this.inSkills(words, text.includes('SKILL.md'))];
  }

  /** The files of the skills whose folder code names. Or, where it goes through them all, the files that it names. */
  private inSkills(words: Set<string>, namesSkillFile: boolean): string[] {
    const { contents, folder } = this;
    const isNear = ({ path }: Skill): boolean => namesSkillFile || words.has(posix.basename(posix.dirname(path)));
    const skills = contents.project.skills.filter((skill) => isUnder(skill.path, folder) && isNear(skill));
    const filesOf = (skill: Skill): string[] => contents.ofSkill(skill).map(({ to }) => posix.join(skill.path, to));
    const named = skills.filter(({ name }) => words.has(name));
    if (named.length > 0) return named.flatMap(filesOf);
    const isNamed = (name: string): boolean => words.has(name) || (namesSkillFile && name === 'SKILL.md');
    return skills.flatMap(filesOf).filter((file) => isNamed(posix.basename(file)));
  }

  /** What lies with a skill's script, apart from the skill's text. */
  private beside(file: string): string[] {
    const files = this.contents.references.filesAt(posix.dirname(file));
    return this.isSmall(files) ? files.filter((each) => !each.endsWith('.md') && !this.contents.evals.has(each)) : [];
  }

  private isSmall(files: string[]): boolean {
    return files.length <= MAX_FOLDER_FILES;
  }

  isInSkill(file: string): boolean {
    const owner = this.contents.ownerOf(file);
    return owner !== undefined && !isUnder(this.folder, owner) && !this.stores(owner);
  }

  /** Whether it is a `SKILL.md` that an agent could take for a skill. */
  isSkillFile(file: string): boolean {
    return posix.basename(file) === 'SKILL.md' && !this.stores(posix.dirname(file));
  }

  /** A repository's instructions and settings for agents are not the plugin's, unless they are one of its skills. */
  private isGiven(file: string): boolean {
    const isStored = posix.basename(file) === 'SKILL.md' && !this.isSkillFile(file);
    return this.isInSkill(file) || isStored || this.contents.isGiven(file);
  }

  /** The files and links outside its skills, by the first step of their path. `evals` there holds answers. */
  private readonly byTop = memoize((): Map<string, string[]> => {
    const { folder, contents } = this;
    const links = contents.project.folderLinks?.filter((link) => isUnder(link, folder)) ?? [];
    const skipped = folder === '.' ? 0 : folder.length + 1;
    const files = [...this.at('.'), ...links].filter(
      (file) => !this.isInSkill(file) && !this.isSkillFile(file) && !REPOSITORY_OWN.test(file),
    );
    const tops = groupBy(files, (file) => file.slice(skipped).split('/', 1)[0] ?? '');
    tops.delete('evals');
    return tops;
  }) as () => Map<string, string[]>;
}
