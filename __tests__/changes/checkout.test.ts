import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { checkCheckout } from '../../src/changes/checkout.js';
import { mergeSettings } from '../../src/options/load.js';
import { commit, type Files, git, repository, skillFile } from '../support/folders.js';
import { changeOf, skill } from './changes.js';
import { cloneOf } from './clones.js';

const check = async (root: string, given = {}) => checkCheckout(await changeOf(root), mergeSettings(given, { root }));
const EDIT = { 'skills/a/notes.md': 'More.' };

describe.skipIf(process.platform === 'win32')('a sparse checkout', () => {
  function sparse(base: Files, edits: Files, link?: [string, string]) {
    const origin = repository({ ...skill('skills/a'), 'src/main.c': '1', 'src/tests/data.json': [1], ...base });
    if (link) symlinkSync(link[1], join(origin, link[0]));
    commit(origin);
    commit(origin, edits);
    git(origin, 'config', 'uploadpack.allowFilter', 'true');
    const root = cloneOf(pathToFileURL(origin).href, '--filter=blob:none', '--sparse');
    git(root, 'sparse-checkout', 'set', '--sparse-index', 'skills/a');
    return root;
  }
  const suite = { skill_name: 'a', evals: [{ prompt: 'Do it', should_trigger: true }] };
  const hooks = { 'skills/a/evals/hooks.mjs': "import '../../../lib/a.mjs';", 'lib/a.mjs': '1' };

  test.each<[string, Files, Files, string]>([
    ['a skill', skill('skills/b'), { 'skills/b/notes.md': '1' }, 'skills/b/SKILL.md'],
    ['a new skill', {}, skill('more/b'), 'more/b/SKILL.md'],
    ['a suite', {}, { 'evals/a.json': suite }, 'evals/a.json'],
    ['a manifest', {}, { '.claude-plugin/plugin.json': '{' }, '.claude-plugin/plugin.json'],
    ['a fixture', { ...skill('skills/a', { files: ['../../data/x'] }), 'data/x': '1' }, { 'data/x': '2' }, 'data/x'],
    ['what hooks import', hooks, { 'lib/a.mjs': '2' }, 'lib/a.mjs'],
    [
      'what a skill names',
      { 'skills/a/SKILL.md': skillFile('a', 'A.', 'Read ../../common/x.md.') },
      { 'common/x.md': '2' },
      'common/x.md',
    ],
    ['a skill beside a hidden one', skill('skills/b'), EDIT, 'skills/b/SKILL.md'],
  ])('stops a change to %s', async (_, base, edits, named) => {
    const checking = check(sparse(base, edits));
    await expect(checking).rejects.toThrow(named);
    await expect(checking).rejects.toThrow('git sparse-checkout disable');
  });

  test("stops a change to a shared file or a link's target", async () => {
    const edits = { 'src/main.c': '2' };
    await expect(check(sparse({}, edits), { shared: ['src/*.c'] })).rejects.toThrow('src/main.c');
    await expect(check(sparse({}, edits, ['skills/a/src', '../../src']))).rejects.toThrow('src/main.c');
  });

  test('lets unrelated files change outside it, even where it hides a skill', async () => {
    const edits = { 'src/main.c': '2', 'src/tests/data.json': [2] };
    expect(await check(sparse(skill('skills/b'), edits))).toEqual([]);
    expect(await check(sparse({}, { ...edits, ...EDIT }))).toEqual([]);
  });

  test('may hide an excluded skill', async () => {
    expect(await check(sparse(skill('skills/b'), { ...EDIT, 'skills/b/x': '1' }), { exclude: ['skills/b'] })).toEqual(
      [],
    );
  });
});

describe('a submodule that is absent', () => {
  function withSubmodule(path: string, edits?: Files) {
    const origin = repository(skill('skills/a'));
    git(origin, 'update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},${path}`);
    git(origin, 'commit', '-qm', 'Add a submodule');
    const root = cloneOf(origin);
    if (edits) commit(root, edits);
    return root;
  }

  test('stops a change to it, unless it is excluded', async () => {
    const root = withSubmodule('vendor');
    await expect(check(root)).rejects.toThrow(/^vendor: .*submodules: recursive/);
    expect(await check(root, { exclude: ['vendor'] })).toEqual([]);
  });

  test.each(['skills/b', 'skills/a/lib'])('at %s stops a change to a skill, and no other', async (path) => {
    await expect(check(withSubmodule(path, EDIT))).rejects.toThrow(`${path}: This submodule`);
    expect(await check(withSubmodule(path, { 'README.md': '1' }))).toEqual([]);
  });

  test('stops a change if a manifest names it, and is otherwise a note', async () => {
    const manifest = { '.claude-plugin/plugin.json': { name: 'p', skills: ['./skills', './vendor/x'] } };
    await expect(check(withSubmodule('vendor', manifest))).rejects.toThrow('vendor: This submodule');
    expect(await check(withSubmodule('vendor', EDIT))).toMatchObject([{ code: 'submodule-unseen' }]);
  });
});

test('files that predate the new attributes get a note', async () => {
  const root = repository(skill('skills/a'));
  commit(root, { '.gitattributes': '*.md eol=crlf' });
  expect(await check(root)).toEqual([
    { code: 'checkout-stale', message: expect.stringContaining('skills/a/SKILL.md') },
  ]);
});
