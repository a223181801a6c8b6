import { posix } from 'node:path';
import { parse, type ScalarTag, type Tags } from 'yaml';
import { messageOf } from '../../problem.js';
import { cleanPath, locate } from '../files/location.js';
import { readText } from '../files/text.js';

/** Files that each include the next one twice would otherwise take for ever. */
const MOST_INCLUDES = 1000;

/** Only a plain decimal is an integer, so that keypad digits such as `012` keep their zero. */
const DECIMAL: ScalarTag = {
  tag: 'tag:yaml.org,2002:int',
  default: true,
  test: /^[-+]?(?:0|[1-9][\d_]*)$/,
  resolve: (digits) => Number(digits.replaceAll('_', '')),
};

/** The files that one scenario file names. Their content goes to a bot or a judge, so none may lie elsewhere. */
export class ScenarioFiles {
  /** Relative to the root. */
  readonly used = new Set<string>();
  readonly #root: string;
  readonly #path: string;
  /** The suite that the user gave: the scenario file, or its manifest. */
  readonly #suite: string;
  #includes = 0;

  constructor(root: string, path: string, suite: string) {
    this.#root = root;
    this.#path = path;
    this.#suite = suite;
  }

  /** The path from the root of a file that is named from the scenario's folder. Throws if it cannot be used. */
  find(name: string): string {
    const written = cleanPath(name);
    const path = posix.isAbsolute(written) ? written : posix.join(this.#path, '..', written);
    const location = locate(this.#root, path, this.#suite);
    if (location === 'outside') throw new Error(`${name} lies outside the repository`);
    if (location !== 'file') throw new Error(`${name} does not exist, seen from the scenario's folder`);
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
    if (++this.#includes > MOST_INCLUDES) throw new Error(`There are more than ${MOST_INCLUDES} includes`);
    try {
      return this.parse(readText(this.#root, path, this.#suite), [...including, path]);
    } catch (error) {
      throw new Error(`In ${name}: ${messageOf(error).replace(/\.$/, '')}`);
    }
  }
}
