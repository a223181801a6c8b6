// The hook under the real framework, installed from a git repository that holds this one's files.
import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { JOURNAL, line, SKILL } from '../journal/runs.js';
import { cleanEnv } from '../support/cli.js';
import { commit, type Files, folder, git, writeFiles } from '../support/folders.js';
import { PROJECT } from '../support/paths.js';

const PRE_COMMIT = process.env.PRE_COMMIT_BINARY ?? '';
const [ONE, TWO] = [line({ id: '1' }), line({ id: '2' })];

/** With the bundles as they were just built. */
function published() {
  const repo = folder();
  const tracked = git(PROJECT, 'ls-files', '-z', '--', ':(exclude)dist').split('\0').filter(Boolean);
  for (const path of [...tracked, 'dist']) cpSync(join(PROJECT, path), join(repo, path), { recursive: true });
  git(repo, 'init', '-q');
  return { repo, rev: commit(repo) };
}

test('the hook lets sound journals be committed, and no others', { timeout: 600_000 }, ({ skip }) => {
  skip(!PRE_COMMIT, 'PRE_COMMIT_BINARY is not set: see install_pre_commit in .ci/tools.sh');
  const root = folder({ '.pre-commit-config.yaml': { repos: [{ ...published(), hooks: [{ id: 'journal-check' }] }] } });
  const forNpm = Object.entries(process.env).filter(([name]) =>
    /^(NODE_EXTRA_CA_CERTS|(https?|no)_proxy)$/i.test(name),
  );
  const env = cleanEnv(Object.fromEntries(forNpm));
  function run(file: string, ...args: string[]) {
    const { status, stdout, stderr } = spawnSync(file, args, { cwd: root, env, encoding: 'utf8' });
    return { status, said: stdout + stderr };
  }
  function tryCommit(staged: Files, unstaged: Files = {}, untrack: string[] = []) {
    writeFiles(root, staged);
    git(root, 'add', '-A');
    for (const path of untrack) git(root, 'rm', '-q', '--cached', path);
    writeFiles(root, unstaged);
    const result = run(
      'git',
      '-c',
      'user.name=test',
      '-c',
      'user.email=test@example.invalid',
      'commit',
      '-m',
      'Change',
    );
    git(root, 'reset', '-q', '--hard');
    git(root, 'clean', '-fdq');
    return result;
  }
  const passes = { status: 0, said: expect.stringMatching(/journal check\.+Passed/) };
  const fails = (why: RegExp) => ({ status: 1, said: expect.stringMatching(why) });
  git(root, 'init', '-q');
  expect(run(PRE_COMMIT, 'install')).toMatchObject({ status: 0 });

  expect(tryCommit({ ...SKILL, [JOURNAL]: ONE })).toEqual(passes);
  expect(tryCommit({ [JOURNAL]: ONE + TWO }, { [JOURNAL]: `${ONE + TWO}not staged\n` })).toEqual(passes);
  expect(tryCommit({ [JOURNAL]: `${ONE + TWO}oops\n` })).toEqual(fails(/Failed.*runs\.jsonl:3/s));
  expect(tryCommit({ [JOURNAL]: TWO })).toEqual(fails(/Failed.*runs\.jsonl.*record/s));
  expect(tryCommit({ [JOURNAL]: null })).toEqual(fails(/Failed.*runs\.jsonl.*record/s));

  // A first run leaves a new journal and its attribute. The framework puts away only the attribute.
  const attributes = { '.gitattributes': `${SKILL['.gitattributes']}/history.jsonl merge=union\n` };
  const settings = { 'skill-evals.yaml': 'journal: history.jsonl\n' };
  expect(tryCommit(settings, { ...attributes, 'history.jsonl': ONE })).toEqual(passes);
  expect(tryCommit({}, {}, [JOURNAL])).toEqual(fails(/Failed.*runs\.jsonl.*record/s));
  expect(git(root, 'rev-list', '--count', 'HEAD')).toBe('3');
});
