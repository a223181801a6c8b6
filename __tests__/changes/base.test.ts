import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { mergeSettings } from '../../src/options/load.js';
import { loadProject } from '../../src/suites/project.js';
import { commit, type Files, git, repository, writeFiles } from '../support/folders.js';
import { baseOf, changeOf, skill, wholeBase, withFileProtocol } from './changes.js';
import { cloneOf } from './clones.js';

const read = (...path: string[]) => readFileSync(join(...path), 'utf8');
const onPosix = describe.skipIf(process.platform === 'win32');
const utf16 = (text: string) => Buffer.from(text, 'utf16le');

/** Each entry under a folder, with its bytes and mode. */
function snapshot(root: string, folder = '', found: Record<string, string> = {}) {
  for (const name of readdirSync(join(root, folder)).filter((each) => each !== '.git')) {
    const [path, file] = [folder + name, join(root, folder, name)];
    const stats = lstatSync(file);
    if (stats.isDirectory()) snapshot(root, `${path}/`, Object.assign(found, { [`${path}/`]: '' }));
    else if (stats.isSymbolicLink()) found[path] = `-> ${readlinkSync(file)}`;
    else found[path] = `${stats.mode & 0o100} ${readFileSync(file, 'latin1')}`;
  }
  return found;
}

/** Holds the last commit's change to fresh clones of both commits, and gives its files. */
async function likeCheckouts(origin: string, { below = '', flags = [] as string[] } = {}) {
  git(origin, 'branch', '-f', 'before', 'HEAD~');
  const [head, old] = [cloneOf(origin, ...flags), cloneOf(origin, '-b', 'before', ...flags)].map((top) =>
    join(top, below),
  );
  const change = await changeOf(head);
  const [base, expected] = [await baseOf(change), await loadProject(old, mergeSettings({ root: old }))];
  expect([base.files, base.folderLinks, base.missing?.size]).toEqual([expected.files, expected.folderLinks, 0]);
  const [now, then] = [snapshot(head), snapshot(old)];
  expect(snapshot(await wholeBase(change))).toEqual(then);
  const differing = Object.keys({ ...now, ...then }).filter((path) => !path.endsWith('/') && now[path] !== then[path]);
  expect(change.files).toEqual(expect.arrayContaining(differing));
  return change.files;
}

function edited(base: Files, edits: Files) {
  const root = repository(base);
  commit(root, edits);
  return root;
}

