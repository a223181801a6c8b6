// The checkouts, runners and rules that real repositories have.
import { execFileSync, spawnSync } from 'node:child_process';
import {
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serveRepository } from '../../servers/git.js';
import { MADE_UP_TOKEN } from '../../servers/github.js';
import { cleanEnv } from '../../support/cli.js';
import { commit, folder, git, skillFile } from '../../support/folders.js';
import { positive, skill, suite } from '../../support/library.js';
import { CLI } from '../../support/paths.js';
import { ECHO, echoes, hostedRepository, touch } from '../../support/runner.js';

const SUITE = 'skills/pdf/evals/evals.json';
const JOURNAL = 'skills/pdf/evals/runs.jsonl';
const PROJECT = { ...skill('pdf', suite(echoes('fill'))), 'app/main.js': '1;' };
const ROUTED = skill('pdf', suite(positive('fill', 'Fill this pdf')));
const REWORDED = { 'skills/pdf/SKILL.md': skillFile('pdf', 'Handles pdf forms.') };
const isRoot = process.getuid?.() === 0;

/** A `PATH` that starts with these shell scripts. In them, `real` runs the program that they hide. */
function pathWith(scripts: Record<string, string>) {
  const tools = folder();
  for (const [name, text] of Object.entries(scripts)) {
    const script = `#!/bin/sh\nreal() { PATH='${process.env.PATH}' exec ${name} "$@"; }\n${text}\n`;
    writeFileSync(join(tools, name), script, { mode: 0o755 });
  }
  return `${tools}:${process.env.PATH}`;
}

function moveTo(workspace: string, path: string) {
  const names = readdirSync(workspace);
  mkdirSync(join(workspace, path));
  for (const name of names) renameSync(join(workspace, name), join(workspace, path, name));
}

test('a sparse, partial clone of a private repository with no stored token is evaluated and journaled', async () => {
  const { origin, pullRequest, step, linesOn } = await hostedRepository(PROJECT);
  git(origin, 'config', 'uploadpack.allowFilter', 'true');
  git(origin, 'config', 'uploadpack.allowAnySHA1InWant', 'true');
  const remote = await serveRepository(join(origin, '.git'), { [MADE_UP_TOKEN]: 'write' });
  for (const [index, word] of ['forms', 'papers'].entries()) {
    const event = pullRequest({
      'skills/pdf/SKILL.md': skillFile('pdf', 'Handles pdf work.', word),
      'app/main.js': word,
    });
    const before = (workspace: string) => {
      for (const name of readdirSync(workspace)) rmSync(join(workspace, name), { recursive: true });
      git(workspace, 'init', '-q');
      git(workspace, 'remote', 'add', 'origin', `file://${origin}`);
      git(workspace, 'fetch', '-q', '--filter=blob:none', '--depth=1', 'origin', event.ref);
      git(workspace, 'sparse-checkout', 'set', 'skills');
      git(workspace, 'checkout', '-q', 'FETCH_HEAD');
      git(workspace, 'remote', 'set-url', 'origin', remote);
    };
    const { status, outputs, commands, log, workspace } = await step(event, { inputs: ECHO, before });
    expect([status, outputs.verdict, commands], log).toEqual([0, 'pass', []]);
    expect(linesOn('skill-evals/journal', JOURNAL)).toHaveLength(index + 1);
    expect(readFileSync(join(workspace, '.git/config'), 'utf8')).not.toMatch(/extraheader/i);
  }
});

test('a scheduled run names a skill that a sparse checkout leaves out, unless it is excluded', async () => {
  const { origin, step } = await hostedRepository({ ...PROJECT, ...skill('csv', suite(echoes('sum', 'Say nothing'))) });
  const before = (workspace: string) => git(workspace, 'sparse-checkout', 'set', 'skills/pdf');
  const nightly = () => step({ name: 'schedule', payload: {}, ref: 'refs/heads/main' }, { inputs: ECHO, before });
  const lacking = await nightly();
  expect([lacking.status, lacking.summary], lacking.log).toEqual([
    2,
    expect.stringMatching(/All skills are run, and this sparse checkout.*skills\/csv\/SKILL\.md/),
  ]);
  commit(origin, { 'skill-evals.yaml': 'exclude: [skills/csv]\n' });
  const excluded = await nightly();
  expect([excluded.status, excluded.outputs.verdict], excluded.log).toEqual([0, 'pass']);
});

