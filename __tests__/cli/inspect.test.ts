import { expect, it } from 'vitest';
import { ONE_CASE, PDF, skillAt } from '../suites/load.js';
import { cli } from '../support/cli.js';
import { folder } from '../support/folders.js';

const FILES = {
  ...PDF,
  'skills/pdf/evals/evals.json': { evals: [{ ...ONE_CASE.evals[0], tag: [] }] },
  'skills/pdf/evals/eval.yaml': 'dataset: a\njudges: []\n',
  ...skillAt('skills/csv'),
  'skills/csv/evals/evals.json': '{\n  "evals": [}',
  ...skillAt('skills/new'),
  ...skillAt('template'),
};

it('lists skills, suites, catalogs and what was left out', async () => {
  const { status, stdout } = await cli(folder(FILES), ['list']);
  expect(status).toBe(0);
  expect(stdout).toMatchInlineSnapshot(`
    "csv (skills/csv)
      skills/csv/evals/evals.json  does not load
        skills/csv/evals/evals.json:2:13: This is not valid JSON: value expected. Mend the syntax at or just before this place.
    new (skills/new)
      no evals
    pdf (skills/pdf)
      skills/pdf/evals/eval.yaml  patternfly, not supported
      skills/pdf/evals/evals.json  standard, 1 case

    Catalogs
      all  3 skills

    Left out
      template  a template

    3 skills, 3 suites, 1 case.
    "
  `);
});

it('lists as JSON, with an error in place of a count for a suite that does not load', async () => {
  const { skills, suites } = JSON.parse((await cli(folder(), ['list', '--json', '--root', folder(FILES)])).stdout);
  expect(skills).toContainEqual({ name: 'pdf', path: 'skills/pdf' });
  expect(suites).toMatchObject([
    { path: 'skills/csv/evals/evals.json', skill: 'csv', error: expect.stringContaining(':2:13:') },
    { dialect: 'patternfly', error: expect.stringContaining('not supported') },
    { path: 'skills/pdf/evals/evals.json', dialect: 'standard', skill: 'pdf', cases: 1 },
  ]);
  expect(suites[0]).not.toHaveProperty('cases');
});

it('validates everything at once, and exits with 2 on an error', async () => {
  const { status, stdout } = await cli(folder(FILES), ['validate']);
  expect(status).toBe(2);
  expect(stdout).toMatchInlineSnapshot(`
    "warning: skills/pdf/evals/eval.yaml: This is a patternfly suite, which is not supported. None of its cases run. Rewrite it as evals.json, or exclude it in skill-evals.yaml. [unsupported-dialect]
    warning: skills/pdf/evals/evals.json:9: The key "tag" is not known, and has no effect. Did you mean "tags"? [unknown-key]
    error: skills/csv/evals/evals.json:2:13: This is not valid JSON: value expected. Mend the syntax at or just before this place.

    3 skills, 3 suites, 1 case. 1 error and 2 warnings.
    "
  `);
});

it.each([['skills/pdf'], ['--skill=pdf']])('validates only %s, and exits with 0 on warnings', async (argument) => {
  const { status, stdout } = await cli(folder(FILES), ['validate', '--json', argument]);
  expect([status, JSON.parse(stdout)]).toMatchObject([0, { valid: true, errors: 0, warnings: 2 }]);
});

it.each([
  [['skills/pfd'], {}, 'Did you mean skills/pdf?'],
  [[], { 'skill-evals.yaml': 'trails: 2\n' }, 'Did you mean `trials`?'],
])('reports bad set-up as JSON too: %j %j', async (args, files, remedy) => {
  const { status, stdout } = await cli(folder({ ...FILES, ...files }), ['validate', '--json', ...args]);
  expect([status, JSON.parse(stdout)]).toMatchObject([2, { valid: false, problems: [{ remedy }] }]);
});
