// Which skill a routing case means by a name, where several plugins may have a skill of that name.
import { isUnder } from '../../basics/paths.js';
import { areRivals } from '../../skills/namesakes.js';
import { type Catalog, goesBy, pluginOfCatalog, type Skill } from '../../skills/skill.js';
import type { ReadContext } from '../dialect.js';

/** The skills that are installed with the suite's own. */
function besideOwn({ skill, catalogs }: ReadContext): Skill[] {
  return catalogs.flatMap((catalog) => (skill && catalog.skills.includes(skill) ? catalog.skills : []));
}

function find(skills: Skill[], name: string): Skill | undefined {
  return skills.find((each) => each.name === name) ?? skills.find((each) => goesBy(each, name));
}

/** A prefix that is no plugin's is passed over where that leaves no doubt. */
function skillCalled(context: ReadContext, name: string, prefix: string | undefined): Skill | undefined {
  const { skill, skills, catalogs } = context;
  const isNamed = (catalog: Catalog): boolean => [pluginOfCatalog(catalog)?.name, catalog.name].includes(prefix);
  const homes = prefix === undefined ? [] : catalogs.filter(isNamed);
  if (homes.length > 0)
    return find(
      homes.flatMap((home) => home.skills),
      name,
    );
  const found = find([...(skill ? [skill] : []), ...besideOwn(context), ...skills], name);
  const isInDoubt = prefix !== undefined && found?.name === name && pluginsWith(context, found.name).length > 0;
  return isInDoubt ? undefined : found;
}

/** The plugins that have a skill of this name, if those are different skills. */
function pluginsWith({ catalogs }: ReadContext, name: string): { plugin: string; folder: string; skill: Skill }[] {
  const all = catalogs.flatMap((catalog) => {
    const plugin = pluginOfCatalog(catalog);
    const skill = plugin && catalog.skills.find((each) => each.name === name);
    return skill ? { plugin: plugin.name, folder: plugin.folder, skill } : [];
  });
  return all.some((one) => all.some((other) => one.plugin !== other.plugin && areRivals(one.skill, other.skill)))
    ? all
    : [];
}

/** For a bare name that the suite's own plugin lacks: that of the plugin around the suite, or else all that it may mean. */
export function choicesFor(context: ReadContext, name: string, suite: string): { plugin: string; skill: Skill }[] {
  const all = pluginsWith(context, name);
  if (all.length === 0 || besideOwn(context).some((each) => each.name === name)) return [];
  const around = all.filter(({ folder }) => folder !== '.' && isUnder(suite, folder));
  return around.length === 1 ? around : all;
}

/**
 * The folder's name of the skill that a case calls so, and its path if it has a namesake. Undefined if there is no such
 * skill, or if a namesake beside the suite's own skill would take its place in the trial.
 */
export function skillMeantBy(context: ReadContext, written: string): { skill: string; path?: string } | undefined {
  if (context.byName.has(written)) return { skill: written };
  const [, prefix, name = written] = /^\/?(?:([\w-]+):)?(.*)/s.exec(written) ?? [];
  if (prefix === undefined && context.byName.has(name)) return { skill: name };
  const meant = skillCalled(context, name, prefix);
  if (!meant) return undefined;
  const isRival = (each: Skill): boolean => areRivals(each, meant);
  if (!context.skills.some(isRival)) return { skill: meant.name };
  const beside = besideOwn(context);
  return beside.some(isRival) && !beside.includes(meant) ? undefined : { skill: meant.name, path: meant.path };
}

/** A name stays as written where its folder's name would not say which skill it is. */
export function folderNameOf(context: ReadContext, written: string): string {
  const meant = skillMeantBy(context, written);
  return meant && meant.path === undefined ? meant.skill : written;
}
