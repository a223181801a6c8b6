// Blocks of code as their author meant them. Markdown ends one at a fence inside it, or where its list's indent ends, and
// then takes the closing fence for the start of another, which hides the headings below. An agent reads on.

const FENCE = /^(\s*(?:(?:[-*+]|\d+[.)])\s+)?)(`{3,}(?!.*`)|~{3,})\s*(\S?)/;

interface Fence {
  line: number;
  indent: number;
  marks: string;
  /** It names a language, so it closes nothing. */
  isNamed: boolean;
}

function fencesIn(lines: string[]): Fence[] {
  return lines.flatMap((text, line) => {
    const [, before = '', marks, name] = FENCE.exec(text) ?? [];
    return marks ? { line, indent: before.length, marks, isNamed: Boolean(name) } : [];
  });
}

/** The lines, with those of each block of code left empty. Where fences do not pair up, Markdown's reading stands. */
export function withoutCode(lines: string[]): string[] {
  const [kept, fences] = [[...lines], fencesIn(lines)];
  let end = -1;
  for (const { line, indent, marks } of fences) {
    if (line <= end) continue;
    const alike = fences.filter((each) => each.line > line && each.marks.startsWith(marks) && each.indent < indent + 4);
    let depth = 1;
    const paired = alike.find(({ isNamed }) => {
      depth += isNamed ? 1 : -1;
      return depth === 0;
    });
    const closing = paired ?? alike.find(({ isNamed }) => !isNamed);
    end = closing?.line ?? line;
    // A fence that nothing closes would hide all the rest.
    if (paired || !closing) kept.fill('', line, end + 1);
  }
  return kept;
}
