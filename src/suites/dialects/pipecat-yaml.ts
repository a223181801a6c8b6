import { posix } from 'node:path';
import type { ScalarTag, Tags } from 'yaml';
import type { SetupError } from '../../basics/problem.js';
import type { Document } from '../../files/document.js';
import { fileFault } from '../../files/fault.js';
import { cleanPath, locate } from '../../files/location.js';
import { parseDocument } from '../../files/read-document.js';
import { readText } from '../../files/read-text.js';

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
  #text?: string;
  #includes = 0;

  constructor(
    private readonly root: string,
    private readonly path: string,
    /** The suite that the user gave: the scenario file, or its manifest. */
    private readonly suite: string,
  ) {}

  /** The path from the root of a file that is named from the scenario's folder. Throws `SetupError`. */
  find(name: string): string {
    const written = cleanPath(name);
    const path = posix.isAbsolute(written) ? written : posix.join(this.path, '..', written);
    const location = locate(this.root, path, this.suite);
    if (location === 'outside') throw this.#fault(name, 'lies outside the repository', 'Move it into it.');
    if (location !== 'file') throw this.#fault(name, 'does not exist', "Paths start at the scenario's folder.");
    this.used.add(path);
    return path;
  }

  /** The scenario file, with what it includes in place. Throws `SetupError`. */
  read(): Document {
    return this.#read(this.path, []);
  }

  #read(path: string, including: string[]): Document {
    const text = readText(this.root, path, this.suite);
    this.#text ??= text;
    // The parser would turn a tag's error into a syntax error of the including file.
    const faults: unknown[] = [];
    const resolve = (name: string): unknown => {
      try {
        return faults.length > 0 ? null : this.#include(name, [...including, path]);
      } catch (error) {
        faults.push(error);
        return null;
      }
    };
    const document = parseDocument(path, text, (tags: Tags) => [
      ...tags.filter((tag) => typeof tag === 'string' || tag.tag !== DECIMAL.tag),
      DECIMAL,
      { tag: '!include', resolve },
    ]);
    if (faults.length > 0) throw faults[0];
    return document;
  }

  #include(name: string, including: string[]): unknown {
    const path = this.find(name);
    if (including.includes(path)) throw this.#fault(name, 'includes itself', 'Remove that include.');
    if (++this.#includes > MOST_INCLUDES) throw this.#fault(name, `is past ${MOST_INCLUDES} includes`, 'Use fewer.');
    return this.#read(path, including).value;
  }

  #fault(name: string, what: string, remedy: string): SetupError {
    const line = (this.#text ?? '').split('\n').findIndex((each) => !/^\s*#/.test(each) && each.includes(name)) + 1;
    return fileFault(this.path, 'bad-scenario', `${name} ${what}.`, remedy, { line: line || undefined });
  }
}
