import { parseJson } from './json.js';

/** Brackets that never close make the search quadratic, so it gives up after this many characters. */
const SEARCH_LIMIT = 20_000_000;
const FAILED_PARSE_COST = 2_000;

/** The end of the brackets that open at `start`, or of the text if they never close. */
function endOfBrackets(text: string, start: number): number {
  let depth = 0;
  let quoted = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') quoted = !quoted;
    else if (quoted) at += character === '\\' ? 1 : 0;
    else if (character === '{' || character === '[') depth++;
    else if ((character === '}' || character === ']') && --depth === 0) return at + 1;
  }
  return text.length;
}

/** The outermost JSON objects and lists that lie in a text, in order. */
export function embeddedJson(text: string): { value: unknown; length: number }[] {
  const found: { value: unknown; length: number }[] = [];
  const opening = /[{[]/g;
  let work = 0;
  for (let hit = opening.exec(text); hit && work < SEARCH_LIMIT; hit = opening.exec(text)) {
    const end = endOfBrackets(text, hit.index);
    const length = end - hit.index;
    const value = parseJson(text.slice(hit.index, end));
    if (value === undefined) {
      work += length + FAILED_PARSE_COST;
      continue;
    }
    found.push({ value, length });
    opening.lastIndex = end;
  }
  return found;
}

/** The JSON of an answer: all of it, else its first `json` fence, else its largest brackets. */
export function jsonIn(text: string): unknown {
  const fence = /```json[ \t]*\r?\n/i.exec(text);
  const fenced = fence ? text.slice(fence.index + fence[0].length).split(/^[ \t]*```/m, 1) : [];
  const plain = [text.trim(), ...fenced].map(parseJson).find((value) => value !== undefined);
  return plain === undefined ? embeddedJson(text).sort((a, b) => b.length - a.length)[0]?.value : plain;
}