onPosix('the base is what a checkout of it gives', () => {
  test("line ends, ident and encoding follow the base's own attributes", async () => {
    const root = edited(
      {
        '.gitattributes': 'a eol=crlf\nb ident\nd/c working-tree-encoding=UTF-16LE\n',
        a: '1\n',
        b: '$Id$ 1',
        'd/c': utf16('1'),
      },
      { '.gitattributes': null, a: '2\n', b: '2', 'd/c': '2' },
    );
    expect(await likeCheckouts(root)).toEqual(['.gitattributes', 'a', 'b', 'd/c']);
  });

  test('core.autocrlf applies to both arms', async () => {
    const root = edited({ a: '1\n', b: '1\n', c: '1\n' }, { a: '2\n', '.gitattributes': 'b -text' });
    expect(await likeCheckouts(root, { flags: ['-c', 'core.autocrlf=true'] })).toEqual(['.gitattributes', 'a', 'b']);
  });

  test('an attribute changes the untouched files whose bytes it alters, and no others', async () => {
    const files = { 'd/run.sh': 'a\n', 'd/line.sh': 'a', 'd/id': '$Id$', 'd/text': 'a\n', 'run.sh': 'a\n' };
    const root = edited(files, { 'd/.gitattributes': '* text=auto ident\n*.sh eol=crlf\n' });
    expect(await likeCheckouts(root)).toEqual(['d/.gitattributes', 'd/id', 'd/run.sh']);
    expect((await changeOf(root)).checkout.stale).toEqual(['d/id', 'd/run.sh']);
    expect((await changeOf(cloneOf(root))).checkout.stale).toEqual([]);
  });

  test('attributes above the root count too', async () => {
    const root = edited({ '.gitattributes': '* eol=crlf', 'x/[y]/a': '1\n', other: '1\n' }, { '.gitattributes': '' });
    expect(await likeCheckouts(root, { below: 'x/[y]' })).toEqual(['a']);
  });

  test('files, folders and links may take each other’s places', async () => {
    const root = repository({ 'a/b': '1', 'a.txt': '1', c: '1', 'real/x': '1', 'was/x': '2', gone: '1' });
    for (const [link, to] of [
      ['link', 'real'],
      ['loose', 'gone'],
      ['first', 'second'],
      ['second', 'c'],
    ])
      symlinkSync(to, join(root, link));
    commit(root);
    writeFiles(root, { a: null, c: null, link: null, was: null, gone: null, second: null });
    symlinkSync('real', join(root, 'was'));
    symlinkSync('a.txt', join(root, 'second'));
    commit(root, { a: '1', 'c/d': '1', 'link/x': '3', 'new/deep/file': '1' });
    expect(await likeCheckouts(root)).toEqual(expect.arrayContaining(['first', 'loose']));
  });

  test("an absolute link into the checkout leads to the base's file", async () => {
    const root = repository({ a: '1', 'd/b': '' });
    symlinkSync(join(root, 'a'), join(root, 'd/link'));
    commit(root);
    commit(root, { a: '2' });
    const change = await changeOf(root);
    expect([change.files, read(await wholeBase(change), 'd/link')]).toEqual([['a', 'd/link'], '1']);
  });

  test.each(['true', 'false'])('a mode alone is a change, with core.fileMode %s', async (value) => {
    const root = repository({ committed: '1', uncommitted: '1' });
    git(root, 'config', 'core.fileMode', value);
    git(root, 'update-index', '--chmod=+x', 'committed');
    git(root, 'commit', '-qm', 'Mode');
    for (const name of value === 'true' ? ['committed', 'uncommitted'] : ['uncommitted'])
      chmodSync(join(root, name), 0o755);
    const change = await changeOf(root);
    expect(change.files).toEqual(['committed', 'uncommitted']);
    expect(snapshot(await wholeBase(change))).toEqual({ committed: '0 1', uncommitted: '0 1' });
  });

  test.each(['--assume-unchanged', '--skip-worktree'])('%s hides nothing', async (flag) => {
    const root = edited({ a: '1', b: '1', c: '1', same: '1' }, { a: '2', c: '2' });
    git(root, 'update-index', flag, 'a', 'b', 'c', 'same');
    writeFiles(root, { b: '22', c: '1' });
    const change = await changeOf(root);
    expect([change.files, read(await wholeBase(change), 'b')]).toEqual([['a', 'b', 'c'], '1']);
  });

  test('a partial clone fetches what changed, or says what it lacks', async () => {
    const origin = edited({ a: '1', b: '11', ...skill('s') }, { a: '2', b: '22' });
    git(origin, 'config', 'uploadpack.allowFilter', 'true');
    const partial = () => cloneOf(pathToFileURL(origin).href, '--filter=blob:none');
    expect(read(await wholeBase(await changeOf(partial())), 'b')).toBe('11');
    const cut = partial();
    git(cut, 'remote', 'set-url', 'origin', join(origin, 'nowhere'));
    expect([...((await baseOf(await changeOf(cut))).missing?.keys() ?? [])]).toEqual(['a', 'b']);
  });

  test('a file that needs a filter is missing', async () => {
    const root = edited({ '.gitattributes': 'a filter=secret\nb filter=unknown', a: '1', b: '1' }, { a: '2', b: '2' });
    git(root, 'config', 'filter.secret.smudge', 'rev');
    expect([...((await baseOf(await changeOf(root))).missing ?? [])]).toEqual([
      ['a', expect.stringContaining('"secret" filter')],
    ]);
  });
});

