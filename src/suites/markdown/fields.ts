// The labelled parts of a section, such as `**Prompt:** …` or what stands under `### Expected`.
import type { RootContent } from 'mdast';
import { inSnakeCase, type KeyMapping, meaningOf } from '../spelling/meanings.js';
import { contentOf, type Section, writtenOf } from './sections.js';

/** A block, or the lines of a paragraph that belong to one label. */
export interface Part {
  kind: 'quote' | 'list' | 'prose';
  /** A quote's is without its markers. */
  text: string;
  items?: string[];
}

export interface Field {
  /** The label as a key. It is empty for what stands before any label. */
  key: string;
  parts: Part[];
}

const BOLD_LABEL = /^\*\*([^*\n]{1,60}?)(?:[:：.]\*\*|\*\*(?: \([^)\n]*\))?(?:[:：]|$)) */;
const PLAIN_LABEL = /^(\p{L}[\p{L}\d ()/_-]{0,40})[:：](?: +|$)/u;

/** `2. Expected behavior (strict):` is `expected_behavior`. */
export function keyOf(label: string): string {
  const key = inSnakeCase(
    label
      .replace(/\([^)]*\)|^[\d.]+ |[^\p{L}\d\s_-]/gu, ' ')
      .trim()
      .toLowerCase(),
  );
  return /^(?:pass|fail)$/.test(key) ? `${key}_if` : key;
}

function partOf(block: RootContent, text: string): Part {
  const written = writtenOf(block, text);
  if (block.type === 'code') return { kind: 'quote', text: block.value };
  if (block.type === 'blockquote') return { kind: 'quote', text: written.replace(/^ *> ?/gm, '') };
  if (block.type !== 'list') return { kind: 'prose', text: written };
  return { kind: 'list', text: written, items: block.children.map((item) => contentOf(item, text)) };
}

/** For a list whose every item opens with a label: which of them are prompts. */
export function promptLabels(block: RootContent, text: string, keys: KeyMapping): boolean[] {
  const labels = (block.type === 'list' ? block.children : []).map((item) => {
    const content = contentOf(item, text).split('\n')[0] ?? '';
    return (BOLD_LABEL.exec(content) ?? PLAIN_LABEL.exec(content))?.[1];
  });
  return labels.every(Boolean) ? labels.map((label) => meaningOf(keyOf(label ?? ''), keys) === 'prompt') : [];
}

/** A list with an item such as `- Prompt: …` is one of fields, and not of checks. A block of code may cut it in two. */
function unlisted({ blocks, text }: Section, keys: KeyMapping): RootContent[] {
  const labels = blocks.map((block) => promptLabels(block, text, keys));
  const isOfFields = (at: number, step = 0): boolean => {
    const goesOn = (way: number): boolean => blocks[at + way]?.type === 'code' && isOfFields(at + 2 * way, way);
    return Boolean(labels[at]?.length) && (labels[at]?.includes(true) || (step ? [step] : [1, -1]).some(goesOn));
  };
  return blocks.flatMap((block, at) =>
    block.type === 'list' && isOfFields(at) ? block.children.flatMap((item): RootContent[] => item.children) : [block],
  );
}

/** The fields of a section's own blocks. Where labels are bold, a plain `Note:` is part of the text. */
export function inlineFields(section: Section, keys: KeyMapping): Field[] {
  const { text } = section;
  const blocks = unlisted(section, keys);
  const linesOf = (block: RootContent): string[] =>
    block.type === 'paragraph' ? writtenOf(block, text).split('\n') : [];
  const isBold = blocks.flatMap(linesOf).some((line) => BOLD_LABEL.test(line));
  const fields: Field[] = [{ key: '', parts: [] }];
  for (const block of blocks) {
    if (block.type !== 'paragraph') fields.at(-1)?.parts.push(partOf(block, text));
    let open: Part | undefined;
    for (const [index, line] of linesOf(block).entries()) {
      const [found = '', label] = (isBold ? BOLD_LABEL : PLAIN_LABEL).exec(line) ?? [];
      const isLabel = label !== undefined && (isBold || index === 0 || meaningOf(keyOf(label), keys) !== undefined);
      if (isLabel) fields.push({ key: keyOf(label), parts: [] });
      const rest = isLabel ? line.slice(found.length) : line;
      if (open && !isLabel) open.text += `\n${rest}`;
      else {
        open = rest.trim() ? { kind: 'prose', text: rest } : undefined;
        if (open) fields.at(-1)?.parts.push(open);
      }
    }
  }
  return fields.filter(({ parts }) => parts.length > 0);
}

/** A heading as a label. All that stands under it is its value. */
export function headingField(section: Section): Field {
  const partsOf = ({ blocks, inner, text }: Section): Part[] => [
    ...blocks.map((block) => partOf(block, text)),
    ...inner.flatMap((each): Part[] => [{ kind: 'prose', text: `${each.title}:` }, ...partsOf(each)]),
  ];
  return { key: keyOf(section.title), parts: partsOf(section) };
}

export function textIn({ parts }: Field): string {
  return parts.map(({ text }) => text.trim()).join('\n\n');
}

/** A list's items, or else the text. */
export function valueIn(field: Field): string | string[] {
  return (field.parts.length === 1 && field.parts[0]?.items) || textIn(field).replace(/^`([^`]+)`$/, '$1');
}
