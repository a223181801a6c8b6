// A Markdown file of checks, such as `assertions.md`, for cases that are kept elsewhere.
import { bodyOf, contentOf, flattened, rowsOf, type Section, sectionsOf } from './sections.js';

export interface CheckSheet {
  /** Checks by their labels, such as `A1`. */
  labelled: Map<string, string>;
  /** The checks that a heading or a row gives to the case with this id. Undefined if one of its labels is unknown. */
  checksOf(id: string): string[] | undefined;
}

const LABEL = /^[*`]*([A-Z]{1,3}-?\d{1,3})(?![\w.]\w)[*`]*(?: \([^)]*\))?/;
const RANGE = /^([A-Z]+-?)(\d{1,3}) ?[–-] ?(?:\1)?(\d{1,3})$/;

/** The label that a check consists of, as `A1` in `A1 (critical)`. */
export function bareLabel(check: string): string | undefined {
  const [whole, label] = LABEL.exec(check) ?? [];
  return whole === check ? label : undefined;
}

/** `A1–A3, B2` is four labels. */
function labelsIn(cell: string): string[] {
  return cell.split(/, */).flatMap((written) => {
    const [, letters, from, to] = RANGE.exec(written) ?? [];
    if (!letters || Number(to) < Number(from)) return bareLabel(written) ?? written;
    return Array.from({ length: Number(to) - Number(from) + 1 }, (_, index) => `${letters}${Number(from) + index}`);
  });
}

function isAbout(title: string, id: string): boolean {
  const [, named] = /^(?:(?:eval|case|test|scenario) +#?)?`?([\w-]+)`?(?:$|[:.] | [—–(-])/i.exec(title) ?? [];
  return named === id;
}

function itemsOf({ blocks, text }: Section): string[] {
  return blocks.flatMap((block) => (block.type === 'list' ? block.children.map((item) => contentOf(item, text)) : []));
}

export function readCheckSheet(text: string): CheckSheet {
  const sections = flattened(sectionsOf(text));
  const labelled = new Map(
    sections.flatMap(itemsOf).flatMap((item): [string, string][] => {
      const label = LABEL.exec(item)?.[1];
      return label && !bareLabel(item) ? [[label, item.replaceAll('**', '')]] : [];
    }),
  );
  const rows = sections
    .flatMap(({ blocks }) => blocks.flatMap((block) => (block.type === 'table' ? [rowsOf(block, text)] : [])))
    .flatMap(([head, ...others]) => (/^(?:eval|case|test|scenario|id)s?$/i.test(head?.cells[0] ?? '') ? others : []));
  const checksOf = (id: string): string[] | undefined => {
    const labels = rows.flatMap(({ cells: [name = '', cell = ''] }) => (isAbout(name, id) ? labelsIn(cell) : []));
    const looked = labels.map((label) => labelled.get(label));
    // Labels such as "Must not:" give the items under them their sense, so the section is asked whole.
    const own = sections
      .filter(({ title }) => isAbout(title, id))
      .flatMap((section) =>
        section.inner.length === 0 && section.blocks.every(({ type }) => type === 'list')
          ? itemsOf(section)
          : `All of this holds:\n${bodyOf(section)}`,
      );
    return looked.every((each) => each !== undefined) ? [...looked, ...own] : undefined;
  };
  return { labelled, checksOf };
}
