// What a text says that it uses: files of its plugin, other skills and MCP servers.
import { partedReadings, withPartedPaths } from './glued-paths.js';

const ROOT = String.raw`\$(?:\{(?:\w+_)?PLUGIN_ROOT(?::-[^}\n]{0,200})?\}|(?:\w+_)?PLUGIN_ROOT\b)`;
const FROM_ROOT = new RegExp(String.raw`${ROOT}(?:\\?["'])?(/[^\s"'\x60<>()[\]{}|,;:*#?$\\]*)?(\S?)`, 'g');
const QUOTED_FROM_ROOT = new RegExp(String.raw`"${ROOT}/([^"\n\\$*]{1,200})\\?"`, 'g');

export interface RootPaths {
  /** From the plugin's folder, which is `.`. */
  paths: string[];
  /** Those of them that are written out in full, with no pattern or placeholder after them. */
  exact: string[];
}

/** The paths that start with `${CLAUDE_PLUGIN_ROOT}`. Of one that goes on with a pattern or a variable, the folder. */
export function rootPathsIn(text: string): RootPaths {
  if (!text.includes('PLUGIN_ROOT')) return { paths: [], exact: [] };
  const spaced = [...text.matchAll(QUOTED_FROM_ROOT)].flatMap(([, path = '']) => (path.includes(' ') ? path : []));
  const found = [...withPartedPaths(text).matchAll(FROM_ROOT)].map(({ 1: written = '', 2: next = '', index }) => {
    const isOpen = /[*?$<{[]/.test(next);
    const path = isOpen ? written.replace(/[^/]*$/, '') : written.replace(/(?<=[^./])[.!]+$/, '');
    const isSure = !isOpen && index < text.length && partedReadings(written).length === 0;
    return { path: path.replace(/^\/+|\/+$/g, '') || '.', isSure };
  });
  const exact = found.filter(({ path, isSure }) => isSure && !spaced.some((each) => each.startsWith(`${path} `)));
  return { paths: [...found.map(({ path }) => path), ...spaced], exact: exact.map(({ path }) => path) };
}

const FRONTMATTER = /^\s*---\r?\n[\s\S]*?\n---/;
const FURTHER_READING = /^\W*(?:see also|related(?: skills?)?|cross-?references?|further reading)(?:\W*$|\W{0,3}:)/i;
/** A sentence that points the reader to a skill for more, and gives no order. */
const POINTER =
  /(?<!\b(?:you|we|i|they|to|can|will|not) )\bsee\b(?:(?!\. |\b(?:use|invoke|run|call|load|follow)\s).){1,300}?\bskills?\b(?:(?!\. ).)*/gi;

/** A text less its frontmatter and its lists of further reading, which name things that it does not itself use. */
export function instructionsIn(markdown: string): string {
  let skippedDepth = 0;
  const lines = markdown.replace(FRONTMATTER, '').split('\n');
  return lines
    .filter((line) => {
      const depth = /^#+(?=\s)/.exec(line)?.[0].length ?? 0;
      if (depth > 0 && depth <= skippedDepth) skippedDepth = 0;
      if (skippedDepth > 0) return false;
      if (!FURTHER_READING.test(line)) return true;
      skippedDepth = depth;
      return false;
    })
    .join('\n')
    .replace(POINTER, '');
}

const WORD = /[\p{L}\p{N}]+(?:[-_.][\p{L}\p{N}]+)*/gu;
/** A name with a dash or an underscore in it, or a plain word that is set off. */
const MARKED = /(?<![\p{L}\p{N}])[\p{L}\p{N}]+(?:[-_][\p{L}\p{N}]+)+|(?<=[`/:*"'$@[(])[\p{L}\p{N}.]*[\p{L}\p{N}]/gu;
const SPEAKS_OF_ONE = /\b(?:skills?|commands?|(?:sub)?agents?)\b/;

const sentencesOf = (text: string): string[] => text.toLowerCase().split(/\n|(?<=\.) /);

/** The words of a text that may be the name of a skill, a command or a subagent, in lower case. */
export function namesIn(text: string): Set<string> {
  const wordsOf = (each: string): string[] => (SPEAKS_OF_ONE.test(each) && each.match(WORD)) || [];
  return new Set(sentencesOf(text).flatMap((each) => [...(each.match(MARKED) ?? []), ...wordsOf(each)]));
}

/** A skill's or a command's name in lower case, without a slash, a plugin or a folder before it. */
export function bareName(name: string): string {
  return name.toLowerCase().replace(/.*[/:]/, '');
}

/** The names that a prompt calls as in `/week` or `/kitchen:week`, in lower case. */
export function commandsIn(prompt: string): string[] {
  const calls = prompt.match(/(?<![\p{L}\p{N}/.])\/[\p{L}\p{N}_.:-]*[\p{L}\p{N}]/gu) ?? [];
  return calls.map(bareName);
}

const COMMANDING =
  /\b(?:use|invoke|call|run|load|activate|delegate|hand (?:off|over)|follow)\b.*(?:\bskills?\b|\w:\w| \/\w)|\bskill\(/;
const DECLINING =
  /\b(?:instead|rather|(?:not|never|don't) (?:use|invoke|call|run|load)|if (?:it is )?(?:available|installed))\b/;

/** The names in the sentences that tell the agent to use a skill. */
export function skillsCalledIn(instructions: string): Set<string> {
  return namesIn(
    sentencesOf(instructions)
      .filter((each) => COMMANDING.test(each))
      .join('\n'),
  );
}

/** Those of them that are plainly names, in a sentence that leaves no doubt. */
export function skillsNeededIn(instructions: string): Set<string> {
  const orders = sentencesOf(instructions).filter((each) => COMMANDING.test(each) && !DECLINING.test(each));
  return new Set(
    orders.flatMap((each) => [MARKED, /(?<![\w-])\w+(?=\W{1,3}skills?\b)/g].flatMap((form) => each.match(form) ?? [])),
  );
}

const SERVER = [
  /(?<=\bmcp__)[\w-]+?(?=__)/g,
  // All of a server's tools, as a list of allowed tools names them.
  /(?<=\bmcp__)(?![\w-]*__)[\w-]*[a-zA-Z\d](?![\w*<{-]|\.\*)/g,
  // As in `tracker-mcp:find`, and "the `tracker` MCP server".
  /(?<![\w/@-])[\w-]{1,60}-mcp(?=:[a-z]\w*_\w|`? server\b)/g,
  /(?<=`)[\w-]{1,60}(?=` MCP (?:server|tools?)\b)/g,
];

/** The MCP servers that a text names. In a tool's name, a plugin's server is `plugin_PLUGIN_SERVER`. */
export function serversIn(text: string): Set<string> {
  return new Set(/mcp/i.test(text) ? SERVER.flatMap((form) => text.match(form) ?? []) : []);
}
