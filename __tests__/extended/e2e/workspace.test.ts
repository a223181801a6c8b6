// The workspace that the real Claude Code gets, against a scripted model.
import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { call, fire, say } from '../../servers/model.js';
import { cli, run, scriptedModel } from '../../support/cli.js';
import { commit, folder, git, repository } from '../../support/folders.js';
import { byId, positive, skill, suite } from '../../support/library.js';

const job = (id: string, assertions: object[] = [{ contains: 'Done' }], more = {}) => ({
  id,
  prompt: id,
  assertions,
  ...more,
});
const EVALS = 'skills/menu/evals/evals.json';
const done = () => say('Done.');

test("it is a clean repository with one commit, an identity and no remote, whatever the user's git settings", async () => {
  const model = await scriptedModel(({ step, prompt }) =>
    step === 0 && prompt.startsWith('commits')
      ? call('Bash', { command: 'echo 2 >a.log; git commit -qam Two' })
      : done(),
  );
  const files = [{ path: 'a.log', content: '1' }];
  const fresh = ['test -z "$(git status --porcelain; git remote)"', 'test "$(git rev-list --count main)" = 1'];
  const root = folder(
    skill(
      'menu',
      suite(
        job('fresh', [{ command: fresh.join(' && ') }], { files }),
        job('commits', [{ command: 'git log -1 --format=%s | grep -x Two' }], { files }),
        job('commits-no-file', [{ file: 'index' }], { files }),
        job('no-file', [{ file: 'config' }]),
      ),
    ),
  );
  const HOME = folder({ '.gitconfig': '[commit]\ngpgsign = true\n', '.config/git/ignore': '*.log\n' });
  const { record } = await run(root, [], { ...model.env, HOME });
  expect(byId(record)).toEqual({
    fresh: 'passed',
    commits: 'passed',
    'commits-no-file': 'failed',
    'no-file': 'failed',
  });
});

test('a git hook can be installed in it, as after `git init`', async () => {
  const model = await scriptedModel(done);
  const setup = 'ln -s "$(which false)" .git/hooks/pre-commit';
  const refuses = job('refuses', [{ command: '! git commit --allow-empty -m Two' }], { setup });
  const { record } = await run(folder(skill('menu', suite(refuses))), [], model.env);
  expect(byId(record)).toEqual({ refuses: 'passed' });
});

test('git has an identity in a repository that the agent or setup makes', async () => {
  const scaffold = (name: string) => `git init -q ${name} && git -C ${name} commit --allow-empty -m First`;
  const model = await scriptedModel(({ step }) => (step === 0 ? call('Bash', { command: scaffold('app') }) : done()));
  const checks = [{ command: 'git -C app log --format=%an | grep -x Developer' }];
  const cases = suite(job('agent', checks), job('setup', checks, { setup: ['rm -rf .git', scaffold('lib')] }));
  const { record } = await run(folder(skill('menu', cases)), [], model.env);
  expect(byId(record)).toEqual({ agent: 'passed', setup: 'passed' });
});

test('a setup whose other history removes the skill is an error, unless it puts the skill back', async () => {
  const model = await scriptedModel(done);
  const setup = 'git reset --hard $(git commit-tree -m Other $(git mktree </dev/null))';
  const cases = suite(
    job('behavior', undefined, { setup }),
    { id: 'routing', prompt: 'Hello', should_trigger: false, setup },
    job('restored', undefined, { setup: [setup, 'git checkout ORIG_HEAD -- .claude'] }),
  );
  const { record } = await run(folder(skill('menu', cases)), [], model.env);
  const removed = expect.stringContaining('setup removed .claude/skills/menu/SKILL.md');
  expect(byId(record, ({ outcome, trials }) => trials[0].error?.message ?? outcome)).toEqual({
    behavior: removed,
    routing: removed,
    restored: 'passed',
  });
});

test('a repository that hooks have made is left as it is', async () => {
  const model = await scriptedModel(done);
  const script =
    'git init -qb trunk && git add -A && git -c user.name=a -c user.email=a@example.invalid commit -qm Own';
  const root = folder({
    ...skill('menu', suite(job('own', [{ command: 'test "$(git log trunk --format=%s)" = Own' }]))),
    'skills/menu/evals/hooks.mjs': `import { execSync } from 'node:child_process';
      export function setup(cwd) { execSync(${JSON.stringify(script)}, { cwd }); }`,
  });
  expect(byId((await run(root, [], model.env)).record)).toEqual({ own: 'passed' });
});