describe('what is written and listed', () => {
  test('unrelated files are listed, and written only when they are asked for', async () => {
    const config = { 'skill-evals.yaml': 'checks: lib/checks.mjs', 'lib/checks.mjs': '', 'lib/more.mjs': '' };
    const root = edited({ ...skill('s'), ...config, 'src/a': '1', 'src/b': '1' }, { 's/notes.md': '1' });
    const change = await changeOf(root);
    expect(Object.keys(snapshot(await change.baseRoot()))).toEqual([
      'lib/',
      'lib/checks.mjs',
      'lib/more.mjs',
      'skill-evals.yaml',
    ]);
    const base = await baseOf(change);
    expect(base.files).toContain('src/b');
    expect([basename(base.root), existsSync(join(base.root, 'src'))]).toEqual([basename(root), false]);
    for (const path of ['src/a', 'src/a', 's/notes.md', 'src/a/x', '../x', '.git']) base.materialize?.(path);
    expect(['src/a', 'src/b', 's/notes.md', '.git'].map((path) => existsSync(join(base.root, path)))).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });

  test('an ignored file is on both arms, and listed on neither', async () => {
    const root = edited({ ...skill('s', { files: ['evals/a.log'] }), '.gitignore': '*.log' }, { 's/notes.md': '1' });
    writeFiles(root, { 's/evals/a.log': 'here' });
    const base = await baseOf(await changeOf(root));
    expect(base.files).not.toContain('s/evals/a.log');
    expect([base.suites[0].cases[0].fault, read(base.root, 's/evals/a.log')]).toEqual([undefined, 'here']);
  });

  test('the head is listed as it is without a base, whatever is ignored, untracked or edited', async () => {
    const root = repository({ 'x/build/kept': '1', 'x/file': '1', 'x/folder/a': '1' });
    commit(root, { '.gitignore': 'build\n*.log\nout' });
    const strays = { 'x/build/more': '', 'x/new/a.log': '', 'x/new/a': '', 'x/out/a': '', 'x/logs/a.log': '' };
    writeFiles(root, { ...strays, 'x/file': null, 'x/folder': null });
    writeFiles(root, { 'x/file/a': '', 'x/folder': '' });
    const settings = mergeSettings({ root: join(root, 'x') });
    const change = await changeOf(settings.root);
    const listed = ['build/kept', 'file/a', 'folder', 'new/a'];
    expect((await change.loadHead(settings)).files).toEqual(listed);
    expect((await loadProject(settings.root, settings)).files).toEqual(listed);
    expect(change.files).toEqual(['file', 'file/a', 'folder', 'folder/a', 'new/a']);
    expect((await baseOf(change)).files).toEqual(['build/kept', 'file', 'folder/a']);
  });

  test('a committed node_modules is part of its skill, and its skills are not ours', async () => {
    const root = edited(
      { ...skill('s'), ...skill('s/node_modules/p'), 's/node_modules/p/a.js': '1' },
      { 's/node_modules/p/a.js': '2' },
    );
    writeFiles(root, {
      'node_modules/q/a.js': '',
      'new/node_modules/a.js': '',
      'new/a.js': '',
      's/node_modules/r/a.js': '',
    });
    const change = await changeOf(root);
    expect(change.files).toEqual(['new/a.js', 's/node_modules/p/a.js']);
    for (const project of [await change.loadHead(mergeSettings({ root })), await baseOf(change)]) {
      expect(project.files.filter((path) => path.endsWith('modules/p/a.js') || /modules\/[qra]/.test(path))).toEqual([
        's/node_modules/p/a.js',
      ]);
      expect([...project.skills, ...project.suites].map(({ path }) => path)).toEqual(['s', 's/evals/evals.json']);
    }
  });
});

