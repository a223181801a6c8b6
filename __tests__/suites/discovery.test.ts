import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { settingsSchema } from '../../src/options/schema.js';
import { loadProject } from '../../src/suites/project.js';
import { folder, git, repository, skillFile, writeFiles } from '../support/folders.js';
import { load, ONE_CASE, PDF, skillAt } from './load.js';

const paths = (items: { path: string }[]) => items.map(({ path }) => path).sort();

function link(root: string, path: string, target: string) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  symlinkSync(target, join(root, path));
}

describe('skills', () => {
  it('are found in every layout, whatever their names', async () => {
    const layouts = [
      'skills/a',
      'b',
      'plugins/p/skills/c',
      '.claude/skills/d',
      '.github/skills/e',
      '.agents/skills/f',
      'skills/group/g',
      'examples/h',
      'skills/google-workspace',
      'skills/email-template',
      'skills/test',
      'plugins/evals/skills/i',
      'skills/größe [1] (neu)',
    ];
    const { skills, leftOut } = await load(Object.assign({}, ...layouts.map((path) => skillAt(path))));
    expect(paths(skills)).toEqual(layouts.sort());
    expect(leftOut).toEqual([]);
  });

  it('take their name from the frontmatter at the root, where it cannot be a path', async () => {
    const project = await load({ 'SKILL.md': skillFile('../review', 'Reviews.'), 'evals/evals.json': ONE_CASE });
    expect(project.skills).toMatchObject([{ name: '-review', path: '.' }]);
    expect(project.links).toEqual({ 'evals/evals.json': '.' });
  });

  it('are counted once however many symlinks lead to them', async () => {
    const root = folder({ ...PDF, 'skills/pdf/evals/evals.json': ONE_CASE });
    link(root, '.agents/skills/my-pdf', '../../skills/pdf');
    link(root, '.claude/skills/my-pdf', '../../.agents/skills/my-pdf');
    link(root, '.github/skills/pdf/SKILL.md', '../../../skills/pdf/SKILL.md');
    link(root, 'skills/loop', '..');
    link(root, 'skills/dangling', 'nowhere');
    const project = await load(root);
    expect([paths(project.skills), project.suites.length]).toEqual([['skills/pdf'], 1]);
    expect(Object.values(project.reasons)).toEqual(Array(3).fill('a symlink to skills/pdf'));
  });

  it('are not followed out of the repository', async () => {
    const [root, elsewhere] = [folder(), folder(PDF)];
    link(root, 'skills/pdf', join(elsewhere, 'skills/pdf'));
    link(root, 'skills/other/SKILL.md', join(elsewhere, 'skills/pdf/SKILL.md'));
    const project = await load(root);
    expect([project.skills, project.files]).toEqual([[], []]);
    expect(project.reasons['skills/pdf']).toMatch(/outside the repository/);
  });
});

describe('decoys', () => {
  it('are left out, each with its reason', async () => {
    const project = await load({
      ...PDF,
      'skills/pdf/evals/evals.json': ONE_CASE,
      ...skillAt('template'),
      ...skillAt('skills/_template'),
      'skills/_template/evals/evals.json': ONE_CASE,
      ...skillAt('skills/pdf/evals/mock'),
      'skills/pdf/evals/mock/evals/evals.json': '{ broken',
      ...skillAt('skills/pdf/assets/starter'),
      ...skillAt('internal/testdata/x'),
      ...skillAt('skills/pdf-workspace/skill-snapshot'),
      'skills/pdf-workspace/iteration-1/evals.json': ONE_CASE,
      'skills/pdf/evals/trigger-results.json': [{ query: 'q', should_trigger: true, trigger_rate: 1 }],
      'eval/TEMPLATE.json': { evaluations: [] },
      ...skillAt('node_modules/p/skills/x'),
      'skills/lower/skill.md': 'x',
      'out/run.json': {},
      'out/report.html': '',
      ...skillAt('out/trials/1/made'),
    });
    expect([paths(project.skills), paths(project.suites)]).toEqual([['skills/pdf'], ['skills/pdf/evals/evals.json']]);
    expect(project.codes).toEqual(['skill-file-name']);
    expect(project.reasons).toEqual({
      template: 'a template',
      'skills/_template': 'a template',
      'skills/_template/evals/evals.json': 'a template',
      'skills/pdf/evals/mock': 'test data',
      'skills/pdf/evals/mock/evals/evals.json': 'test data',
      'skills/pdf/assets/starter': 'an example or a fixture',
      'internal/testdata/x': 'test data',
      'skills/pdf-workspace/skill-snapshot': 'saved results',
      'skills/pdf-workspace/iteration-1/evals.json': 'saved results',
      node_modules: 'installed packages',
      'skills/lower/skill.md': 'agents look for SKILL.md, in capitals',
      'out/trials/1/made': 'saved results',
    });
  });

  it("include an eval file that is another suite's fixture", async () => {
    const project = await load({
      ...PDF,
      'skills/pdf/evals/evals.json': { evals: [{ ...ONE_CASE.evals[0], workspace: 'evals/starter' }] },
      'skills/pdf/evals/starter/evals.json': '{ broken',
    });
    expect([project.broken, project.problems]).toEqual([[], []]);
    expect(project.reasons).toEqual({
      'skills/pdf/evals/starter/evals.json': 'a fixture of skills/pdf/evals/evals.json',
    });
  });

  it('do not include data files, which are passed over even when broken', async () => {
    const project = await load({
      ...PDF,
      'tests/cases.json': [{ input: '1+1', expected: 2 }],
      'skills/pdf/tests/data.json': [{ input: '1+1', expected_output: '2' }],
      'tests/bad.json': '{ "a": ',
      '.github/workflows/evals.yml': 'on: push\njobs: {}\n',
      'skills/pdf/evals/machine.yml': 'runner_type: default\n',
      'skills/pdf/evals/config.yml': 'retries: 2\n',
    });
    expect([project.suites, project.broken, project.leftOut, project.problems]).toEqual([[], [], [], []]);
  });
});

