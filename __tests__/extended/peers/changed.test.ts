// Pull requests that change a peer format's suite through a file other than its own.
import { expect, test } from 'vitest';
import { stringify as yaml } from 'yaml';
import { type Files, skillFile } from '../../support/folders.js';
import { pullRequest } from '../../support/literal-agent.js';

const EVALS = 'skills/pdf/evals';
const TASK = `${EVALS}/tasks/one.yaml`;
const GRADER = 'evals/one/graders/a.md';
const PDF = { 'skills/pdf/SKILL.md': skillFile('pdf', 'Handles forms well.') };

const task = (id: string, type = 'text') =>
  yaml({
    id,
    inputs: { prompt: `Please open in.txt for ${id}`, files: [{ path: 'in.txt' }] },
    graders: [{ type, name: 'g', config: { contains: ['soup'] } }],
  });
const listing = (glob: string) => ({ [`${EVALS}/eval.yaml`]: yaml({ skill: 'pdf', tasks: [glob] }) });
const WAZA: Files = {
  ...PDF,
  ...listing('tasks/*.yaml'),
  [TASK]: task('one'),
  [`${EVALS}/tasks/two.yaml`]: task('two'),
  [`${EVALS}/fixtures/in.txt`]: 'soup',
};

const grader = (pattern: string) => `---\ntype: regex\npattern: ${pattern}\n---\n`;
const PLUGIN: Files = {
  ...PDF,
  'evals/one/prompt.md': 'Fill in the first',
  [GRADER]: grader('forms'),
  'evals/one/graders/b.md': grader('well'),
};

const kitchen = (src: string) => ({
  '.vally.yaml': yaml({ environments: { kitchen: { files: [{ src, dest: 'in.txt' }] } } }),
});
const graders = [{ type: 'output-contains', config: { substring: 'soup' } }];
const VALLY: Files = {
  ...PDF,
  ...kitchen('data/a.txt'),
  'data/a.txt': 'soup',
  'data/b.txt': 'bread',
  [`${EVALS}/eval.yaml`]: yaml({ environment: 'kitchen', stimuli: [{ prompt: 'Please open in.txt', graders }] }),
};

const moved = (base: Files, from: string, to: string): Files => ({ [from]: null, [to]: base[from] });

test.each<[string, string, Files, Files]>([
  ['a task is renamed past its glob', 'one.yml no longer runs', WAZA, moved(WAZA, TASK, `${EVALS}/tasks/one.yml`)],
  ['a glob is narrowed past a task', 'one.yaml no longer runs', WAZA, listing('tasks/t*.yaml')],
  ['tasks lose their eval file', 'two.yaml no longer runs', WAZA, { [`${EVALS}/eval.yaml`]: null }],
  ["a grader's type is mistyped", 'checks less than on the base', WAZA, { [TASK]: task('one', 'txet') }],
  ['a grader is renamed', 'no longer defined', PLUGIN, moved(PLUGIN, GRADER, 'evals/one/grader/a.md')],
])('it is inconclusive when %s', async (_, why, base, change) => {
  const record = await pullRequest(base, change);
  expect(record.verdict).toBe('inconclusive');
  expect(JSON.stringify(record.cases)).toContain(why);
});

test.each<[string, string, Files, Files]>([
  ['deleting a task', 'skipped', WAZA, { [TASK]: null }],
  ['disabling a task', 'skipped', WAZA, { [TASK]: `${task('one')}enabled: false\n` }],
  ['renaming a task within its glob', 'skipped', WAZA, moved(WAZA, TASK, `${EVALS}/tasks/first.yaml`)],
  ['deleting a grader', 'pass', PLUGIN, { [GRADER]: null }],
  ["spoiling a task's fixture", 'fail', WAZA, { [`${EVALS}/fixtures/in.txt`]: 'bread' }],
  ['spoiling an environment in .vally.yaml', 'fail', VALLY, kitchen('data/b.txt')],
  ["spoiling that environment's fixture", 'fail', VALLY, { 'data/a.txt': 'bread' }],
])('%s gives %s', async (_, verdict, base, change) => {
  expect((await pullRequest(base, change)).verdict).toBe(verdict);
});
