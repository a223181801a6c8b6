// Where a Markdown file keeps its cases: as the whole file, under headings, or in lists.
import { posix } from 'node:path';
import { frontmatterText, readFrontmatter } from '../../skills/frontmatter.js';
import { rubricCheck } from '../rubric.js';
import { hasPrompt } from '../spelling/entries.js';
import { type KeyMapping, linesToPaste, mappedMeaningOf, meaningOf } from '../spelling/meanings.js';
import { entryOf, expectsSomething, type MarkdownEntry } from './entry.js';
import { type Field, headingField, inlineFields, keyOf } from './fields.js';
import { itemCases, listedCases, sideOf } from './listed-cases.js';
import { bodyOf, type Section, sectionsOf } from './sections.js';

export interface MarkdownCases {
  entries: MarkdownEntry[];
  /** Keys for every case. */
  shared: Record<string, unknown>;
  /** Sections that may hold more cases, and were not read. */
  unread: Section[];
}

const TAGGED = /^<([a-z_-]+)>\s([\s\S]*?)<\/\1>/gm;
const OF_CHECKS = /(?:^|_)(?:rubric|criteria|assertions|checks|checklist|expectations|invariants)(?:_|$)/;
const OF_SET_UP = /(?:^|_)(?:set_?up|fixtures?|preconditions?|context)(?:_|$)/;
const OF_CASES =
  /(?:prompts|queries|cases)$|^(?:scenario|case|test|eval)_?\w?\d|^(?:negative|positive|borderline|ambiguous)/;

const isCase = (keys: string[], mapping: KeyMapping): boolean => {
  const shape = Object.fromEntries(keys.map((key) => [key, '']));
  return hasPrompt(shape, mapping) && expectsSomething(shape, mapping);
};

/** A section's fields, if it is one case. One that only has a prompt, or only checks, counts if its heading is numbered. */
function fieldsOfCase(section: Section, mapping: KeyMapping): Field[] | undefined {
  const own = inlineFields(section, mapping);
  const fields = [...own, ...section.inner.map(headingField)];
  const keys = fields.map(({ key, parts }) => key || (parts.some(({ kind }) => kind === 'quote') ? 'prompt' : ''));
  const holdsCase = (inner: Section): boolean =>
    isCase(
      inlineFields(inner, mapping).map(({ key }) => key),
      mapping,
    );
  if (section.inner.some(holdsCase)) return undefined;
  if (isCase(keys, mapping)) return fields;
  const isNumbered = /^(?:\p{L}+[ -]?)?\p{L}?\d/u.test(section.title);
  const isHalf = fields.some(({ key }) => isCase([key, 'prompt'], mapping) || isCase([key, 'assertions'], mapping));
  return isNumbered && isHalf ? fields : undefined;
}

/** A file with frontmatter or `<prompt>` tags that is one case. */
function wholeCase(
  top: Section,
  head: Record<string, unknown>,
  mapping: KeyMapping,
): Pick<MarkdownEntry, 'keys' | 'doubt'> | undefined {
  const section =
    top.blocks.length === 0 && top.inner.length === 1 && !meaningOf(keyOf(top.inner[0]?.title ?? ''), mapping)
      ? (top.inner[0] ?? top)
      : top;
  const asField = (key: string, text: string): Field => ({ key, parts: [{ kind: 'quote', text: text.trim() }] });
  if (section.blocks.some((block) => block.type === 'html' && block.value.startsWith('<prompt>'))) {
    const tagged = [...top.text.matchAll(TAGGED)].map(([, key = '', text = '']) => asField(keyOf(key), text));
    const rest = bodyOf(section).replace(TAGGED, '').trim();
    return entryOf(rest ? [...tagged, asField('', rest)] : tagged, mapping, head);
  }
  if (!hasPrompt(head, mapping) && !expectsSomething(head, mapping)) return undefined;
  const fields = [...inlineFields(section, mapping), ...section.inner.map(headingField)];
  const isBare = !hasPrompt(head, mapping) && section === top && fields.every(({ key }) => key === '');
  return entryOf(isBare ? [asField('prompt', top.text)] : fields, mapping, head);
}

export function findCases(path: string, text: string, mapping: KeyMapping): MarkdownCases {
  const front = frontmatterText(text);
  const { values: head, faults } = readFrontmatter(path, text);
  // Blank lines keep the body's line numbers.
  const top = sectionsOf(front ? front.replace(/[^\n]/g, '') + text.slice(front.length).replace(/^.*/, '') : text);
  const found: MarkdownCases = { entries: [], shared: {}, unread: [] };
  if (faults.some(({ level }) => level === 'error')) return found;
  const stem = posix.basename(path).replace(/(?:\.evals?)?\.md$/i, '');
  const whole = wholeCase(top, head, mapping);
  if (whole) return { ...found, entries: [{ line: 1, headings: [stem], ...whole }] };
  const others: Section[] = [];
  const visit = (section: Section, above: string[], side?: boolean): void => {
    const headings = [...above, section.title || stem];
    const fires = sideOf(section.title) ?? side;
    const isList = sideOf(section.title) !== undefined || itemCases(section, mapping).length > 0;
    const fields = isList ? undefined : fieldsOfCase(section, mapping);
    if (fields) {
      const given = fires === undefined ? {} : { should_trigger: fires };
      return void found.entries.push({ line: section.line, headings, ...entryOf(fields, mapping, given) });
    }
    const before = found.entries.length;
    for (const each of listedCases(section, mapping, fires))
      found.entries.push({ ...each, headings: [...headings, ''] });
    for (const inner of section.inner) visit(inner, headings, fires);
    if (found.entries.length === before) others.push(section);
  };
  visit(top, []);
  return withOtherSections({ ...found, shared: head }, others, mapping);
}

/** What stands between the cases may be for them all. */
function withOtherSections(found: MarkdownCases, sections: Section[], mapping: KeyMapping): MarkdownCases {
  const named = (pattern: RegExp): Section[] =>
    sections.filter((each) => {
      const key = keyOf(each.title);
      return pattern.test(key) && bodyOf(each) !== '' && !mappedMeaningOf(key, mapping);
    });
  const mapped = sections.filter(({ title }) => mappedMeaningOf(keyOf(title), mapping));
  const rubrics = named(OF_CHECKS).map((each) => rubricCheck(bodyOf(each)));
  const [setUp] = named(OF_SET_UP);
  const doubt = setUp && {
    message: `The set-up under "${setUp.title}" cannot be read.`,
    remedy: `If the cases do not need it, ${linesToPaste(keyOf(setUp.title), 'note')}`,
  };
  return {
    entries: found.entries.map((entry) => ({ ...entry, doubt: entry.doubt ?? doubt })),
    shared: {
      ...found.shared,
      ...Object.fromEntries(mapped.map((each) => [keyOf(each.title), bodyOf(each)])),
      ...(rubrics.length > 0 && { common_assertions: rubrics }),
    },
    unread: named(OF_CASES),
  };
}
