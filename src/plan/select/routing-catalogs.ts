import type { CaseFacts } from '../../record/case-result.js';
import type { Catalog, Skill } from '../../skills/skill.js';
import type { SuiteCase } from '../../suites/suite-case.js';

type RoutingExpectation = NonNullable<CaseFacts['trigger']>;

/** A case that says nothing about triggering implies that its own skill fires. */
export function triggerOf({ suite, case: { trigger = { expect: 'fire' } } }: SuiteCase): RoutingExpectation {
  if (trigger.expect === 'none') return { expect: 'none', skill: null };
  const named = trigger.expect === 'fire' ? trigger.skill : undefined;
  return { expect: trigger.expect, skill: named ?? suite.skill?.name ?? null };
}

/** Looks catalogs up by their skills, and joins them. */
export class Catalogs {
  private readonly all: Catalog[];
  private readonly byPath = new Map<string, Catalog[]>();
  private readonly byName = new Map<string, Catalog[]>();
  private readonly unions = new Map<string, Catalog>();

  constructor(all: Catalog[]) {
    this.all = all.filter((catalog) => catalog.skills.length > 0);
    for (const catalog of all) {
      for (const { name, path } of catalog.skills) {
        this.byPath.set(path, [...(this.byPath.get(path) ?? []), catalog]);
        this.byName.set(name, [...(this.byName.get(name) ?? []), catalog]);
      }
    }
  }

  holding(skill: Skill | undefined): Catalog[] {
    return (skill && this.byPath.get(skill.path)) ?? [];
  }

  /** The catalogs in which a case could fail. With none, it is held out. */
  concerning(entry: SuiteCase): Catalog[] {
    const own = this.holding(entry.suite.skill);
    const { expect, skill } = triggerOf(entry);
    if (expect === 'none') return own.length > 0 ? own : this.all;
    if (skill === null || skill === entry.suite.skill?.name) return own;
    const { trigger } = entry.case;
    const path = trigger?.expect === 'fire' ? trigger.path : undefined;
    const named = (path === undefined ? this.byName.get(skill) : this.byPath.get(path)) ?? [];
    const both = named.filter((catalog) => own.includes(catalog));
    // The suite's own skill is the likeliest to take the prompt, so it is there even if another plugin has it.
    return both.length > 0 || named.length === 0 ? both : [...named, ...own];
  }

  /**
   * Merges several catalogs into one, so that every skill that could take the prompt in any of them is
   * installed. Of two skills with one name, the first catalog's is installed.
   */
  join(catalogs: Catalog[]): Catalog | undefined {
    if (catalogs.length < 2) return catalogs[0];
    const name = catalogs.map((catalog) => catalog.name).join(' + ');
    const known = this.unions.get(name);
    if (known) return known;
    const byName = new Map<string, Skill>();
    for (const skill of catalogs.flatMap((catalog) => catalog.skills)) {
      if (!byName.has(skill.name)) byName.set(skill.name, skill);
    }
    const union = catalogs.find(
      ({ skills }) => skills.length === byName.size && skills.every((skill) => byName.get(skill.name) === skill),
    ) ?? {
      name,
      skills: [...byName.values()],
      plugins: new Map(catalogs.toReversed().flatMap(({ plugins }) => [...(plugins ?? [])])),
    };
    this.unions.set(name, union);
    return union;
  }
}