onPosix('submodules', () => {
  function moved(files: Files) {
    const library = repository({ ...files, a: '1', same: '1', '.gitignore': '*.log' });
    const origin = repository();
    withFileProtocol(origin, 'submodule', 'add', '-q', pathToFileURL(library).href, 'lib');
    commit(origin);
    commit(library, { a: '2' });
    git(join(origin, 'lib'), 'pull', '-q');
    commit(origin);
    const root = cloneOf(origin);
    withFileProtocol(root, 'submodule', 'update', '-q', '--init', '--depth=1');
    return { root, library };
  }

  test('a shallow one has its old commit fetched, and only its changed files count', async () => {
    const { root } = moved(skill('s'));
    writeFiles(root, { 'lib/new': '1', 'lib/a.log': '1' });
    const change = await changeOf(root);
    expect([change.files, read(await wholeBase(change), 'lib/a')]).toEqual([['lib', 'lib/a', 'lib/new'], '1']);
    const { files, skills } = await baseOf(change);
    expect([files.filter((path) => /new|log/.test(path)), skills[0].path]).toEqual([[], 'lib/s']);
  });

  test('one whose old commit is gone is missing', async () => {
    const { root, library } = moved({});
    rmSync(library, { recursive: true });
    const change = await changeOf(root);
    const base = await baseOf(change);
    expect([change.files, base.files, base.missing?.get('lib')]).toEqual([
      ['lib'],
      ['.gitmodules'],
      expect.stringContaining('fetch that commit'),
    ]);
  });

  test('that stops the run if it holds skills, unless it is excluded', async () => {
    const { root, library } = moved(skill('s'));
    rmSync(library, { recursive: true });
    const change = await changeOf(root);
    await expect(baseOf(change)).rejects.toThrow(/^lib: The base's skills and suites cannot be read/);
    expect((await baseOf(change, { exclude: ['lib'] })).skills).toEqual([]);
  });

  test('all of a new one is new', async () => {
    const root = repository({ a: '1' });
    withFileProtocol(root, 'submodule', 'add', '-q', repository({ b: '1' }), 'lib');
    commit(root);
    const change = await changeOf(root);
    expect([change.files, snapshot(await wholeBase(change))]).toEqual([['.gitmodules', 'lib', 'lib/b'], { a: '0 1' }]);
  });
});

describe.skipIf(spawnSync('git', ['lfs', 'version']).status !== 0)('Git LFS', () => {
  function checkout(edits: Files, { pull = true, path = 's/data.bin' } = {}) {
    const origin = repository();
    git(origin, 'lfs', 'install', '--local');
    commit(origin, { ...skill('s'), '.gitattributes': `${path} filter=lfs -text`, [path]: 'old' });
    writeFiles(origin, edits);
    git(origin, 'add', '--', ...Object.keys(edits));
    git(origin, 'commit', '-qm', 'Change');
    const root = cloneOf(pathToFileURL(origin).href);
    if (pull) for (const args of [['install', '--local'], ['pull']]) git(root, 'lfs', ...args);
    return { root, origin };
  }

  test("a changed file's old content is downloaded", async () => {
    const { root } = checkout({ 's/data.bin': 'new' });
    const change = await changeOf(root);
    expect([change.files, read(await wholeBase(change), 's/data.bin')]).toEqual([['s/data.bin'], 'old']);
    expect([(await baseOf(change)).missing?.size, git(root, 'status', '--porcelain')]).toEqual([0, '']);
  });

  test('it is missing where it cannot be', async () => {
    const { root, origin } = checkout({ 's/data.bin': 'new' });
    rmSync(join(origin, '.git/lfs'), { recursive: true });
    expect((await baseOf(await changeOf(root))).missing?.get('s/data.bin')).toContain('git lfs fetch');
  });

  test("a base's SKILL.md that cannot be had stops the run", async () => {
    const { root, origin } = checkout({ 's/SKILL.md': 'new' }, { path: 's/SKILL.md' });
    rmSync(join(origin, '.git/lfs'), { recursive: true });
    await expect(baseOf(await changeOf(root))).rejects.toThrow(/s\/SKILL.md: .*Git LFS/);
  });

  test('a pointer that the checkout left is missing', async () => {
    const { root } = checkout({ 's/notes.md': '1' }, { pull: false });
    expect((await baseOf(await changeOf(root))).missing?.get('s/data.bin')).toContain('lfs: true');
  });

  test('dropping the attribute leaves the head a pointer, which is a change', async () => {
    const change = await changeOf(checkout({ '.gitattributes': '' }).root);
    expect([change.files, read(await wholeBase(change), 's/data.bin')]).toEqual([
      ['.gitattributes', 's/data.bin'],
      'old',
    ]);
  });
});