test('a checkout under `path:` asks for `root`, and a missing one for a checkout', async () => {
  const { pullRequest, step } = await hostedRepository(PROJECT);
  const event = pullRequest(touch('pdf'));
  const below = await step(event, { inputs: ECHO, before: (workspace) => moveTo(workspace, 'repo') });
  expect([below.status, below.summary]).toEqual([2, expect.stringContaining('Set `root: repo`')]);
  expect((await step({ ...event, ref: undefined }, { inputs: ECHO })).summary).toContain('`actions/checkout` first');
});

test.runIf(isRoot)(
  "another user's checkout under `path:` is read, also by a git that trusts only its files",
  async () => {
    const { pullRequest, step } = await hostedRepository(PROJECT);
    const before = (workspace: string) => {
      moveTo(workspace, 'repo');
      execFileSync('chown', ['-R', '1001', workspace]);
    };
    // As before 2.38. Set OLD_GIT_PATH to a folder with a real one.
    const deaf = pathWith({
      git: '[ "$GIT_CONFIG_KEY_0" = safe.directory ] && export GIT_CONFIG_KEY_0=no.such\nreal "$@"',
    });
    const old = process.env.OLD_GIT_PATH ? `${process.env.OLD_GIT_PATH}:${process.env.PATH}` : deaf;
    const event = pullRequest(touch('pdf'));
    for (const PATH of [process.env.PATH, old]) {
      const result = await step(event, { inputs: { ...ECHO, root: 'repo' }, env: { PATH }, before });
      expect([result.status, result.outputs.verdict, result.commands], result.log).toEqual([0, 'pass', []]);
    }
  },
);

test('a git that cannot be given a token is named, and the token is not blamed', async () => {
  const { pullRequest, step } = await hostedRepository(PROJECT);
  const script =
    'case $1 in version) echo git version 2.25.1; exit;; fetch) echo "fatal: could not read Username" >&2; exit 128;; esac\nreal "$@"';
  const { status, summary } = await step(pullRequest(touch('pdf')), {
    inputs: ECHO,
    env: { PATH: pathWith({ git: script }) },
  });
  expect([status, summary]).toEqual([2, expect.stringMatching(/git 2\.25.*Install git 2\.32/)]);
  expect(summary).not.toContain('contents: read');
});

test('with no npm on PATH the one beside Node installs the agent, and with none at all that is said', async () => {
  const [bin, tools, root] = [folder(), folder(), folder(ROUTED)];
  copyFileSync(process.execPath, join(bin, 'node'));
  symlinkSync(execFileSync('which', ['git'], { encoding: 'utf8' }).trim(), join(tools, 'git'));
  const run = () => {
    const env = cleanEnv({ PATH: tools, SKILL_EVALS_AGENTS: folder() });
    const args = [CLI, 'run', '--model', 'offline', '--sandbox', 'none'];
    return spawnSync(join(bin, 'node'), args, { cwd: root, env, encoding: 'utf8' }).stderr;
  };
  expect(run()).toMatch(/npm is not on PATH.*setup-node/s);
  writeFileSync(join(bin, 'npm'), '#!/usr/bin/env node\nconsole.error("the npm beside Node"); process.exit(1);', {
    mode: 0o755,
  });
  expect(run()).toContain('the npm beside Node');
});

test('a key beside trials with no sandbox is a warning, unless that was asked for', async () => {
  const { pullRequest, step } = await hostedRepository(ROUTED);
  const env = { PATH: pathWith({ bwrap: 'exit 1', docker: 'exit 1', podman: 'exit 1' }) };
  const event = pullRequest(REWORDED);
  expect((await step(event, { env })).commands).toEqual([
    expect.stringMatching(/^::warning::Trials run with no sandbox.*secrets/),
  ]);
  expect((await step(event, { env, inputs: { sandbox: 'none' } })).commands).toEqual([]);
});

