import { chmodSync, existsSync, readFileSync, readlinkSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { SetupError } from '../../src/basics/problem.js';
import { readChange } from '../../src/changes/change.js';
import { readRevision } from '../../src/evaluate/revision.js';
import { commit, folder, git, repository, writeFiles } from '../support/folders.js';
import { changeOf, wholeBase } from './changes.js';
import { shallowCheckout } from './clones.js';

const read = (...path: string[]) => readFileSync(join(...path), 'utf8');
const onPosix = test.skipIf(process.platform === 'win32');

describe('readChange', () => {
  test('it lists committed, staged, unstaged and untracked edits, and not what the base branch did since', async () => {
    const root = repository({ a: '1', b: '1', c: '1', undone: '1', old: 'moves', '.gitignore': 'ignored' });
    const fork = git(root, 'rev-parse', 'HEAD');
    commit(root, { theirs: '1' });
    git(root, 'checkout', '-qb', 'topic', fork);
    commit(root, { a: '2', undone: '2', old: null, new: 'moves' });
    writeFiles(root, { b: '2' });
    git(root, 'add', 'b');
    writeFiles(root, { c: null, undone: '1', 'un tracked/é#.md': '1', ignored: '1' });
    const change = await changeOf(root, 'main');
    expect(change.base).toBe(fork);
    expect(change.files).toEqual(['a', 'b', 'c', 'new', 'old', 'un tracked/é#.md']);
    expect((await changeOf(root, 'main', true)).files).toContain('theirs');
  });

  test('a root below the top of the repository sees only its own files', async () => {
    const top = repository({ 'sub dir/a': '1', 'sub dir/same': 's', other: '1' });
    writeFiles(top, { 'sub dir/a': '2', 'sub dir/b': '2', other: '2' });
    const change = await changeOf(join(top, 'sub dir'), 'HEAD');
    expect(change.files).toEqual(['a', 'b']);
    const base = await wholeBase(change);
    expect([read(base, 'a'), read(base, 'same'), existsSync(join(base, 'b'))]).toEqual(['1', 's', false]);
    await change.dispose();
    expect(existsSync(base)).toBe(false);
  });

  onPosix("the base's files are whole: export-ignored, binary, executable and linked ones", async () => {
    const bytes = Uint8Array.from([0, 255, 10, 13, 128]);
    const root = repository({ '.gitattributes': '* export-ignore', 'a.bin': bytes, run: 'x', kept: 'x' });
    for (const name of ['run', 'kept']) chmodSync(join(root, name), 0o755);
    symlinkSync('run', join(root, 'link'));
    commit(root);
    writeFiles(root, { 'a.bin': null, run: null });
    const base = await wholeBase(await changeOf(root, 'HEAD'));
    expect([...readFileSync(join(base, 'a.bin'))]).toEqual([...bytes]);
    expect(['run', 'kept'].map((name) => statSync(join(base, name)).mode & 0o100)).toEqual([0o100, 0o100]);
    expect(readlinkSync(join(base, 'link'))).toBe('run');
  });

  onPosix('no hook or filter runs, and the index stays as it is', async () => {
    const root = repository({ a: '1', touched: '1', '.gitattributes': '* filter=mark' });
    const mark = join(folder(), 'ran');
    for (const way of ['smudge', 'clean']) git(root, 'config', `filter.mark.${way}`, `touch '${mark}'; cat`);
    for (const hook of ['post-index-change', 'post-checkout']) {
      writeFiles(root, { [`.git/hooks/${hook}`]: `#!/bin/sh\ntouch '${mark}'\n` });
      chmodSync(join(root, '.git/hooks', hook), 0o755);
    }
    writeFiles(root, { a: '2' });
    utimesSync(join(root, 'touched'), 1, 1);
    const index = readFileSync(join(root, '.git/index'));
    const change = await changeOf(root, 'HEAD');
    expect(change.files).toEqual(['a']);
    expect(read(await wholeBase(change), 'a')).toBe('1');
    await readRevision(root);
    expect(readFileSync(join(root, '.git/index')).equals(index)).toBe(true);
    expect(existsSync(mark)).toBe(false);
  });

  test("a submodule's files are the base's commit of it", async () => {
    const library = repository({ 'a.txt': '1' });
    const root = repository();
    git(root, '-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library, 'lib');
    commit(root);
    expect(read(await wholeBase(await changeOf(root, 'HEAD')), 'lib/a.txt')).toBe('1');
    commit(join(root, 'lib'), { 'a.txt': '2' });
    const change = await changeOf(root, 'HEAD');
    expect([change.files, read(await wholeBase(change), 'lib/a.txt')]).toEqual([['lib', 'lib/a.txt'], '1']);
  });

  onPosix('a file is listed under a link to a folder that links to it, and a cycle of links ends', async () => {
    const root = repository({ 'docs/a.md': '1', 'shared/b.md': '1', 'skill/SKILL.md': '1' });
    symlinkSync('../docs/a.md', join(root, 'shared/a.md'));
    symlinkSync('../shared', join(root, 'skill/refs'));
    symlinkSync('../skill', join(root, 'shared/back'));
    commit(root);
    writeFiles(root, { 'docs/a.md': '2' });
    const { files } = await changeOf(root, 'HEAD');
    expect(files).toEqual(['docs/a.md', 'shared/a.md', 'shared/back/refs/a.md', 'skill/refs/a.md']);
  });

  test("inside another repository's hook it still reads its own", async () => {
    const root = repository({ a: '1' });
    writeFiles(root, { a: '2' });
    vi.stubEnv('GIT_DIR', join(repository(), '.git'));
    vi.stubEnv('GIT_EDITOR', ':');
    onTestFinished(() => void vi.unstubAllEnvs());
    expect((await changeOf(root, 'HEAD')).files).toEqual(['a']);
  });

  test('what git cannot tell is an error, never an empty change', async () => {
    const root = repository({ a: '1' });
    const first = git(root, 'rev-parse', 'HEAD');
    commit(root, { a: '2' });
    await expect(readChange(root, '--output=x')).rejects.toThrow(/starts with a dash/);
    await expect(readChange(root, 'mian')).rejects.toThrow(/no commit "mian"/);
    await expect(readChange(folder(), 'main')).rejects.toThrow(/not in a git repository/);
    const shallow = shallowCheckout(root, 'main');
    git(shallow, 'fetch', '-q', '--depth=1', 'origin', first);
    await expect(readChange(shallow, first)).rejects.toThrow(/--unshallow/);
    writeFiles(root, { '.git/index': 'damaged' });
    await expect(readChange(root, first)).rejects.toThrow(SetupError);
  });
});

describe('readRevision', () => {
  test('it gives the commit and branch, and a journal or its table does not make it dirty', async () => {
    const top = repository({ 'sub/evals/README.md': 'Notes.\n' });
    const root = join(top, 'sub');
    git(top, 'checkout', '-qb', 'fix/é#1');
    writeFiles(root, { 'evals/runs.jsonl': '{}', 'evals/README.md': 'Notes.\n\n## Run history\n\n| Date |\n' });
    expect(await readRevision(root)).toEqual({
      commit: git(top, 'rev-parse', 'HEAD'),
      branch: 'fix/é#1',
      dirty: false,
    });
    git(top, 'checkout', '-q', '--detach');
    writeFiles(root, { 'evals/README.md': 'Other notes.\n' });
    expect(await readRevision(root)).toMatchObject({ branch: 'HEAD', dirty: true });
  });

  test('it is null outside git and before the first commit', async () => {
    const root = folder();
    expect(await readRevision(root)).toBeNull();
    git(root, 'init', '-q');
    expect(await readRevision(root)).toBeNull();
  });
});
