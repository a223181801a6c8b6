// The parts that a skill is taken apart into, and the skill without some of them.

import { posix } from 'node:path';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { groupsOf } from '../basics/group-by.js';
import { literalPattern } from '../basics/literal-pattern.js';
import { tryOr } from '../basics/try-or.js';
import { readBytes, textOf } from '../files/read-text.js';
import type { Contents } from '../plan/inputs/contents.js';
import { editSkills, type SkillEdits } from '../plan/inputs/skill-edits.js';
import { frontmatterText } from '../skills/frontmatter.js';
import { skillFileOf } from '../skills/read-skill.js';
import type { Skill } from '../skills/skill.js';
import { withoutCode } from './fences.js';

const CHARS_PER_TOKEN = 4;
/** Files for people and for installers, which tell the agent nothing. */
const NO_PART =
  /(?:^|\/)\.|^(?:SKILL\.md|agents\/openai\.yaml|plugin\.json|(?:readme|licen[cs]e|notice|changelog)(?:\.\w+)?)$/i;

/** Markdown would read on from such a line as HTML, headings too, maybe to the end of the file. An agent does not. */
const STARTS_WITH_TAG = /^ {0,3}<(?:[!?]|\/?[a-z][\w-]*(?:[\s/>]|$))/i;
/** A comment or a `pre` that is closed before another opens. What looks like a heading in it is none. */
const VERBATIM = /^ {0,3}(?:<!--(?:(?!<!--)[\s\S])*?-->|<pre\b(?:(?!<pre\b)[\s\S])*?<\/pre>).*/gim;

export interface Part {
  /** A section's heading, or a file's path from the skill's folder. */
  name: string;
  kind: 'section' | 'file';
  /** From the root. */
  file: string;
  /** A section's first and last line, from 1. */
  lines?: [number, number];
  /** About what it adds to the agent's context: a section at every use of the skill, a file when it is read. */
  tokens: number;
}

const tokensIn = (text: string): number => Math.ceil(text.length / CHARS_PER_TOKEN);

/** Markdown makes a heading of any text right above `---`. Authors also put that line under a section's last words. */
function isRuledOff([first = '', ...more]: string[], below: string[]): boolean {
  const next = below.find((line) => line.trim() !== '');
  return more.length > 0 || /[.!。！]\s*$/.test(first) || next === undefined || /^ {0,3}#{1,6}\s/.test(next);
}

/** The lines, with those that Markdown would take for HTML left empty. */
function withoutHtml(lines: string[]): string[] {
  const text = lines.join('\n').replace(VERBATIM, (block) => block.replace(/[^\n]/g, ''));
  return text.split('\n').map((line) => (STARTS_WITH_TAG.test(line) ? '' : line));
}

/** A section runs from its heading to the next of any level. A heading over subsections stays, for their sake. */
export function sectionsOf(file: string, text: string): Part[] {
  const lines = text.split('\n');
  const head = frontmatterText(text);
  const offset = head ? head.split('\n').length : 0;
  const body = withoutHtml(withoutCode(lines.slice(offset)));
  const headings = fromMarkdown(body.join('\n')).children.flatMap((node) => {
    if (node.type !== 'heading' || !node.position) return [];
    const [start, end] = [offset + node.position.start.line, offset + node.position.end.line];
    if (node.depth === 2 && end > start && isRuledOff(lines.slice(start - 1, end - 1), lines.slice(end))) return [];
    const name = lines[start - 1]?.replace(/^\s*#+\s*|\s+#+\s*$/g, '').trim() || '(untitled)';
    return { name, depth: node.depth, start, end };
  });
  const all = [{ name: '(introduction)', depth: 7, start: offset + 1, end: offset }, ...headings];
  const seen = new Set<string>();
  return all.flatMap(({ name, depth, start, end }, at): Part[] => {
    const next = all[at + 1];
    const last = next ? next.start - 1 : lines.length;
    if (lines.slice(end, last).every((line) => line.trim() === '')) return [];
    const first = next && next.depth > depth ? end + 1 : start;
    let unique = name;
    for (let uses = 2; seen.has(unique); uses++) unique = `${name} (${uses})`;
    seen.add(unique);
    const tokens = tokensIn(
      lines
        .slice(first - 1, last)
        .join('\n')
        .trim(),
    );
    return [{ name: unique, kind: 'section', file, lines: [first, last], tokens }];
  });
}

export function partsOf(head: Contents, skill: Skill): Part[] {
  const main = skillFileOf(skill.path);
  const files = head.ofSkill(skill).flatMap(({ to }): Part[] => {
    if (NO_PART.test(to)) return [];
    const file = posix.join(skill.path, to);
    const bytes = tryOr(() => readBytes(head.root, file), Buffer.alloc(0));
    return [{ name: to, kind: 'file', file, tokens: bytes.includes(0) ? 0 : tokensIn(textOf(bytes)) }];
  });
  return [...sectionsOf(main, head.textOf(main)), ...files];
}

/** The files that tool calls name. Of those with one base name, a mention stands for all that its folders leave open. */
export function filesNamedIn(inputs: unknown[], parts: Part[]): Part[] {
  // JSON doubles the separator of a Windows path, and writes a line break with a letter.
  const text = JSON.stringify(inputs).replace(/\\./g, (pair) => (pair === '\\\\' ? '/' : ' '));
  const files = parts.filter(({ kind }) => kind === 'file');
  return groupsOf(files, ({ name }) => posix.basename(name)).flatMap((namesakes) => {
    const base = literalPattern(posix.basename(namesakes[0].name));
    return [...text.matchAll(new RegExp(`(?<![\\w.-])${base}(?!\\w)`, 'g'))].flatMap(({ 0: found, index }) => {
      const upTo = text.slice(0, index + found.length);
      const fitting = upTo.at(index - 1) === '/' ? namesakes.filter(({ name }) => upTo.endsWith(name)) : [];
      const [longest] = fitting.sort((a, b) => b.name.length - a.name.length);
      return longest ?? namesakes;
    });
  });
}

export function without(head: Contents, parts: Part[]): SkillEdits {
  const files: Record<string, string | null> = {};
  const isKept = (line: number): boolean => !parts.some(({ lines }) => lines && line >= lines[0] && line <= lines[1]);
  for (const { kind, file } of parts) {
    if (file in files) continue;
    const lines = kind === 'section' && head.textOf(file).split('\n');
    files[file] = lines
      ? `${lines
          .filter((_, at) => isKept(at + 1))
          .join('\n')
          .trimEnd()}\n`
      : null;
  }
  // A link in the skill is installed as a copy, which would outlive the file that it leads to.
  const home = parts[0] && head.ownerOf(parts[0].file);
  for (const file of home ? head.ofSkill({ path: home }) : []) {
    if (home && 'path' in file && files[file.path] === null) files[posix.join(home, file.to)] = null;
  }
  return editSkills(head, files);
}
