import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { isObject } from '../basics/json.js';
import type { Problem } from '../basics/problem.js';
import { nearest } from '../basics/suggest.js';
import { tryOr } from '../basics/try-or.js';
import { cleanPath, locate } from '../files/location.js';
import { readBytes, textOf } from '../files/read-text.js';
import { frontmatterText } from '../skills/frontmatter.js';
import { proseLines } from '../skills/prose.js';
import { skillFileOf } from '../skills/read-skill.js';
import type { Skill } from '../skills/skill.js';

const KEYS = `name description license compatibility metadata allowed-tools when_to_use argument-hint arguments
  disable-model-invocation user-invocable disallowed-tools model effort context agent background hooks paths
  shell mode version`.split(/\s+/);
const NAME = /^[\p{Ll}\p{Lo}\p{N}]+(?:-[\p{Ll}\p{Lo}\p{N}]+)*$/u;
const MAX_LINES = 500;
export const MAX_DESCRIPTION = 1024;
const LINK =
  /\]\( *(?:<([^<>]{1,500})>|((?:[^\s()]|\([^\s()]*\)){1,500}))(?: +["'][^()]*)? *\)|^ *\[[^\]^]+\]: +(\S+) *$/g;

type SkillFileProblem = Pick<Problem, 'code' | 'message' | 'remedy' | 'line'>;
/** The frontmatter key that a finding is about, in place of a line. */
type KeyFinding = SkillFileProblem & { key: string };

/** The standard's rules for a `SKILL.md`, and its links. */
export function lintSkillFile(root: string, skill: Skill): Problem[] {
  const file = skillFileOf(skill.path);
  const bytes = tryOr(() => readBytes(root, file), undefined);
  if (bytes === undefined) return [];
  const text = textOf(bytes);
  const findings = [
    ...lintSaving(bytes, frontmatterText(text)),
    ...lintFrontmatter(skill, frontmatterText(text)),
    ...lintLength(text),
    ...lintLinks(root, skill, text),
  ];
  return findings.map((finding) => ({ level: 'warning', ...finding, file, skill: skill.path }));
}

/** What we read past, and some agents do not. */
function lintSaving(bytes: Buffer, frontmatter: string): SkillFileProblem[] {
  const finding = (what: string, remedy: string): SkillFileProblem[] => [
    { code: 'skill-frontmatter', message: `${what}, so some agents do not list the skill.`, remedy, line: 1 },
  ];
  if (!isUtf8(bytes) || bytes.subarray(0, 2).includes(0)) return finding('SKILL.md is not UTF-8', 'Save it as UTF-8.');
  if (!frontmatter) return [];
  const start = bytes.toString('utf8', 0, 80);
  if (start.startsWith('\uFEFF')) return finding('SKILL.md starts with a byte-order mark', 'Save it without one.');
  return /^---[ \t]*\r?\n/.test(start)
    ? []
    : finding('The first line is not ---', 'Remove what comes before it, and end lines with LF.');
}

function lintFrontmatter(skill: Skill, source: string): SkillFileProblem[] {
  if (!source) {
    const remedy = 'Start the file with "name" and "description" between two lines of ---.';
    return [{ code: 'no-frontmatter', message: 'SKILL.md has no frontmatter.', remedy, line: 1 }];
  }
  const lines = source.split('\n');
  const findings = [...lintName(skill), ...lintDescription(skill, lines), ...lintOtherKeys(skill)];
  return findings.map(({ key, ...finding }) => ({
    ...finding,
    line: lines.findIndex((line) => line.startsWith(`${key}:`)) + 1 || 1,
  }));
}

function lintName({ frontmatter: { name }, name: folder, path }: Skill): KeyFinding[] {
  const finding = (message: string, remedy: string): KeyFinding[] => [
    { key: 'name', code: 'skill-name', message, remedy },
  ];
  if (typeof name !== 'string' || !name) return finding('The skill has no "name".', `Add "name: ${folder}".`);
  if (name.length > 64 || !NAME.test(name)) {
    return finding(
      `The name "${name}" is not valid.`,
      'Use up to 64 lower-case letters, digits and single inner hyphens.',
    );
  }
  if (path === '.' || name === folder) return [];
  return finding(`The name "${name}" is not the folder's name, "${folder}".`, 'Make them the same.');
}

function lintDescription({ description }: Skill, lines: string[]): KeyFinding[] {
  const finding = (message: string, remedy: string): KeyFinding[] => [
    { key: 'description', code: 'skill-description', message, remedy },
  ];
  if (!description) return finding('The skill has no "description" in text.', 'Say what it does and when to use it.');
  const length = [...description].length;
  if (length > MAX_DESCRIPTION)
    return finding(`The description has ${length} characters, past the limit of 1,024.`, 'Shorten it.');
  const isCut = lines.some((line) => /^description: +[^\s"'|>].* #/.test(line)) && !description.includes(' #');
  return isCut ? finding('The description ends at " #", which starts a YAML comment.', 'Put it in quotes.') : [];
}

function lintOtherKeys({ frontmatter }: Skill): KeyFinding[] {
  const { compatibility = '', metadata = {} } = frontmatter;
  const findings = Object.keys(frontmatter).flatMap((key): KeyFinding[] => {
    const meant = KEYS.includes(key) ? undefined : nearest(key, KEYS);
    const message = `The key "${key}" is not known, and has no effect.`;
    return meant ? [{ key, code: 'unknown-key', message, remedy: `Did you mean "${meant}"?` }] : [];
  });
  if (typeof compatibility !== 'string' || compatibility.length > 500) {
    const message = '"compatibility" must be text of up to 500 characters.';
    findings.push({ key: 'compatibility', code: 'skill-frontmatter', message, remedy: 'Move details into the body.' });
  }
  if (!isObject(metadata) || Object.values(metadata).some((value) => typeof value !== 'string')) {
    const message = '"metadata" must hold only keys with text values.';
    findings.push({ key: 'metadata', code: 'skill-frontmatter', message, remedy: 'Put each value in quotes.' });
  }
  return findings;
}

function lintLength(text: string): SkillFileProblem[] {
  const count = text.trimEnd().split('\n').length;
  const message = `SKILL.md has ${count} lines, and the standard advises under ${MAX_LINES}.`;
  return count > MAX_LINES
    ? [{ code: 'skill-length', message, remedy: 'Move details into files that it links to.' }]
    : [];
}

function lintLinks(root: string, skill: Skill, text: string): SkillFileProblem[] {
  if (!/\][(:]/.test(text)) return [];
  const linking = proseLines(text).filter((line) => line.text.includes(']'));
  return linking.flatMap(({ text: line, index }) =>
    [...line.replace(/`[^`]*`/g, '').matchAll(LINK)].flatMap(([, bracketed, plain, defined]): SkillFileProblem[] => {
      const target = (bracketed ?? plain ?? defined ?? '').replace(/[#?].*/, '');
      // Addresses, and placeholders such as `url` or `{name}.md`, name no file.
      if (!/[./]\w/.test(target) || /^[a-z][\w+.-]*:|^\/|[{}<>$*]/i.test(target)) return [];
      const decoded = tryOr(() => decodeURIComponent(target), target);
      const found = [...new Set([target, decoded])].map((each) =>
        locate(root, posix.join(skill.path, cleanPath(each))),
      );
      if (found.includes('file') || found.includes('folder')) return [];
      const message = `The link to ${target} leads ${found.includes('outside') ? 'outside the repository' : 'to no file'}.`;
      return [{ code: 'broken-link', message, remedy: 'Add the file or correct the link.', line: index + 1 }];
    }),
  );
}
