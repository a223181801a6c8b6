import { posix } from 'node:path';
import { isObject } from '../../basics/json.js';
import { memoize } from '../../basics/memoize.js';
import { PLUGIN_FILES } from '../../skills/catalogs.js';
import { Manifest } from '../../skills/manifest.js';
import { skillFileOf } from '../../skills/read-skill.js';
import { type Catalog, pluginOfCatalog, type Skill } from '../../skills/skill.js';
import type { Impact } from './impact.js';
import { type Dropped, MANIFEST } from './loss.js';
import { Catalogs } from './routing-catalogs.js';

/** The keys of a manifest that say where a plugin's skills are. */
const PLACING_KEYS = ['source', 'path', 'pluginRoot', 'skills'];

/** What a manifest says of where the skills of this plugin are, or of every plugin where none is named. */
function placesIn(root: string, file: string, plugin: string | undefined): string {
  const { keys } = new Manifest(root, file, () => {});
  const entries = [keys, ...(Array.isArray(keys?.plugins) ? keys.plugins : [])].filter(isObject);
  const own = entries.filter(({ name = plugin }) => plugin === undefined || name === plugin);
  return JSON.stringify([own, own.length > 0 && keys?.metadata], PLACING_KEYS);
}

/** Claude Code takes a plugin's skills from the folders right under `skills/`, unless a manifest lists them. */
function isBuried(now: Skill, before: Skill): boolean {
  const isOnTop = ({ path }: Skill): boolean => posix.basename(posix.dirname(path)) === 'skills';
  return isOnTop(before) && !isOnTop(now);
}

const isMarketplace = (file = ''): boolean => posix.basename(file) === 'marketplace.json';

/** Whether a manifest can speak for a catalog. A marketplace's users get only the one that lies at the entry's source. */
function speaksFor(file: string, catalog: Catalog, head: Impact['head']): boolean {
  if (!isMarketplace(catalog.manifest) || isMarketplace(file)) return true;
  const folder = pluginOfCatalog(catalog)?.folder ?? '.';
  return PLUGIN_FILES.some((each) => posix.join(folder, each) === file) && head.files.includes(file);
}

/** Skills that a plugin's users lose although no manifest says so, as when they leave its `skills` folder. */
export function leftPlugins({ head, base, lineage, files }: Impact): Dropped[] {
  const manifests = files.filter((file) => MANIFEST.test(file));
  const isEdited = memoize((catalog: Catalog): boolean => {
    const plugin = catalog.manifest && catalog.name;
    return manifests.some(
      (file) =>
        speaksFor(file, catalog, head) && placesIn(head.root, file, plugin) !== placesIn(base.root, file, plugin),
    );
  });
  const [onHead, onBase] = [new Catalogs(head.catalogs), new Catalogs(base.catalogs)];
  const isLost = (now: Skill, before: Skill): boolean => {
    const [has, had] = [onHead.holding(now), onBase.holding(before)];
    if (has.length === 0) return had.some((catalog) => !isEdited(catalog));
    if (now.path === before.path) return false;
    // Where a marketplace is left with no skills, the catalogs are plugins that it does not offer.
    const isOffered = had.some((catalog) => isMarketplace(catalog.manifest) && !isEdited(catalog));
    const reachable = has.filter(({ manifest }) => (isOffered ? isMarketplace(manifest) : manifest));
    const found = reachable.filter((catalog) => isEdited(catalog) || !isBuried(now, before));
    const isIn = (catalogs: Catalog[], { name }: Catalog): boolean => catalogs.some((each) => each.name === name);
    // It has moved to another plugin.
    if (found.some((catalog) => !isIn(had, catalog))) return false;
    return had.some((catalog) => catalog.manifest && !isIn(found, catalog) && !isEdited(catalog));
  };
  const tested = new Set(base.suites.map(({ skill }) => skill));
  return head.skills.flatMap((each) => {
    const skill = lineage.skills.get(each.path);
    if (!skill || !tested.has(skill) || !isLost(each, skill)) return [];
    const message = `${each.path} is no longer in a plugin that had it, so users lose the skill. Move it back, list it in the manifest, or add it to \`exclude\` in skill-evals.yaml.`;
    return { file: skillFileOf(each.path), message, skill, cases: [] };
  });
}
