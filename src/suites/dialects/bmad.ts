import { posix } from 'node:path';
import { entriesOf } from '../../files/file-tree.js';
import { locate } from '../../files/location.js';
import type { Seed } from '../case.js';
import type { Dialect } from '../dialect.js';
import { startingFolders } from '../seeds.js';
import { Source } from '../source.js';
import { entriesIn, readCaseList } from './case-list.js';
import type { Shared } from './standard-case.js';

type SharedFolders = Pick<Shared, 'folders' | 'overlaysOf'>;

/** BMAD's second generation: `{id, input, rubric}`. Its workspace starts empty. */
export const bmad: Dialect = {
  name: 'bmad',
  recognises: (document) =>
    entriesIn(document).some((entry) => 'input' in entry && ('rubric' in entry || 'state_prefix' in entry)),
  read(document, context) {
    const file = new Source(document, context);
    return readCaseList(file, staging(file, context.settings.projectWorkspace ?? false));
  },
};

/** The first generation has the standard's shape, and shows only in the folders around the file. */
export function firstGenerationStaging(file: Source): SharedFolders | undefined {
  const { root, settings } = file.context;
  const hasSetup = (id: string): boolean => setupOf(file, id).length > 0;
  const ids = new Set(entriesIn(file.document).map(({ id }) => String(id)));
  // `_bmad/` is often ignored by git, so a copy of the base has to follow the checkout.
  const isBmad =
    [...new Set([root, settings.root])].some((each) => locate(each, '_bmad') === 'folder') ||
    entriesOf(root, posix.dirname(file.document.path)).some(
      ({ name }) => (name === 'setup' && hasSetup('.')) || (ids.has(name) && hasSetup(name)),
    );
  return isBmad || settings.projectWorkspace ? staging(file, settings.projectWorkspace ?? true) : undefined;
}

function staging(file: Source, copiesProject: boolean): SharedFolders {
  const base: Seed[] = [...(copiesProject ? [{ kind: 'project' } as const] : []), ...setupOf(file, '.')];
  return {
    folders: startingFolders(file, ['root', 'suite', 'skill']),
    overlaysOf: (id) => [...base, ...setupOf(file, id)],
  };
}

function setupOf({ document, context }: Source, id: string): Seed[] {
  if (/[\\/]|^\.\.$/.test(id)) return [];
  const from = posix.join(posix.dirname(document.path), id, 'setup');
  return locate(context.root, from, document.path) === 'folder' ? [{ kind: 'copy', from, to: '.' }] : [];
}
