// A reference that is not recognised must not hide a change, so a file that a trial has counts if a text may mean it.
import { posix } from 'node:path';
import { memoize } from '../../basics/memoize.js';
import { lineOfFolders } from '../../basics/paths.js';
import { type Allusion, allusionsIn } from '../../skills/allusions.js';
import type { CopiedFile } from './fingerprints.js';
import { COMMENT, isCode } from './plugin-files.js';
import { LOCKFILES } from './plugin-packages.js';
import { PROSE } from './references.js';

/** A name that more skills have a file of is a convention, and points to none of them. */
const MAX_NAMESAKES = 10;
const MAX_FOLDER_FILES = 1_000;
/** Skills count by their names. And a text that speaks of a README means the user's. */
const NEVER_MEANT = /(?:^|\/)SKILL\.md$|^(?:README|CHANGELOG|CONTRIBUTING|LICEN[CS]E|NOTICE|SECURITY)(?:\.[^/]*)?$/;

type Index = Map<string, CopiedFile[]>;

/** A text is split at spaces, so a name with one is known by its last word. */
const keyOf = (name: string): string => name.toLowerCase().replace(/.* /, '');
const stemOf = (name: string): string => name.replace(/(?<=.)\..*/, '');

function add(index: Index, key: string, file: CopiedFile): void {
  index.get(key)?.push(file) ?? index.set(key, [file]);
}

/** The files of one plugin's copy that its texts may mean. Each `to` is from the plugin's folder. */
export class PossibleUses {
  private readonly atPath = new Map<string, CopiedFile>();
  /** Outside the skills: by a folder's path, and by a file's name or stem or the name of a folder above it. */
  private readonly inFolder: Index = new Map();
  private readonly byName: Index = new Map();
  private readonly byStem: Index = new Map();
  private readonly byFolderName: Index = new Map();
  /** In the skills: by a file's name, or a script's stem. */
  private readonly inSkills: Index = new Map();

  constructor(
    staged: CopiedFile[],
    /** Where the skills lie, apart from one that is the plugin's own folder. */
    private readonly places: Set<string>,
    private readonly textOf: (path: string) => string,
  ) {
    for (const file of staged) if (!NEVER_MEANT.test(file.to)) this.atPath.set(file.to, file);
    for (const file of this.atPath.values()) {
      const name = keyOf(posix.basename(file.to));
      if (file.to.includes('node_modules/')) continue;
      if (this.placeOf(file.to)) {
        for (const key of new Set([name, isCode(name) ? stemOf(name) : name])) add(this.inSkills, key, file);
        continue;
      }
      add(this.byName, name, file);
      add(this.byStem, stemOf(name), file);
      for (const folder of lineOfFolders(posix.dirname(file.to)).filter((each) => each !== '.')) {
        add(this.inFolder, folder, file);
        add(this.byFolderName, keyOf(posix.basename(folder)), file);
      }
    }
  }

  /** What these files and this `code` may mean, and what that may mean in turn, less the files themselves. */
  from(sources: CopiedFile[], code = ''): CopiedFile[] {
    const reached = new Map(sources.map((file) => [file.to, file]));
    const { size } = reached;
    const taken = new Set<CopiedFile[]>();
    const take = (list: CopiedFile[]): void => {
      if (!taken.has(list)) for (const each of list) reached.set(each.to, each);
      taken.add(list);
    };
    this.meantIn(code, 'plugin.json').forEach(take);
    for (const file of reached.values()) this.meantBy(this.atPath.get(file.to) ?? file).forEach(take);
    return [...reached.values()].slice(size).sort((a, b) => (a.to < b.to ? -1 : 1));
  }

  private placeOf(path: string): string | undefined {
    return lineOfFolders(path).find((folder) => this.places.has(folder));
  }

  private readonly meantBy = memoize(({ to, path }: CopiedFile) =>
    to.includes('node_modules/') || LOCKFILES.includes(to) ? [] : this.meantIn(this.textOf(path), to),
  );

  /** `to` is where the text lies. */
  private meantIn(written: string, to: string): CopiedFile[][] {
    const text = PROSE.test(to) ? written : written.replace(COMMENT, '');
    const [folder, place] = [posix.dirname(to), this.placeOf(to)];
    const near = place ? [folder, place] : [folder];
    const lists = allusionsIn(text, !PROSE.test(to)).flatMap((each) => this.resolve(each, near, isCode(to)));
    // A script may open whatever lies beside it.
    if (isCode(to)) lists.push(this.inFolder.get(folder));
    return [...new Set(lists)].filter((list) => list !== undefined).filter(({ length }) => length <= MAX_FOLDER_FILES);
  }

  /** A path that leads to a file means that file. Any other may mean whatever has its last step for a name. */
  private resolve({ path, kind }: Allusion, near: string[], isInCode: boolean): (CopiedFile[] | undefined)[] {
    const paths = [...near, '.'].map((folder) => posix.join(folder, path));
    const name = keyOf(posix.basename(path));
    if (kind === 'folder') {
      const folders = paths.map((each) => this.inFolder.get(each));
      return folders.some(Boolean) ? folders : [this.byFolderName.get(name)];
    }
    const found = paths.flatMap((each) => this.atPath.get(each) ?? []);
    if (found.length > 0) return [found];
    const isFileName = stemOf(name) !== name;
    const inSkills = (isFileName || isInCode ? this.inSkills.get(name) : undefined) ?? [];
    const isOwn = (file: CopiedFile): boolean => this.placeOf(file.to) === near[1];
    const ofOthers = inSkills.length > MAX_NAMESAKES || inSkills.some(isOwn) ? undefined : inSkills;
    if (!isFileName) return [this.byStem.get(name), this.byFolderName.get(name), ofOthers];
    // Code may name what it is built into, as `dates.js` for `dates.ts`.
    return [this.byName.get(name) ?? (isInCode ? this.byStem.get(stemOf(name)) : undefined), ofOthers];
  }
}
