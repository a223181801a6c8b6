import type { Document } from './document.js';
import { fileFault, tooDeep } from './fault.js';
import { MAX_BYTES, MAX_DEPTH } from './limits.js';
import { parseCsv } from './parse-csv.js';
import { parseJson } from './parse-json.js';
import { parseJsonLines } from './parse-json-lines.js';
import { type CustomTags, parseYaml } from './parse-yaml.js';
import { readText } from './read-text.js';

/** Reads a JSON, YAML or CSV file as people save them. `suite` is as for `locate`. Throws `SetupError`. */
export function readDocument(root: string, path: string, suite?: string): Document {
  return parseDocument(path, readText(root, path, suite));
}

/** Throws `SetupError`. */
export function parseDocument(path: string, text: string, customTags?: CustomTags): Document {
  if (/\.[ct]sv$/i.test(path)) return parseCsv(path, text);
  const isJson = /\.json[c5]?$/i.test(path) || (!/\.ya?ml$/i.test(path) && /^\s*[[{]/.test(text));
  const parse = /\.jsonl$/i.test(path) ? parseJsonLines : isJson ? parseJson : parseYaml;
  const document = parse(path, text, customTags);
  checkExtent(document);
  return document;
}

/** Aliases let a small file stand for a huge or endless value, so the value is measured and not the file. */
function checkExtent({ path, value }: Document): void {
  let size = 0;
  const measure = (item: unknown, depth: number): void => {
    size += typeof item === 'string' ? item.length + 1 : 1;
    if (size > MAX_BYTES) {
      throw fileFault(path, 'too-large', 'The YAML aliases expand past the limit of 10 MB.', 'Split the file.');
    }
    if (typeof item !== 'object' || item === null) return;
    if (depth > MAX_DEPTH) throw tooDeep(path);
    for (const child of Object.values(item)) measure(child, depth + 1);
  };
  measure(value, 1);
}