test("a ruleset that refuses the data branch is named, in GitHub's words", async () => {
  const { origin, pullRequest, step } = await hostedRepository(PROJECT);
  const words =
    'error: GH013: Repository rule violations found for refs/heads/skill-evals/journal.\n- Cannot create ref due to creations being restricted.';
  writeFileSync(join(origin, '.git/hooks/pre-receive'), `#!/bin/sh\necho '${words}'\nexit 1\n`, { mode: 0o755 });
  const { status, commands } = await step(pullRequest(touch('pdf')), { inputs: ECHO });
  expect([status, commands]).toEqual([
    0,
    [expect.stringMatching(/^::warning::A rule.*Exclude.*creations being restricted/)],
  ]);
  expect(commands[0]).not.toContain('contents: write');
});

test("annotations have the head's line numbers, although the base has since added lines above", async () => {
  const cases = ['a', 'b', 'c', 'd'].map((id) => echoes(id));
  const { origin, pullRequest, step } = await hostedRepository(skill('pdf', suite(...cases)));
  git(origin, 'branch', 'change');
  commit(origin, { [SUITE]: suite(echoes('first'), ...cases) });
  const event = pullRequest({ [SUITE]: suite(...cases, echoes('last', 'Say nothing')) });
  const { commands, workspace } = await step(event, { inputs: ECHO });
  const lineIn = (text: string) => text.split('\n').findIndex((line) => line.includes('"last"'));
  const line = lineIn(git(origin, 'show', `${event.sha}:${SUITE}`));
  expect(line).toBeLessThan(lineIn(readFileSync(join(workspace, SUITE), 'utf8')));
  expect(commands).toContainEqual(expect.stringContaining(`file=${SUITE},line=${line}::`));
});

test('`journal-publish: commit` without the union attribute leaves the next run a warning', async () => {
  const { pullRequest, step, linesOn } = await hostedRepository(PROJECT);
  const inputs = { ...ECHO, 'journal-publish': 'commit' };
  await step(pullRequest(touch('pdf')), { inputs });
  const next = await step(pullRequest(touch('pdf', 'Again.')), { inputs });
  expect([next.status, next.commands], next.log).toEqual([0, [expect.stringMatching(/^::warning.*merge=union/)]]);
  expect(linesOn('change', JOURNAL)).toHaveLength(2);
});

test('a merge commit that lags the head is named as that', async () => {
  const { origin, pullRequest, step } = await hostedRepository(PROJECT);
  const first = pullRequest(touch('pdf'));
  const merge = git(origin, 'rev-parse', first.ref);
  const second = pullRequest(touch('pdf', 'Newer.'));
  git(origin, 'update-ref', first.ref, merge);
  const { status, summary } = await step(second, { inputs: ECHO });
  expect([status, summary]).toEqual([
    2,
    expect.stringMatching(`merges ${first.sha.slice(0, 7)}.*for ${second.sha.slice(0, 7)}`),
  ]);
});

test.each([
  ['fresh', 'skipped'],
  ['main', 'pass'],
])('the first push of the branch %s, with no commit of its own, is `%s`', async (branch, verdict) => {
  const { origin, step } = await hostedRepository(PROJECT);
  git(origin, 'branch', 'fresh');
  const payload = { before: '0'.repeat(40), repository: { default_branch: 'main' } };
  const { outputs } = await step({ name: 'push', payload, ref: `refs/heads/${branch}` }, { inputs: ECHO });
  expect(outputs.verdict).toBe(verdict);
});

test.each([
  ['pull_request_target', {}, 0],
  ['pull_request', { ACTIONS_CACHE_MODE: 'read' }, 0],
  ['pull_request_target', { ACTIONS_CACHE_MODE: 'write' }, 1],
])('under %s with %j, %i caches are saved and nothing is warned of', async (name, env, count) => {
  const { github, pullRequest, step } = await hostedRepository(ROUTED);
  const denied = { body: { ok: false, message: 'cache write denied: token has no writable scopes' } };
  github.fault = (route) => (count === 0 && route.endsWith('/CreateCacheEntry') ? denied : undefined);
  const result = await step({ ...pullRequest(REWORDED), name }, { env, services: true });
  expect([result.status, result.commands, github.results.caches.length], result.log).toEqual([0, [], count]);
});
