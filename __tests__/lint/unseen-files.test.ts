import { expect, it } from 'vitest';
import { load, ONE_CASE, PDF } from '../suites/load.js';
import { git, repository, skillFile } from '../support/folders.js';

const SHOP = skillFile('shop', 'Writes grocery lists.');

it.each(['skills/shop/skill.md', 'shop/Skill.md', 'skill.md'])('says that %s must be named SKILL.md', async (file) => {
  const files = { ...PDF, [file]: SHOP };
  expect((await load(files)).problems).toMatchObject([
    { level: 'warning', code: 'skill-file-name', file, message: expect.stringContaining('must be named SKILL.md') },
  ]);
  expect((await load(files, { exclude: [file] })).problems).toEqual([]);
});

it('takes a page, a fixture or a reference called skill.md for no skill', async () => {
  const files = { 'docs/skill.md': '# Skills\n', 'tests/a/skill.md': SHOP, 'skills/pdf/more/skill.md': SHOP };
  expect((await load({ ...PDF, ...files })).problems).toEqual([]);
});

it.each(['evals/files/oven.log', 'evals/files'])('warns that git ignores a fixture of %s', async (fixture) => {
  const root = repository({
    ...PDF,
    '.gitignore': '*.log\n__pycache__\n',
    'skills/pdf/evals/evals.json': { evals: [{ ...ONE_CASE.evals[0], files: [fixture] }] },
    'skills/pdf/evals/files/oven.log': 'hot',
    'skills/pdf/evals/files/__pycache__/a.pyc': '',
  });
  expect((await load(root)).problems).toMatchObject([
    { level: 'warning', code: 'ignored-fixture', caseId: 'a', message: expect.stringContaining('files/oven.log') },
  ]);
  git(root, 'add', '-f', 'skills/pdf/evals/files/oven.log');
  expect((await load(root)).problems).toEqual([]);
});