test("setup runs after the first commit, the file's first, and is not the agent's work", async () => {
  const model = await scriptedModel(done);
  const setup = ['echo case >>order', 'git checkout -qb feature'];
  const checks = [{ file: 'order', matches: '^file\ncase\n$' }, { command: 'git rev-parse main feature' }];
  const cases = suite(job('ready', checks, { setup }), job('broken', undefined, { setup: 'echo no disk >&2; exit 4' }));
  const { status, record } = await run(folder(skill('menu', { setup: 'echo file >order', ...cases })), [], model.env);

  expect([status, byId(record, ({ trials }) => trials[0])]).toMatchObject([
    3,
    {
      ready: { outcome: 'passed', files: [] },
      broken: { outcome: 'errored', error: { message: expect.stringMatching(/exit 4` failed.*4: no disk/) } },
    },
  ]);
  expect(model.requests.filter(({ prompt }) => prompt.startsWith('broken'))).toEqual([]);
});

test('a routing case has its own files, workspace and setup, and no other case has them', async () => {
  const model = await scriptedModel(({ step, body }) => {
    if (step === 0) return call('Bash', { command: 'ls' });
    return step === 1 && JSON.stringify(body.messages.at(-1)).includes('pantry.txt') ? fire('menu') : done();
  });
  const cases = suite(
    positive('file', 'Plan.', { files: [{ path: 'pantry.txt', content: 'rice' }] }),
    positive('bare', 'Plan.'),
    positive('workspace', 'Plan.', { workspace: 'evals/home' }),
    positive('setup', 'Plan.', { setup: 'touch pantry.txt' }),
    positive('missing', 'Plan.', { files: ['evals/gone.txt'] }),
  );
  const root = folder({ ...skill('menu', cases), 'skills/menu/evals/home/pantry.txt': 'rice' });
  const { record } = await run(root, ['--jobs', '1'], model.env);
  expect(byId(record)).toEqual({
    file: 'passed',
    bare: 'failed',
    workspace: 'passed',
    setup: 'passed',
    missing: 'errored',
  });
});

test("an edit to a routing case's fixture selects that case", async () => {
  const cases = suite(positive('with', 'Plan.', { files: ['evals/pantry.txt'] }), positive('without', 'Cook.'));
  const root = repository({ ...skill('menu', cases), 'skills/menu/evals/pantry.txt': 'rice' });
  git(root, 'checkout', '-qb', 'change');
  commit(root, { 'skills/menu/evals/pantry.txt': 'beans' });
  const model = await scriptedModel(() => fire('menu'));
  const { record } = await run(root, ['--base', 'main'], model.env);
  expect(byId(record, ({ change }) => change)).toEqual({ with: 'edited' });
});

test('a case that lacks what it requires is held out by name, and runs once that is there', async () => {
  const model = await scriptedModel(done);
  const requires = { programs: ['sh', 'oven'], variables: 'PANTRY_URL' };
  const root = folder(skill('menu', suite(job('plain'), job('bakes', undefined, { requires }))));
  const env = { ...model.env, SKILL_EVALS_CACHE: folder(), PANTRY_URL: 'here' };
  const { status, record } = await run(root, [], env);

  expect([status, byId(record)]).toEqual([0, { plain: 'passed', bakes: 'ungraded' }]);
  expect(record.notes.map(({ message }) => message)).toContainEqual(
    expect.stringMatching(/held out.*bakes.*lack the program oven and the variable PANTRY_URL.*pass-env/),
  );
  expect(model.requests.filter(({ prompt }) => prompt.startsWith('bakes'))).toEqual([]);

  const passed = ['--pass-env', 'PANTRY_URL'];
  expect(byId((await run(root, passed, env)).record).bakes).toBe('ungraded');
  const bin = join(folder({ 'bin/oven': '#!/bin/sh\n' }), 'bin');
  chmodSync(join(bin, 'oven'), 0o755);
  const PATH = [bin, process.env.PATH].join(delimiter);
  expect(byId((await run(root, passed, { ...env, PATH })).record).bakes).toBe('passed');
});

test('a change cannot hold out a case that the base runs', async () => {
  const model = await scriptedModel(done);
  const root = repository(skill('menu', suite(job('plain'), job('bakes'))));
  git(root, 'checkout', '-qb', 'change');
  commit(root, { [EVALS]: suite(job('plain'), job('bakes', undefined, { requires: { programs: 'oven' } })) });
  const { status, record } = await run(root, ['--base', 'main'], model.env);
  expect([status, byId(record, ({ trials }) => trials[0].error?.message)]).toEqual([
    3,
    { bakes: expect.stringContaining('The base does not hold this case out') },
  ]);
});

test("other tools' notes under these keys still load, and a name that is no name is refused", async () => {
  const notes = { setup: { repo: 'A small app' }, requires: ['a network'] };
  const loose = await cli(folder(skill('menu', suite(job('a', undefined, notes)))), ['validate']);
  expect([loose.status, loose.stdout + loose.stderr]).toEqual([0, expect.stringContaining('unread-setup')]);

  const requires = { programs: "oven'; touch x" };
  const bad = await cli(folder(skill('menu', suite(job('a', undefined, { requires })))), ['validate']);
  expect(bad.status).not.toBe(0);
  expect(bad.stdout + bad.stderr).toMatch(/evals\.json:\d+.*expected the name of a program/s);
});

test("a change to a skill's script that a routing case's setup calls is evaluated", async () => {
  const cases = suite(positive('plan', 'Plan.', { setup: 'sh .claude/skills/menu/init.sh' }));
  const root = repository({ ...skill('menu', cases), 'skills/menu/init.sh': 'true' });
  const model = await scriptedModel(() => fire('menu'));
  const env = { ...model.env, SKILL_EVALS_CACHE: folder() };
  expect((await run(root, ['--no-journal'], env)).status).toBe(0);
  git(root, 'checkout', '-qb', 'change');
  commit(root, { 'skills/menu/init.sh': 'exit 1' });
  const { status, record } = await run(root, ['--base', 'main'], env);
  expect([status, byId(record)]).toEqual([3, { plan: 'errored' }]);
});

test('requirements come before hooks, and a setup that builds on hooks is left out of routing', async () => {
  const model = await scriptedModel(({ step }) => (step === 0 ? fire('menu') : done()));
  const cases = suite(
    job('copies', [{ file: 'copy.txt' }], { setup: 'cp made.txt copy.txt', should_trigger: true }),
    job('bakes', undefined, { requires: { programs: 'oven' } }),
  );
  const hooks = `import { execSync } from 'node:child_process';
    export function setup(cwd, { id }) { execSync(id === 'bakes' ? 'oven' : 'touch made.txt', { cwd }); }`;
  const { record } = await run(
    folder({ ...skill('menu', cases), 'skills/menu/evals/hooks.mjs': hooks }),
    [],
    model.env,
  );
  expect(record.cases.map(({ id, mode, outcome }) => `${id} ${mode} ${outcome}`).sort()).toEqual([
    'bakes behavior ungraded',
    'copies behavior passed',
    'copies routing passed',
  ]);
});

test('a check that there is a repository can still fail', async () => {
  const model = await scriptedModel(({ step, prompt }) =>
    step === 0 && prompt.startsWith('inits') ? call('Bash', { command: 'git init' }) : done(),
  );
  const checks = [{ file: '.git/HEAD' }, { command: 'git rev-parse --git-dir' }, { command: '[ -d .git ]' }];
  const cases = suite(job('inits', checks), ...checks.map((check, index) => job(`idle-${index}`, [check])));
  const { record } = await run(folder(skill('menu', cases)), [], model.env);
  expect(byId(record)).toEqual({ inits: 'passed', 'idle-0': 'failed', 'idle-1': 'failed', 'idle-2': 'failed' });
});

test('a fixture with a wrong encoding attribute is committed, and a setup in prose errors its case', async () => {
  const files = [
    { path: '.gitattributes', content: '*.ps1 text working-tree-encoding=UTF-16\n' },
    { path: 'a.ps1', content: 'echo 1\n' },
  ];
  const cases = suite(
    job('odd', [{ command: 'git grep -q echo HEAD -- a.ps1' }], { files }),
    job('told', undefined, { setup: 'The user has a small app.' }),
  );
  const { record } = await run(folder(skill('menu', cases)), [], (await scriptedModel(done)).env);
  expect(byId(record)).toEqual({ odd: 'passed', told: 'errored' });
});

test('a case that the base holds out too may require something else', async () => {
  const needing = (programs: string) => suite(job('plain'), job('bakes', undefined, { requires: { programs } }));
  const root = repository(skill('menu', needing('oven')));
  git(root, 'checkout', '-qb', 'change');
  commit(root, skill('menu', needing('stove'), 'Cook it.'));
  const { status, record } = await run(root, ['--base', 'main'], (await scriptedModel(done)).env);
  expect([status, byId(record).bakes]).toEqual([0, 'ungraded']);
});
