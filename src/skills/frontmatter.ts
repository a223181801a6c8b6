import { isObject } from '../basics/json.js';
import type { Problem } from '../basics/problem.js';
import { problemsOf } from '../basics/problem.js';
import { parseDocument } from '../files/read-document.js';

const FRONTMATTER = /^\s*---[ \t]*\n(?:[\s\S]*?\n)??(?=(?:---|\.\.\.)[ \t]*(?:\n|$))/;

/** The frontmatter's text from the start of the file, so that lines keep their numbers; empty where there is none. */
export function frontmatterText(text: string): string {
  return FRONTMATTER.exec(text)?.[0] ?? '';
}

/** Reads the frontmatter of a `SKILL.md`. Where it is not YAML, each key is read alone, as agents are as forgiving. */
export function readFrontmatter(file: string, text: string): { values: Record<string, unknown>; faults: Problem[] } {
  const source = frontmatterText(text);
  const whole = readMapping(source);
  if (whole.forgivenLine) return { values: whole.values, faults: [unquotedColon(file, whole.forgivenLine)] };
  if (whole.faults.length === 0) return whole;
  const values = source.split(/\n(?=[\w-]+:)/).flatMap((entry) => {
    const [, key, rest = ''] = /^([\w-]+):([\s\S]*)$/.exec(entry) ?? [];
    return key ? [[key, readMapping(entry).values[key] ?? rest.trim().replace(/\s+/g, ' ')]] : [];
  });
  return { values: Object.fromEntries(values), faults: whole.faults.map((fault) => ({ ...fault, file })) };
}

function unquotedColon(file: string, line: number): Problem {
  const message =
    'This value has an unquoted colon, which is not strict YAML. Some agents and installers drop the skill.';
  return { level: 'warning', code: 'skill-frontmatter', message, remedy: 'Put the value in quotes.', file, line };
}

function readMapping(source: string): { values: Record<string, unknown>; faults: Problem[]; forgivenLine?: number } {
  try {
    const { value, forgivenLine } = parseDocument('frontmatter.yaml', source);
    return { values: isObject(value) ? value : {}, faults: [], forgivenLine };
  } catch (error) {
    return { values: {}, faults: problemsOf(error) };
  }
}