describe('ignored files', () => {
  const files = { ...PDF, ...skillAt('vendor/x'), ...skillAt('skills/draft'), ...skillAt('skills/kept') };
  const ignores = { '.gitignore': 'vendor/\nkept\n', 'skills/.gitignore': 'draft\n!kept\n' };

  it.each([
    ['in git', repository],
    ['outside git', folder],
  ])('are left out %s', async (_, make) => {
    const project = await load(make({ ...files, ...ignores }));
    expect(paths(project.skills)).toEqual(['skills/kept', 'skills/pdf']);
    expect(project.reasons).toEqual({ vendor: 'ignored by git', 'skills/draft': 'ignored by git' });
  });

  it('count if they are tracked, in the checkout and in a copy of a commit', async () => {
    const root = repository({ ...files, ...ignores });
    git(root, 'add', '-f', 'vendor');
    expect(paths((await load(root)).skills)).toContain('vendor/x');
    const copy = await loadProject(folder({ ...files, ...ignores }), settingsSchema.parse({ root }), {
      committed: true,
    });
    expect(paths(copy.skills)).toContain('vendor/x');
  });

  it('do not hide a root that lies in an ignored folder', async () => {
    const outer = repository({ '.gitignore': 'scratch/\n' });
    writeFiles(join(outer, 'scratch/inner'), PDF);
    expect(paths((await load(join(outer, 'scratch/inner'))).skills)).toEqual(['skills/pdf']);
  });
});

