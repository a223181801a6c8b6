// Cases that are the rows of a table, the items under "Should trigger", or blocks of JSON.
import type { Code, Table } from 'mdast';
import { isObject } from '../../basics/json.js';
import { problemsOf } from '../../basics/problem.js';
import { parseDocument } from '../../files/read-document.js';
import { hasPrompt, saysWhetherItFires } from '../spelling/entries.js';
import { type KeyMapping, meaningOf } from '../spelling/meanings.js';
import { entryOf, expectsSomething, type MarkdownEntry } from './entry.js';
import { type Field, inlineFields, keyOf, promptLabels } from './fields.js';
import { quotationIn } from './prompt.js';
import { lineOf, rowsOf, type Section } from './sections.js';

type Listed = Omit<MarkdownEntry, 'headings'>;

const fieldOf = (key: string, text: string): Field => ({ key, parts: [{ kind: 'prose', text }] });

/** Whether a heading says that its prompts fire the skill. A bare "Negative" is as often about bad input. */
export function sideOf(title: string): boolean | undefined {
  const sides = title
    .split(/ [/—–-] |: /)
    .map(keyOf)
    .flatMap((key) => {
      const meaning =
        /^(?:positive|negative|triggers?$)/.test(key) && !/._trigger/.test(key) ? undefined : meaningOf(key, {});
      return meaning === 'should_trigger' || meaning === 'should_not_trigger' ? [meaning === 'should_trigger'] : [];
    });
  return new Set(sides).size === 1 ? sides[0] : undefined;
}

/** A lone list may have its side in the sentence that leads to it. */
function sideSaidBy(sentence: string): boolean | undefined {
  const [found, not] =
    /^(?:these|the following)\b[^.]{0,30} (?:should|must)( not)? (?:trigger|activate)\b/i.exec(
      sentence.replaceAll('*', ''),
    ) ?? [];
  return found === undefined ? undefined : !not;
}

function tableCases(table: Table, text: string, mapping: KeyMapping, fires?: boolean): Listed[] {
  const [head, ...rows] = rowsOf(table, text);
  const columns = head?.cells.map((cell) => keyOf(cell) || 'id') ?? [];
  const shape = Object.fromEntries(columns.map((key) => [key, '']));
  if (!hasPrompt(shape, mapping) || (fires === undefined && !expectsSomething(shape, mapping))) return [];
  const side = fires === undefined || saysWhetherItFires(shape, mapping) ? {} : { should_trigger: fires };
  return rows.map(({ line, cells }) => {
    const fields = columns.flatMap((key, index) => (cells[index] ? fieldOf(key, cells[index]) : []));
    return { line, ...entryOf(fields, mapping, side) };
  });
}

function blockCases(block: Code, mapping: KeyMapping): Listed[] {
  if (!/^(?:json|ya?ml)$/.test(block.lang ?? '')) return [];
  const line = lineOf(block);
  try {
    const { value } = parseDocument(`case.${block.lang}`, block.value);
    return isObject(value) && hasPrompt(value, mapping) && expectsSomething(value, mapping)
      ? [{ line, keys: value }]
      : [];
  } catch (error) {
    const doubt = { message: problemsOf(error)[0]?.message ?? '', remedy: 'Correct the block.' };
    return [{ line, keys: {}, doubt }];
  }
}

function sidedCases(section: Section, mapping: KeyMapping, fires?: boolean): Listed[] {
  return inlineFields(section, mapping).flatMap(({ key, parts }) => {
    const side = sideOf(key) ?? sideSaidBy(parts[0]?.text ?? '') ?? fires;
    const items = side === undefined ? [] : parts.flatMap((part) => part.items ?? []);
    const isQuoted = items.some((item) => /^["“「]/.test(item));
    return items.map((item) => {
      const quotation = quotationIn(item);
      // Beside a quotation there may be a remark. An item that is not one may have it anywhere.
      const isClear = quotation ? /^(?:$|[(（→—–-])/.test(quotation.rest) : !isQuoted && !/→|->| — |\*\*|\n/.test(item);
      const field = fieldOf(isClear ? 'prompt' : 'input', isClear && quotation ? `“${quotation.quoted}”` : item);
      const start = section.text.indexOf(item.slice(0, 40), section.blocks[0]?.position?.start.offset);
      const line = start < 0 ? section.line : section.text.slice(0, start).split('\n').length;
      return { line, ...entryOf([field], mapping, { should_trigger: side }) };
    });
  });
}

/** The items of the lists in which each opens with a prompt of its own. */
export function itemCases(section: Section, mapping: KeyMapping, fires?: boolean): Listed[] {
  const items = section.blocks.flatMap((block) => {
    const asks = promptLabels(block, section.text, mapping);
    return block.type === 'list' && asks.length > 1 && asks.every(Boolean) ? block.children : [];
  });
  return items.map((item) => {
    const fields = inlineFields({ ...section, blocks: item.children }, mapping);
    const isSaid = saysWhetherItFires(Object.fromEntries(fields.map(({ key }) => [key, ''])), mapping);
    return {
      line: lineOf(item),
      ...entryOf(fields, mapping, fires === undefined || isSaid ? {} : { should_trigger: fires }),
    };
  });
}

/** `fires` is what the headings above say. */
export function listedCases(section: Section, mapping: KeyMapping, fires?: boolean): Listed[] {
  const inBlocks = section.blocks.flatMap((block) => {
    if (block.type === 'table') return tableCases(block, section.text, mapping, fires);
    return block.type === 'code' ? blockCases(block, mapping) : [];
  });
  const items = itemCases(section, mapping, fires);
  return [...inBlocks, ...(items.length > 0 ? items : sidedCases(section, mapping, fires))];
}
