import {
  Composer,
  type CST,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  Parser,
  type SchemaOptions,
  Document as YamlDocument,
} from 'yaml';
import { messageOf } from '../basics/problem.js';
import type { Document, Pointer } from './document.js';
import { fileFault, tooDeep } from './fault.js';
import { MAX_ALIASES, MAX_DEPTH } from './limits.js';
import { parseCommonYaml } from './parse-common-yaml.js';
import { positionsIn } from './read-text.js';

export type CustomTags = SchemaOptions['customTags'];

const OPTIONS = { merge: true, logLevel: 'error' } as const;
const PLAIN_VALUE = /^( *(?:- +)?)([\w-]+: +)([^\s"'[{|>&*!#].*)$/;
const STRAY_KEY = /^\s*(?:- +)?[a-z_-]+:(?: |$)/;

/** Reads YAML, allowing a colon in an unquoted value. Throws `SetupError`. */
export function parseYaml(path: string, text: string, customTags?: CustomTags): Document {
  const common = customTags ? undefined : parseCommonYaml(text);
  if (common) return { path, text, ...common };
  let source = text;
  let tree = compose(path, source, customTags);
  const forgivenLine = tree.errors[0] && positionsIn(text)(tree.errors[0].pos[0]).line;
  if (forgivenLine) {
    source = quoteColons(source, tree);
    const quoted = customTags ? undefined : parseCommonYaml(source);
    if (quoted) return { path, text, forgivenLine, ...quoted };
    if (source !== text) tree = compose(path, source, customTags);
  }
  const positionOf = positionsIn(source);
  const [fault] = tree.errors;
  if (fault) {
    const remedy = 'Check the indentation and the quotes here.';
    throw fileFault(path, 'syntax', `This is not valid YAML: ${fault.message}.`, remedy, positionOf(fault.pos[0]));
  }
  const lineOf: Document['lineOf'] = (pointer) => positionOf(offsetOf(tree, pointer)).line;
  return { path, text, value: plainValue(path, tree), forgivenLine, lineOf };
}

function compose(path: string, source: string, customTags: CustomTags): YamlDocument {
  const [first = new YamlDocument(null), second] = new Composer({ ...OPTIONS, customTags }).compose(
    tokensOf(path, source),
    true,
    source.length,
  );
  // A file may end with a bare `---`.
  if (!second || (isScalar(second.contents) && second.contents.value === null)) return first;
  const at = positionsIn(source)(second.range[0]);
  throw fileFault(path, 'syntax', 'The file holds more than one YAML document.', 'Join them, or split the file.', at);
}

/** Stops at once at deep nesting, on which the parser alone would spend many seconds. */
function* tokensOf(path: string, source: string): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(source)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > 2 * MAX_DEPTH) throw tooDeep(path);
  }
  yield* parser.end();
}

function plainValue(path: string, tree: YamlDocument): unknown {
  try {
    return tree.toJS({ maxAliasCount: MAX_ALIASES });
  } catch (error) {
    if (error instanceof RangeError) throw tooDeep(path);
    if (messageOf(error).startsWith('Excessive alias')) {
      const message = `The YAML aliases expand past the limit of ${MAX_ALIASES} uses.`;
      throw fileFault(path, 'too-many-aliases', message, 'Write the values out.');
    }
    throw fileFault(
      path,
      'syntax',
      `This is not valid YAML: ${messageOf(error)}.`,
      'Quote a value that starts with *.',
    );
  }
}

/** Quotes each plain value that the parser took for a nested key. Every line keeps its number. */
function quoteColons(source: string, tree: YamlDocument): string {
  const lines = source.split('\n');
  const positionOf = positionsIn(source);
  for (const error of tree.errors.filter(({ code }) => code === 'BLOCK_AS_IMPLICIT_KEY')) {
    const first = positionOf(error.pos[0]).line - 1;
    const [, indent, key, start] = PLAIN_VALUE.exec(lines[first] ?? '') ?? [];
    if (indent === undefined || start === undefined) continue;
    let end = first + 1;
    while ((lines[end]?.search(/[^\s#]/) ?? -1) > indent.length && !/^\s*#/.test(lines[end] ?? '')) end++;
    const rest = lines.slice(first + 1, end);
    // A key that is indented too far must not vanish into the value above it.
    if (rest.some((line) => STRAY_KEY.test(line))) continue;
    const value = [start, ...rest].join('\n').trimEnd().replaceAll("'", "''");
    lines.splice(first, end - first, ...`${indent}${key}'${value}'`.split('\n'));
  }
  return lines.join('\n');
}

function offsetOf(tree: YamlDocument, pointer: Pointer): number {
  let node: unknown = tree.contents;
  let offset = tree.contents?.range?.[0] ?? 0;
  for (const step of pointer) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const start = pair?.key ?? node;
    if (!isNode(start)) break;
    offset = start.range?.[0] ?? offset;
  }
  return offset;
}
