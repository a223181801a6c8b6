// Reading `marketplace.json` and `plugin.json`. No message holds a position, so a base's can be compared with a head's.
import { isObject, parseJson } from '../basics/json.js';
import type { Problem } from '../basics/problem.js';
import { problemsOf } from '../basics/problem.js';
import { nearest } from '../basics/suggest.js';
import { parseDocument } from '../files/read-document.js';
import { readBytes, textOf } from '../files/read-text.js';

type Keys = Record<string, unknown>;

/** One manifest, which reports its own faults. */
export class Manifest {
  /** Undefined where the file does not hold an object. */
  readonly keys: Keys | undefined;
  /** Whether agents can read it. */
  readonly isStrict: boolean = false;

  constructor(
    root: string,
    readonly path: string,
    private readonly report: (problem: Problem) => void,
  ) {
    try {
      const bytes = readBytes(root, path);
      const { value } = parseDocument(path, textOf(bytes));
      if (isObject(value)) this.keys = value;
      else this.warn('The manifest is not an object of keys and values.', 'Put its keys between { and }.');
      this.isStrict = isObject(parseJson(new TextDecoder().decode(bytes)));
      if (this.keys && !this.isStrict) {
        this.warn(
          'The manifest is not strict JSON, which agents need.',
          'Save it as UTF-8, with no comments or trailing commas.',
        );
      }
    } catch (error) {
      for (const problem of problemsOf(error)) report({ ...problem, level: 'warning', code: 'bad-manifest' });
    }
  }

  warn(message: string, remedy: string, code = 'bad-manifest'): void {
    this.report({ level: 'warning', code, message, remedy, file: this.path });
  }

  /** A marketplace's entries. */
  plugins(): Keys[] {
    if (!this.keys) return [];
    const { plugins } = this.keys;
    if (!Array.isArray(plugins)) {
      const slip = Object.keys(this.keys).find((key) => key !== 'plugins' && nearest(key, ['plugins']));
      this.warn('The manifest has no list of "plugins".', slip ? `Did you mean "plugins" for "${slip}"?` : 'Add one.');
      return [];
    }
    return plugins.filter((entry): entry is Keys => {
      if (isObject(entry) && typeof entry.name === 'string' && entry.name.trim()) return true;
      const shown = JSON.stringify(isObject(entry) ? { source: entry.source } : entry);
      this.warn(`The entry ${shown} of "plugins" is no object with a "name".`, 'Give it a "name" and a "source".');
      return isObject(entry);
    });
  }

  /** The paths under a plugin's `skills`, or undefined where it has no such key. */
  skills(plugin: Keys, owner: string): string[] | undefined {
    const { skills } = plugin;
    if (skills === undefined) {
      const slip = Object.keys(plugin).find((key) => nearest(key, ['skills']));
      if (slip) this.warn(`${owner} has "${slip}", which agents do not read.`, 'Did you mean "skills"?');
      return undefined;
    }
    const paths = [skills].flat().filter((entry): entry is string => {
      if (typeof entry === 'string' && entry.trim()) return true;
      const message = `${owner} has ${JSON.stringify(entry)} under "skills", which is no path.`;
      this.warn(message, 'List each skill\'s folder, as in ["./skills/pdf"].');
      return false;
    });
    return paths.length > 0 || Array.isArray(skills) ? paths : undefined;
  }
}
