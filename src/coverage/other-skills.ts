// What the cases of other skills may need of a skill. They are not tried, since their copies of its files take no edits.
import { posix } from 'node:path';
import { someOf } from '../basics/phrases.js';
import { tryOr } from '../basics/try-or.js';
import type { Contents } from '../plan/inputs/contents.js';
import { pluginOfSkill } from '../plan/inputs/plugin-contents.js';
import { trialInputs } from '../plan/inputs/trial-inputs.js';
import { CaseBuilder } from '../plan/select/case-builder.js';
import type { Note } from '../record/run-record.js';
import type { Skill } from '../skills/skill.js';
import { casesOf } from '../suites/suite-case.js';

/** `files` are those that such a case or its skill names, by their paths from the root. */
export function usesByOthers(head: Contents, skill: Skill): { files: Set<string>; notes: Note[] } {
  const builder = new CaseBuilder(head, undefined);
  const own = head.ofSkill(skill).map(({ to }) => posix.join(skill.path, to));
  const isSkill = ({ path }: Skill): boolean => path === skill.path;
  const [files, users] = [new Set<string>(), new Set<string>()];
  for (const entry of casesOf(head.project)) {
    const { suite } = entry;
    const selected = !(suite.skill && isSkill(suite.skill)) && builder.current(entry, 'behavior', []);
    const inputs = selected && tryOr(() => trialInputs(selected, 'head'), undefined);
    if (!inputs) continue;
    const given = [inputs.parts.skill, inputs.parts.used].flatMap((part) => part?.files?.flat() ?? []);
    const throughRoot = (suite.skill && pluginOfSkill(head, suite.skill)?.ledToBy(suite.skill.path)) ?? [];
    const paths = new Set([...given, ...throughRoot].flatMap((file) => ('path' in file ? file.path : [])));
    const named = own.filter((file) => paths.has(file));
    for (const file of named) files.add(file);
    const isCalled = inputs.skills.some(isSkill) && !inputs.bystanders?.some(isSkill);
    if (isCalled || named.length > 0) users.add(suite.skill?.name ?? suite.path);
  }
  const message = `The cases of ${someOf([...users])} may use this skill or its files, and were not tried. They may need a part that is not covered here.`;
  return { files, notes: users.size > 0 ? [{ code: 'other-skills', message }] : [] };
}
