// Cases in Markdown. They are put into the keys of a hand-written file, and read as one.
import type { Document } from '../../files/document.js';
import { MAX_CASES } from '../../files/limits.js';
import type { ReadContext, SuiteContent } from '../dialect.js';
import { isSavedRun } from '../discovery/lookalikes.js';
import type { MarkdownEntry } from '../markdown/entry.js';
import { keyOf } from '../markdown/fields.js';
import { findCases, type MarkdownCases } from '../markdown/find-cases.js';
import { MAX_MARKDOWN } from '../markdown/sections.js';
import { type KeyMapping, linesToPaste } from '../spelling/meanings.js';
import { amongAllSkills } from './all-skills.js';
import { readTriggers } from './triggers.js';

type ReadCase = SuiteContent['cases'][number];

const MAY_EXPECT = /expect|should|must|criteria|assert|rubric|check|pass|trigger|期望|预期|验收|触发/i;

/** Undefined unless at least one case leaves no doubt. */
export function markdownCases(path: string, text: string, keys: KeyMapping): MarkdownCases | undefined {
  if (text.length > MAX_MARKDOWN || !(MAY_EXPECT.test(text) || Object.keys(keys).length > 0)) return undefined;
  const found = findCases(path, text, keys);
  const isRun = ({ keys: own }: MarkdownEntry): boolean =>
    isSavedRun(own) || Object.keys(own).some((key) => /^_?(?:result|actual|observed)/.test(key));
  const isSuite = found.entries.some(({ doubt }) => !doubt) && !found.entries.some(isRun);
  return isSuite && found.entries.length <= MAX_CASES ? found : undefined;
}

function idOf({ headings }: MarkdownEntry): string | undefined {
  return headings
    .at(-1)
    ?.toLowerCase()
    .match(/[\p{L}\d]+/gu)
    ?.join('-');
}

export function readMarkdownCases(
  path: string,
  text: string,
  { entries, shared, unread }: MarkdownCases,
  context: ReadContext,
): SuiteContent {
  const clear = entries.filter(({ doubt }) => !doubt);
  const skillOf = ({ headings }: MarkdownEntry): string | undefined =>
    headings.findLast((title) => context.byName.has(title));
  const evals = clear.map((entry) => ({
    ...(idOf(entry) && { id: idOf(entry) }),
    ...(skillOf(entry) && { skill: skillOf(entry) }),
    ...entry.keys,
  }));
  const document: Document = {
    path,
    text,
    value: { ...shared, evals },
    lineOf: ([, index]) => clear[Number(index)]?.line ?? 1,
  };
  const read = readTriggers(document, context).cases;
  const unclear = entries.flatMap((entry): ReadCase[] => {
    const { doubt, line } = entry;
    if (!doubt) return [];
    const message = `${doubt.message} The case cannot run.`;
    context.report({ level: 'warning', code: 'unread-case', message, remedy: doubt.remedy, file: path, line });
    const empty = { prompt: '', checks: [], overlays: [], fixtures: [], tags: [] };
    const trigger = 'should_trigger' in entry.keys ? ({ expect: 'fire' } as const) : undefined;
    const skill = context.byName.get(skillOf(entry) ?? '');
    return [{ id: idOf(entry) ?? `unread-${line}`, line, ...empty, trigger, skill, fault: doubt.message }];
  });
  for (const { title, line } of unread) {
    const remedy = `Give each a prompt and what is expected. If they are not cases, ${linesToPaste(keyOf(title), 'note')}`;
    context.report({
      level: 'warning',
      code: 'unread-cases',
      message: `Nothing under "${title}" runs.`,
      remedy,
      file: path,
      line,
    });
  }
  // Cases beside several skills that name none test the whole set, if the file says that it is about skills.
  const isOfSet =
    !context.skill && /\bskills?\b/i.test(text) && context.skills.some((skill) => !skill.path.startsWith('.'));
  const cases = [...read, ...unclear].sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  const placed = (each: ReadCase): ReadCase =>
    isOfSet && !each.skill && !each.trigger
      ? { ...each, ...amongAllSkills(`${each.id}\n${each.prompt}`, context) }
      : each;
  return { cases: cases.map(placed) };
}
