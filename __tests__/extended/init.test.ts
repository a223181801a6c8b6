import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { say } from '../servers/model.js';
import { cli, scriptedModel } from '../support/cli.js';
import { commit, folder, git, repository, writeFiles } from '../support/folders.js';
import { positive, skill, suite } from '../support/library.js';

const read = (root, path) => readFileSync(join(root, path), 'utf8');
const STARTER = 'skills/csv/evals/evals.yaml';

test('init writes what is missing, and every command works after it', async () => {
  const root = repository({ ...skill('pdf', suite(positive('a'))), ...skill('csv'), '.gitattributes': '*.png binary' });

  const { status, stdout } = await cli(root, ['init', '--skill', 'csv']);

  expect(status).toBe(0);
  expect(
    git(root, 'status', '--porcelain', '-uall')
      .split('\n')
      .map((line) => line.trim()),
  ).toEqual(['M .gitattributes', '?? .github/workflows/skill-evals.yml', '?? skill-evals.yaml', `?? ${STARTER}`]);
  expect(git(root, 'check-attr', 'merge', 'binary', '--', 'a/runs.jsonl', 'a.png')).toMatch(
    /jsonl: merge: union[\s\S]*png: binary: set/,
  );
  expect(parse(read(root, 'skill-evals.yaml'))).toEqual({ model: expect.stringMatching(/^claude-/), 'max-cost': 10 });
  const { jobs } = parse(read(root, '.github/workflows/skill-evals.yml'));
  expect(Object.values(jobs).map((job) => Object.values(job.permissions ?? {}).includes('write'))).toEqual([
    false,
    true,
  ]);
  expect(stdout).toContain('ANTHROPIC_API_KEY');
  expect(stdout).not.toContain('runs twice');
  expect(Object.entries(jobs).map(([id, job]) => job.name ?? id)).toContain(
    /the `(.*)` job a required/.exec(stdout)[1],
  );

  for (const command of ['validate', 'list', 'plan']) expect((await cli(root, [command])).status).toBe(0);
  writeFiles(root, { [STARTER]: read(root, STARTER).replace(/ \[\]$|^#(?= {2})/gm, '') });
  expect((await cli(root, ['validate'])).stdout).toContain('3 cases. 0 errors and 0 warnings');

  commit(root, { 'skill-evals.yaml': 'trials: 2\n' });
  git(root, 'mv', '.github/workflows/skill-evals.yml', '.github/workflows/checks.yml');
  commit(root);
  expect((await cli(root, ['init'])).stdout).not.toMatch(/created|extended/);
  expect(git(root, 'status', '--porcelain')).toBe('');
});

test('init asks for OWNER to be replaced for as long as the workflow has it', async () => {
  const [root, workflow] = [repository(skill('csv')), '.github/workflows/skill-evals.yml'];
  await cli(root, ['init']);
  expect((await cli(root, ['init'])).stdout).toContain(`In ${workflow}, replace OWNER`);
  writeFiles(root, { [workflow]: read(root, workflow).replaceAll('uses: OWNER/', 'uses: acme/') });
  expect((await cli(root, ['init'])).stdout).not.toContain('OWNER');
});

test('init offers the workflow for forks, and --forks writes it once, with the root where there is a checkout', async () => {
  const top = repository({ 'kit/skills/pdf/SKILL.md': skill('pdf')['skills/pdf/SKILL.md'] });
  expect((await cli(join(top, 'kit'), ['init'])).stdout).toContain('init --forks');
  expect((await cli(join(top, 'kit'), ['init', '--forks'])).stdout).toMatch(/created .*skill-evals-forks.yml/);
  const { jobs } = parse(read(top, '.github/workflows/skill-evals-forks.yml'));
  expect(Object.values(jobs).map(({ steps }) => steps.at(-1).with.root)).toEqual([undefined, 'kit', 'kit']);
  commit(top);
  git(top, 'mv', '.github/workflows/skill-evals-forks.yml', '.github/workflows/a.yml');
  expect((await cli(join(top, 'kit'), ['init', '--forks'])).stdout).toMatch(/kept .*skill-evals.yml\nkept .*a.yml/);
});

test.skipIf(process.platform === 'win32')('init writes nothing through a link that leaves the repository', async () => {
  const root = folder(skill('csv'));
  symlinkSync(folder(), join(root, '.github'));
  expect(await cli(root, ['init'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('outside the repository'),
  });
});

test("a draft is marked as model-written, loads, and leaves the skill's own suite alone", async () => {
  const draft = {
    positive: [{ id: 'same', prompt: 'Join these documents' }],
    near_miss: [{ id: 'same', prompt: 'Join these tables' }],
    behavior: [{ id: 'works', prompt: 'Make one', assertions: ['It has a title.'] }],
  };
  const model = await scriptedModel(() => say(JSON.stringify(draft)));
  const root = repository({ ...skill('pdf', suite(positive('a')), 'BODY-MARK'), ...skill('csv') });

  expect((await cli(root, ['init', '--draft', 'pdf'], model.env)).status).toBe(0);

  expect(model.requests.map(({ raw }) => /BODY-MARK[\s\S]*Handles csv work/.test(raw))).toEqual([true]);
  const drafted = JSON.parse(read(root, 'skills/pdf/evals/drafted-evals.json'));
  expect(drafted.comment).toMatch(/^Model-written/);
  expect(drafted.evals.map((each) => [each.should_trigger, ...each.tags])).toEqual([
    [true, 'model-written'],
    [false, 'model-written'],
    [undefined, 'model-written'],
  ]);
  expect(git(root, 'diff', '--name-only')).toBe('');
  expect((await cli(root, ['validate'])).stdout).toContain('4 cases. 0 errors and 0 warnings');
});

test('after a draft, init names the starter that is still empty, and says that the new cases will run', async () => {
  const cases = [{ id: 'a', prompt: 'Join these', assertions: ['It has a title.'] }];
  const model = await scriptedModel(() => say(JSON.stringify({ positive: cases, near_miss: cases, behavior: cases })));
  const root = repository(skill('csv'));
  expect((await cli(root, ['init'])).stdout).not.toContain('Delete');

  const { stdout } = await cli(root, ['init', '--draft', 'csv'], model.env);

  expect(stdout).toContain(`Delete ${STARTER}, or`);
  expect(stdout).toContain('runs the cases that it adds');
  expect(JSON.parse((await cli(root, ['plan', '--base', 'main', '--json'])).stdout).cases).toBeGreaterThan(0);
});

test('a draft that cannot be had writes nothing, and says why', async () => {
  const model = await scriptedModel(() => say('I would rather not.'));
  const root = repository(skill('changelog'));
  const errorOf = async (name, env) => (await cli(root, ['init', '--draft', name], env)).stderr;
  expect(await errorOf('changelgo', model.env)).toContain('Did you mean changelog?');
  expect(await errorOf('changelog', {})).toContain('ANTHROPIC_API_KEY');
  expect(await errorOf('changelog', model.env)).toContain('did not draft');
  const offline = await cli(root, ['init', '--draft', 'changelog', '--model', 'offline']);
  expect(offline).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('The offline model cannot draft cases.'),
  });
  expect(git(root, 'status', '--porcelain')).toBe('');
});

test("under a repository's top, the workflow goes to the top and names the root and the default branch", async () => {
  const top = repository({ 'my pkg/skills/a/SKILL.md': '---\nname: a\ndescription: Does a.\n---\n' });
  git(top, 'branch', '-m', 'master');
  expect((await cli(top, ['init', '--root', 'my pkg'])).status).toBe(0);
  const { on, jobs } = parse(read(top, '.github/workflows/skill-evals.yml'));
  const steps = Object.values(jobs).flatMap((job) => job.steps.filter(({ uses }) => uses?.includes('skill-evals')));
  expect([on.push.branches, steps.map((step) => step.with.root)]).toEqual([['master'], ['my pkg', 'my pkg']]);
});

test('init says what runs cost, and writes a cap that a run of every case fits', async () => {
  const jobs = Array.from({ length: 120 }, (_, at) => ({
    id: `job-${at}`,
    prompt: `Job ${at}`,
    assertions: ['It is done.'],
  }));
  const root = repository({
    ...skill('pdf', suite(...jobs)),
    ...skill('csv', suite(jobs[0])),
    ...skill('zip', suite(jobs[1])),
  });
  const { stdout } = await cli(root, ['init']);
  expect(stdout).toMatch(/skill's body +1 case, about \$.*\n.*description +123 cases.*\n.*every case +122 cases/);
  expect(stdout).toContain('a behavior case runs twice');
  const planned = JSON.parse((await cli(root, ['plan', '--gate', 'regression', '--json'])).stdout);
  expect([planned.costUsd > 10, planned.overCap]).toEqual([true, undefined]);
  expect(parse(read(root, 'skill-evals.yaml'))['max-cost']).toBeGreaterThan(planned.costUsd);
});

test.each([
  ['skills/*/evals/', ['evals/csv/evals.yaml']],
  ['evals/', []],
])('with %s ignored, a starter suite goes to %j', async (ignored, paths) => {
  const root = repository({ ...skill('csv'), ...skill('pdf'), '.gitignore': ignored });
  await cli(root, ['init']);
  expect(git(root, 'status', '--porcelain', '-uall', '--ignored').match(/\S+\/evals\.yaml|^!!.*/gm) ?? []).toEqual(
    paths,
  );
});
