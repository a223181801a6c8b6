import { goesBy } from '../../skills/skill.js';
import type { ReadContext } from '../dialect.js';

/** Whether a trial for this suite could hold another skill in place of the plugin's own. */
function isMistakable({ skill, skills, catalogs }: ReadContext, plugin: string, name: string): boolean {
  const home = catalogs.find(({ plugins }) => [...(plugins?.values() ?? [])].some((each) => each.name === plugin));
  const meant = home?.skills.find((each) => each.name === name);
  if (!meant || (skill && home?.skills.includes(skill))) return false;
  return skills.some((each) => each.name === name && each.frontmatter.description !== meant.frontmatter.description);
}

/** The folder's name of the skill that a case calls so. A name stays as written if it is not one skill's for certain. */
export function folderNameOf(context: ReadContext, written: string): string {
  const { byName, skill, skills } = context;
  if (byName.has(written)) return written;
  const [, plugin, bare = written] = /^\/?(?:([\w-]+):)?(.*)/s.exec(written) ?? [];
  const name = byName.has(bare)
    ? bare
    : [...(skill ? [skill] : []), ...skills].find((each) => goesBy(each, bare))?.name;
  return name === undefined || (plugin && isMistakable(context, plugin, name)) ? written : name;
}
