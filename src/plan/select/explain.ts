import { counted, joined, someOf } from '../../basics/phrases.js';
import type { Mode } from '../../record/case-result.js';
import type { Note } from '../../record/run-record.js';
import type { Catalog, Skill } from '../../skills/skill.js';
import type { Project } from '../../suites/case.js';
import type { SuiteCase } from '../../suites/suite-case.js';
import type { Contents } from '../inputs/contents.js';
import { forCatalog } from '../inputs/installation.js';
import type { PartName } from '../inputs/trial-inputs.js';
import type { SelectedCase, Selection } from '../selection.js';
import { isPolicyEdited } from './base-settings.js';
import type { Narrowed } from './filters.js';
import type { Impact } from './impact.js';
import { triggerOf } from './routing-catalogs.js';

const MOST_HELD_OUT_NAMED = 20;

const REASONS: Record<PartName, string> = {
  asked: 'its cases, fixtures or hooks changed',
  expected: 'its cases, fixtures or hooks changed',
  checks: 'its custom checks changed',
  listing: 'the listing of its catalog changed',
  skill: 'the text that its cases test changed',
  plugin: 'its plugin, or a skill that it uses, changed',
  shared: 'a shared file changed',
  used: 'a file that its cases or hooks use changed',
  mounted: 'a mounted file changed',
};

function whySelected(skill: Skill, cases: SelectedCase[], impact: Impact | undefined): string {
  if (!impact) return 'there is no base, so all that was asked for runs';
  const before = impact.lineage.skills.get(skill.path);
  const change = impact.skills.get(skill.path);
  if (change === 'added') return 'it is new';
  if (change === 'renamed') return `it was renamed from ${before?.name}`;
  if (change === 'listing')
    return `its ${before?.description === skill.description ? 'listing' : 'description'} changed`;
  if (change === 'content') return 'its files changed';
  if (impact.agents) return impact.agents;
  const reasons = cases.flatMap(({ why = [] }) => why.slice(0, 1).map((part) => REASONS[part]));
  return [...new Set(reasons)].join(', and ') || 'something that its cases depend on changed';
}

/** The skills whose cases were selected, and those within the filters that the change touched. */
export function explainSkills(
  head: Project,
  cases: SelectedCase[],
  covers: Narrowed['covers'],
  impact: Impact | undefined,
): Selection['skills'] {
  const bySkill = new Map<string | null, SelectedCase[]>(head.skills.map((skill) => [skill.path, []]));
  for (const selected of cases) bySkill.get(selected.facts.skillPath)?.push(selected);
  const withSuites = new Set(
    [...head.suites.filter((suite) => suite.cases[0]), ...head.broken].map((suite) => suite.skill?.path),
  );
  return head.skills.flatMap((skill) => {
    const { name, path } = skill;
    const own = bySkill.get(path) ?? [];
    const changed = !!impact?.skills.has(path);
    if (own.length === 0 && !(changed && covers({ path, skill }))) return [];
    const modes = (['routing', 'behavior'] as Mode[]).filter((mode) => own.some(({ facts }) => facts.mode === mode));
    const before = impact?.lineage.skills.get(path)?.description ?? skill.description;
    const description = before === skill.description ? undefined : { before, after: skill.description };
    const why = whySelected(skill, own, impact);
    return [{ name, path, changed, hasSuites: withSuites.has(path), modes, why, description }];
  });
}

export function caseChangesOf(removed: SuiteCase[], edited: SuiteCase[]): Selection['caseChanges'] {
  return [
    ...removed.map((entry) => ({ suite: entry.suite.path, id: entry.case.id, change: 'removed' as const })),
    ...edited.map((entry) => ({ suite: entry.suite.path, id: entry.case.id, change: 'edited' as const })),
  ];
}

function noteOn(code: string, names: string[], say: (names: string) => string): Note[] {
  return names.length === 0 ? [] : [{ code, message: say(someOf(names)) }];
}

export function heldOutNotes(heldOut: SuiteCase[]): Note[] {
  if (heldOut.length === 0) return [];
  const skills = [...new Set(heldOut.map((entry) => triggerOf(entry).skill ?? entry.suite.path))];
  const names = skills.length > MOST_HELD_OUT_NAMED ? someOf(skills) : joined(skills);
  const message = `Held out ${counted(heldOut.length, 'routing case')}, since no catalog installs ${names}.`;
  return [{ code: 'held-out', message }];
}

/** A mock would go on answering for a server that users no longer have. */
function lostServers({ trees, lineage }: Impact): string[] {
  const serversIn = (contents: Contents, catalog: Catalog): string[] =>
    [...forCatalog(contents)(catalog).plugins.keys()].flatMap((plugin) =>
      [...plugin.manifests.values()].flatMap((keys) => Object.keys(plugin.serversOf(keys))),
    );
  const lost = [...lineage.catalogs].flatMap(([now, before]) => {
    const kept = serversIn(trees.head, now);
    return serversIn(trees.base, before).flatMap((name) => (kept.includes(name) ? [] : `${name} from ${now.name}`));
  });
  return [...new Set(lost)];
}

export function changeNotes(skills: Selection['skills'], { entries }: Narrowed, impact: Impact): Note[] {
  const { head, lineage } = impact;
  const idle = skills.filter(({ modes }) => modes.length === 0);
  const barEdited = entries.filter((entry) => {
    const before = lineage.cases.get(entry.case);
    return before && isPolicyEdited(entry, before);
  });
  return [
    ...noteOn(
      'no-evals',
      idle.filter(({ hasSuites }) => !hasSuites).map(({ name }) => name),
      (names) => `Changed, and with no evals to run: ${names}. Add evals/evals.json to a skill to have it tested.`,
    ),
    ...noteOn(
      'no-cases-for-change',
      idle.filter(({ hasSuites }) => hasSuites).map(({ name }) => name),
      (names) => `Changed in a way that none of the cases in this run tests: ${names}.`,
    ),
    ...noteOn(
      'user-only',
      head.skills
        .filter((skill) => !skill.modelInvocable && lineage.skills.get(skill.path)?.modelInvocable)
        .map(({ name }) => name),
      (names) =>
        `The model can no longer call ${names}. If that is meant, start the prompts of its cases with /NAME, as its users must.`,
    ),
    ...noteOn(
      'skill-deleted',
      lineage.deletedSkills.map(({ name }) => name),
      (names) => `This change deletes ${names}.`,
    ),
    ...noteOn(
      'skill-unlisted',
      [...impact.unlisted].map(({ name }) => name),
      (names) =>
        `No plugin has ${names} after this change, so no behavior case of it ran. Later runs test it again, unless it is deleted or under \`exclude\`.`,
    ),
    ...noteOn(
      'server-removed',
      lostServers(impact),
      (names) => `This change removes the MCP server ${names}. Cases that mock it cannot show what its users lose.`,
    ),
    ...noteOn(
      'bar-from-base',
      barEdited.map(({ suite, case: { id } }) => `${id} (${suite.path})`),
      (names) =>
        `This change edits the severity, purpose, pass rule or trials of ${names}. The base's apply until it is merged.`,
    ),
  ];
}
