import { type Node, type ParseError, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { parseJson as parseStrictly } from '../basics/json.js';
import { tryOr } from '../basics/try-or.js';
import type { Document, Pointer } from './document.js';
import { fileFault, tooDeep } from './fault.js';
import { MAX_DEPTH } from './limits.js';
import { positionsIn } from './read-text.js';

const TOLERANT = { allowTrailingComma: true };
const KEY_END = /"\s*:/g;

/** Reads JSON, with comments and trailing commas. Throws `SetupError`. */
export function parseJson(path: string, text: string): Document {
  let lineOf: Document['lineOf'] | undefined;
  return {
    path,
    text,
    value: parseStrictly(text) ?? tolerantValue(path, text),
    lineOf(pointer) {
      lineOf ??= lineFinder(text);
      return lineOf(pointer);
    },
  };
}

/** The keys that an object of this JSON document has twice. Of their values, only the last is read. */
export function repeatedKeys({ path, text, value }: Document): { key: string; line?: number }[] {
  const keysIn = (json: string): number => json.match(KEY_END)?.length ?? 0;
  // Nearly every file is told by this count, which is far quicker than the walk.
  if (!/\.jsonc?$/i.test(path) || tryOr(() => keysIn(text) === keysIn(JSON.stringify(value)), true)) return [];
  const [open, repeated]: [Set<string>[], { key: string; line: number }[]] = [[], []];
  const onObjectProperty = (key: string, _offset: number, _length: number, line: number): void => {
    if (open.at(-1)?.has(key)) repeated.push({ key, line: line + 1 });
    open.at(-1)?.add(key);
  };
  const onObjectBegin = (): void => void open.push(new Set());
  visit(text, { onObjectBegin, onObjectEnd: () => void open.pop(), onObjectProperty }, TOLERANT);
  return repeated;
}

function tolerantValue(path: string, text: string): unknown {
  let depth = 0;
  const enter = (): void => {
    if (++depth > MAX_DEPTH) throw tooDeep(path);
  };
  const leave = (): void => void depth--;
  const onError = (code: ParseError['error'], offset: number): never => {
    const what = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
    const message = `This is not valid JSON: ${what.toLowerCase()}.`;
    throw fileFault(
      path,
      'syntax',
      message,
      'Mend the syntax at or just before this place.',
      positionsIn(text)(offset),
    );
  };
  // The parser recurses and recovers from faults, so the first fault and the depth are found before a tree is built.
  visit(text, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onError }, TOLERANT);
  return valueOfNode(parseTree(text, [], TOLERANT));
}

function valueOfNode(node: Node | undefined): unknown {
  const children = node?.children ?? [];
  if (node?.type === 'array') return children.map(valueOfNode);
  if (node?.type !== 'object') return node?.value;
  return Object.fromEntries(children.map((pair) => [pair.children?.[0]?.value, valueOfNode(pair.children?.[1])]));
}

function lineFinder(text: string): Document['lineOf'] {
  const tree = parseTree(text, [], TOLERANT);
  const positionOf = positionsIn(text);
  return (pointer: Pointer) => {
    let node = tree;
    let offset = tree?.offset ?? 0;
    for (const step of pointer) {
      const child =
        node?.type === 'array'
          ? node.children?.[Number(step)]
          : node?.children?.findLast((pair) => pair.children?.[0]?.value === step);
      if (!child) break;
      offset = child.offset;
      node = child.type === 'property' ? child.children?.[1] : child;
    }
    return positionOf(offset).line;
  };
}
