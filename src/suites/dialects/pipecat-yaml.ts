import { readFileSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { parse, type ScalarTag, type Tags } from 'yaml';
import { messageOf } from '../../problem.js';

/** Only a plain decimal is an integer, so that keypad digits such as `012` keep their zero. */
const DECIMAL: ScalarTag = {
  tag: 'tag:yaml.org,2002:int',
  default: true,
  test: /^[-+]?(?:0|[1-9]\d*)$/,
  resolve: Number,
};

export function fromRoot(root: string, file: string): string {
  return relative(root, file).split(sep).join('/') || '.';
}

function isInside(folder: string, file: string): boolean {
  const path = relative(realpathSync(folder), file);
  return path.split(sep)[0] !== '..' && !isAbsolute(path);
}

/** The files that one scenario file names. Their content goes to a bot or a judge, so none may lie elsewhere. */
export class ScenarioFiles {
  /** Relative to the root. */
  readonly used = new Set<string>();
  readonly #root: string;
  readonly #folder: string;

  constructor(root: string, path: string) {
    this.#root = root;
    this.#folder = dirname(resolve(root, path));
  }

  /** The path from the root of a file that is named from the scenario's folder. Throws if it cannot be used. */
  find(name: string): string {
    const file = resolve(this.#folder, name);
    let real: string;
    try {
      real = realpathSync(file);
    } catch {
      throw new Error(`${name} does not exist, seen from the scenario's folder`);
    }
    if (!isInside(this.#root, real) && !isInside(this.#folder, real)) {
      throw new Error(`${name} lies outside the repository`);
    }
    const path = fromRoot(this.#root, file);
    this.used.add(path);
    return path;
  }

  /** Parses YAML with `!include`. Throws on a fault in it or in what it includes. */
  parse(text: string, including: string[] = []): unknown {
    const include: ScalarTag = { tag: '!include', resolve: (name) => this.#include(name, including) };
    const customTags = (tags: Tags): Tags => [
      ...tags.filter((tag) => typeof tag === 'string' || tag.tag !== DECIMAL.tag),
      DECIMAL,
      include,
    ];
    return parse(text, { customTags, merge: true, logLevel: 'error', prettyErrors: false });
  }

  #include(name: string, including: string[]): unknown {
    const path = this.find(name);
    if (including.includes(path)) throw new Error(`${name} includes itself`);
    try {
      return this.parse(readFileSync(resolve(this.#root, path), 'utf8'), [...including, path]);
    } catch (error) {
      throw new Error(`in ${name}: ${messageOf(error)}`);
    }
  }
}
