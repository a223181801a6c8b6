import { goesBy, pluginOfCatalog, type Skill } from '../../skills/skill.js';
import type { ReadContext } from '../dialect.js';

/** The skills that are installed with the suite's own. */
function besideOwn({ skill, catalogs }: ReadContext): Skill[] {
  return catalogs.flatMap((catalog) => (skill && catalog.skills.includes(skill) ? catalog.skills : []));
}

/** The one skill that a plugin's prefix or a frontmatter's name points to. A bare folder name points to none. */
function singledOut(context: ReadContext, bare: string, plugin?: string): Skill | undefined {
  const { skill, skills, catalogs, byName } = context;
  const home = catalogs.find((catalog) => plugin !== undefined && pluginOfCatalog(catalog)?.name === plugin);
  const inPlugin = home?.skills.find(({ name }) => name === bare) ?? home?.skills.find((each) => goesBy(each, bare));
  if (inPlugin || byName.has(bare)) return inPlugin;
  return [...(skill ? [skill] : []), ...besideOwn(context), ...skills].find((each) => goesBy(each, bare));
}

/**
 * The folder's name of the skill that a case calls so, and its path if it has a namesake. Undefined if there is no such
 * skill, or if a namesake beside the suite's own skill would take its place in the trial.
 */
export function skillMeantBy(context: ReadContext, written: string): { skill: string; path?: string } | undefined {
  const { byName, skills } = context;
  if (byName.has(written)) return { skill: written };
  const [, plugin, bare = written] = /^\/?(?:([\w-]+):)?(.*)/s.exec(written) ?? [];
  const meant = singledOut(context, bare, plugin);
  if (!meant) return byName.has(bare) ? { skill: bare } : undefined;
  const isRival = ({ name, frontmatter }: Skill): boolean =>
    name === meant.name && frontmatter.description !== meant.frontmatter.description;
  if (!skills.some(isRival)) return { skill: meant.name };
  const beside = besideOwn(context);
  return beside.some(isRival) && !beside.includes(meant) ? undefined : { skill: meant.name, path: meant.path };
}

/** A name stays as written where its folder's name would not say which skill it is. */
export function folderNameOf(context: ReadContext, written: string): string {
  const meant = skillMeantBy(context, written);
  return meant && meant.path === undefined ? meant.skill : written;
}
