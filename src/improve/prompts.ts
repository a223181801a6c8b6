// The routing cases that a description is tried on.
import { groupBy, uniqueBy } from '../basics/group-by.js';
import { tryOr } from '../basics/try-or.js';
import { noteDigests } from '../evaluate/digests.js';
import type { Preparation } from '../evaluate/prepare.js';
import type { PlannedCase, PlannedColumn } from '../plan/plan.js';
import { CaseBuilder } from '../plan/select/case-builder.js';
import type { ArmInputs } from '../run/staging/arm-inputs.js';
import type { Skill } from '../skills/skill.js';
import { similarity, wordsOf } from '../skills/wording.js';
import { casesOf, impliesRouting, runsIn } from '../suites/suite-case.js';

/** Past this many prompts of other skills, only the nearest in wording are tried, as on a pull request. */
const MOST_OTHERS = 200;

export function isOwn({ facts: { trigger } }: PlannedCase, skill: Skill): boolean {
  return trigger?.expect === 'none' || trigger?.skill === skill.name;
}

export const wordingOf = ({ facts }: PlannedCase): string => facts.prompt.trim().toLowerCase();

/** What the agent finds beside the prompt, wherever the repository keeps it. */
function surroundingsOf(planned: PlannedCase, inputs: ArmInputs): unknown {
  const { overlays, fixtures, preparation, contents } = inputs.of(planned, 'head');
  return [[...overlays, ...fixtures].map((files) => contents.fingerprints.ofList(files)), preparation.setup ?? []];
}

/** Gives a key that is equal for those of `cases` that ask the same. "Summarise this" asks another thing of each file. */
function requestsAmong(cases: PlannedCase[], inputs: ArmInputs): (planned: PlannedCase) => string {
  const alike = groupBy(cases, wordingOf);
  return (planned) => {
    const wording = wordingOf(planned);
    const isShared = alike.get(wording)?.[1] !== undefined;
    return JSON.stringify([wording, isShared && tryOr(() => surroundingsOf(planned, inputs), undefined)]);
  };
}

/**
 * The skill's own prompts, sorted by what they expect, and then those that its catalog's other skills should take. Those
 * that would be among them and cannot be staged are `faulty`.
 */
export function promptsFor(
  skill: Skill,
  column: PlannedColumn,
  { head, inputs, settings }: Preparation,
): { cases: PlannedCase[]; faulty: PlannedCase[] } {
  const builder = new CaseBuilder(head, undefined);
  const inCatalog = casesOf(head.project).flatMap((written): PlannedCase[] => {
    const implied = !runsIn(written, 'routing');
    if (implied && !impliesRouting(written)) return [];
    const entry = implied ? { ...written, case: { ...written.case, trigger: { expect: 'fire' as const } } } : written;
    const selected = builder.current(entry, 'routing', builder.concerning(entry));
    if (!selected?.catalog?.skills.includes(skill)) return [];
    return [{ ...selected, before: undefined, column, facts: { ...selected.facts, implied, column: 0 } }];
  });
  const all = inCatalog.filter(({ facts }) => !facts.fault);
  // A prompt that was written twice must not be both seen and held out.
  const request = requestsAmong(all, inputs);
  const distinct = (cases: PlannedCase[]): PlannedCase[] => uniqueBy(cases, request);
  const fires = ({ facts }: PlannedCase): boolean => facts.trigger?.expect === 'fire';
  const own = distinct(all.filter((each) => isOwn(each, skill))).sort((a, b) => Number(fires(b)) - Number(fires(a)));
  const words = wordsOf([skill.description, ...own.filter(fires).map(({ facts }) => facts.prompt)].join(' '));
  const nearness = ({ facts }: PlannedCase): number => similarity(words, wordsOf(facts.prompt));
  const others = distinct(all.filter((each) => fires(each) && !isOwn(each, skill)));
  const isTooMany = settings.routingScope !== 'all' && others.length > MOST_OTHERS;
  const nearest = isTooMany ? others.sort((a, b) => nearness(b) - nearness(a)).slice(0, MOST_OTHERS) : others;
  // Authors copy a sibling's prompts as ones to leave, and each must count once.
  const ofOthers = new Set(nearest.map(request));
  const cases = [...own.filter((each) => fires(each) || !ofOthers.has(request(each))), ...nearest];
  for (const planned of cases) noteDigests(planned, inputs);
  return { cases, faulty: inCatalog.filter((each) => each.facts.fault && (fires(each) || isOwn(each, skill))) };
}