describe('suites outside their skill', () => {
  it("are linked by a folder's name, else by the name in the file, else by the file's name", async () => {
    const { links } = await load({
      ...PDF,
      ...skillAt('skills/csv'),
      'evals/group/pdf/evals.json': ONE_CASE,
      'evals/smoke.json': { skill_name: 'csv', ...ONE_CASE },
      'evals/pdf.yaml': JSON.stringify(ONE_CASE),
    });
    expect(links).toEqual({
      'evals/group/pdf/evals.json': 'skills/pdf',
      'evals/smoke.json': 'skills/csv',
      'evals/pdf.yaml': 'skills/pdf',
    });
  });

  it('are linked by a symlink from the skill', async () => {
    const root = folder({ ...PDF, 'qa/forms/evals.json': ONE_CASE });
    link(root, 'skills/pdf/evals', '../../qa/forms');
    const { links, folderLinks } = await load(root);
    expect([links, folderLinks]).toEqual([{ 'qa/forms/evals.json': 'skills/pdf' }, ['skills/pdf/evals']]);
  });

  it('tell two skills of one name apart by path, and are not guessed where nothing does', async () => {
    const files = {
      ...skillAt('plugins/a/skills/pdf'),
      ...skillAt('plugins/b/skills/pdf'),
      'tests/b/pdf/evals.json': ONE_CASE,
      'evals/pdf/evals.json': ONE_CASE,
    };
    const project = await load(files);
    expect(project.links).toEqual({ 'tests/b/pdf/evals.json': 'plugins/b/skills/pdf' });
    expect(project.problems).toMatchObject([
      { code: 'unlinked-suite', message: expect.stringMatching(/plugins\/a\/.* or plugins\/b\//) },
    ]);
    const linked = await load(files, { link: { 'evals\\pdf': './plugins/a/skills/pdf/' } });
    expect(linked.links['evals/pdf/evals.json']).toBe('plugins/a/skills/pdf');
  });

  it('are not given to the one remaining skill when theirs is gone', async () => {
    const project = await load({ ...PDF, 'evals/gone/evals.json': ONE_CASE });
    expect([project.suites, project.codes]).toEqual([[], ['unlinked-suite']]);
  });
});

describe('by hand', () => {
  it('include takes a decoy and exclude drops a skill with all its suites', async () => {
    const project = await load(
      { ...PDF, ...skillAt('template'), 'skills/pdf/evals/evals.json': ONE_CASE, 'template/x.json': ONE_CASE },
      { include: ['template'], exclude: ['skills/p*'] },
    );
    expect([paths(project.skills), project.links]).toEqual([['template'], { 'template/x.json': 'template' }]);
    expect(project.reasons['skills/pdf/evals/evals.json']).toBe('excluded in skill-evals.yaml');
  });

  it('a link to no skill names the nearest', async () => {
    const { problems } = await load(PDF, { link: { 'x.json': 'skills/pfd' } });
    expect(problems).toMatchObject([{ code: 'bad-link', remedy: 'Did you mean skills/pdf?' }]);
  });

  it('--evals pairs a file from anywhere with one skill, and its fixtures come along', async () => {
    const outside = folder({
      'mine.txt': JSON.stringify([{ ...ONE_CASE.evals[0], files: ['in.csv'] }]),
      'in.csv': 'a',
    });
    const files = { ...PDF, ...skillAt('skills/csv') };
    const evals = join(outside, 'mine.txt');
    for (const given of [{ paths: ['skills/csv'] }, { skill: ['csv'] }]) {
      const { suites, problems } = await load(files, { evals, ...given });
      expect(problems).toEqual([]);
      expect(suites).toMatchObject([
        { skill: { name: 'csv' }, cases: [{ fixtures: [{ from: expect.stringMatching(/^\.\.\/.*in\.csv$/) }] }] },
      ]);
    }
    expect((await load(files, { evals })).problems).toContainEqual(
      expect.objectContaining({ level: 'error', code: 'evals-needs-skill' }),
    );
  });

  it('broken YAML is a broken suite among scenarios, and in a folder that is given', async () => {
    const files = { 'scenarios/a.yaml': 'name: [a\nturns:\n', 'bots/b.yaml': 'b: [\n' };
    expect(paths((await load(files)).broken)).toEqual(['scenarios/a.yaml']);
    expect(paths((await load(files, { paths: ['bots'] })).broken)).toEqual(['bots/b.yaml', 'scenarios/a.yaml']);
  });

  it('a path loads what would be left out, and is an error if it is no suite', async () => {
    const files = {
      ...PDF,
      '.gitignore': 'scratch\n',
      'skills/pdf/scratch/try.json': ONE_CASE,
      'skills/pdf/evals/template.json': ONE_CASE,
      'notes.json': { a: 1 },
    };
    const project = await load(files, {
      paths: ['skills/pdf/scratch', 'skills/pdf/evals/template.json', 'notes.json'],
    });
    expect(paths(project.suites)).toEqual(['skills/pdf/evals/template.json', 'skills/pdf/scratch/try.json']);
    expect(project.broken).toMatchObject([{ path: 'notes.json', unsupported: false }]);
  });
});

describe('what lies around a suite', () => {
  it('is owned by it, except what it borrows from the skill', async () => {
    const { suites } = await load({
      ...PDF,
      'skills/pdf/evals/evals.json': {
        evals: [{ ...ONE_CASE.evals[0], files: ['assets/form.pdf', 'fixtures/a.txt'] }],
      },
      'skills/pdf/assets/form.pdf': 'x',
      'skills/pdf/fixtures/a.txt': 'x',
      'skills/pdf/evals/hooks.py': '',
    });
    expect(suites).toMatchObject([
      { journal: 'skills/pdf/evals/runs.jsonl', hooks: 'skills/pdf/evals/hooks.py', concurrency: 1 },
    ]);
    expect(suites[0].owns.map((path) => path.slice('skills/pdf/'.length))).toEqual([
      'evals/evals.json',
      'evals',
      'evals/hooks.py',
    ]);
  });

  it("never includes the skill's own folder, even one called evals", async () => {
    const { suites } = await load({ ...skillAt('skills/evals'), 'skills/evals/evals.json': ONE_CASE });
    expect(suites).toMatchObject([{ owns: ['skills/evals/evals.json'], hooks: undefined, concurrency: undefined }]);
  });

  it('runs side by side despite hooks if the file says so', async () => {
    const files = { 'skills/pdf/evals/evals.json': { ...ONE_CASE, concurrency: 3 }, 'skills/pdf/evals/hooks.mjs': '' };
    expect((await load({ ...PDF, ...files })).suites).toMatchObject([
      { hooks: expect.stringMatching(/hooks\.mjs$/), concurrency: 3 },
    ]);
  });
});

it('takes neither a suite named after its skill for saved results, nor one beside a run', async () => {
  const root = folder({
    ...skillAt('skills/weekly-report'),
    'evals/weekly-report.json': ONE_CASE,
    ...skillAt('skills/a'),
    'skills/a/evals/evals.json': ONE_CASE,
    'skills/a/evals/run.json': ONE_CASE,
    'skills/a/evals/report.html': '',
    'skills/a/evals/trials/1/evals.json': ONE_CASE,
  });
  const { suites } = await loadProject(root, settingsSchema.parse({ root }));
  expect(paths(suites)).toEqual(['evals/weekly-report.json', 'skills/a/evals/evals.json']);
});
