import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { folder } from '../support/folders.js';
import { PROJECT } from '../support/paths.js';

const read = (path: string) => readFileSync(join(PROJECT, path), 'utf8');
const find = (...patterns: string[]) => globSync(patterns, { cwd: PROJECT, dot: true }).sort();
const USES_US = /uses: OWNER\/skill-evals@v1/g;

/** A page may show only the steps of a job. */
function asWorkflow(text: string) {
  const value = parse(text);
  if (!Array.isArray(value)) return text;
  const steps = text.replace(/^(?=.)/gm, '      ');
  return `on: pull_request\njobs:\n  job:\n    runs-on: ubuntu-latest\n    steps:\n${steps}`;
}

const shownIn = (page: string) =>
  Array.from(read(page).matchAll(/^```ya?ml\n(.*?)^```/gms), ([, text = '']) => text)
    .filter((text) => /^\s*(- )?uses:/m.test(text))
    .map((text, index) => [`${page}, block ${index + 1}`, asWorkflow(text)]);

const WORKFLOWS = [
  ...find('examples/workflows/*.yml', '.github/workflows/*.yml').map((path) => [path, read(path)]),
  ...find('README.md', 'docs/*.md', 'skills/**/*.md').flatMap(shownIn),
];

/** Beside a copy of action.yml, actionlint checks the inputs and outputs that a workflow uses. */
function lint(workflow: string) {
  const root = folder({
    '.git/HEAD': '',
    'action.yml': read('action.yml'),
    'dist/action.js': '',
    '.github/workflows/ci.yml': read('.github/workflows/ci.yml'),
    '.github/workflows/it.yml': workflow.replace(USES_US, 'uses: ./'),
  });
  const args = ['-no-color', '-oneline', '.github/workflows/it.yml'];
  const { error, status, stdout, stderr } = spawnSync('actionlint', args, { cwd: root, encoding: 'utf8' });
  if (error) throw new Error(`This test needs actionlint on PATH: ${error.message}`);
  return { status, said: stdout + stderr };
}

test.each(WORKFLOWS)('%s passes actionlint', (_, text = '') => {
  expect(lint(text)).toEqual({ status: 0, said: '' });
});

test("the README's workflow is among them, and an input or output that the Action lacks would be found", () => {
  expect(WORKFLOWS.map(([name]) => name)).toContain('README.md, block 1');
  const matrix = read('examples/workflows/matrix.yml');
  expect(lint(matrix.replace('shard: ', 'part: ')).said).toContain('input "part" is not defined');
  expect(lint(matrix.replace('steps.plan.outputs.jobs', 'steps.plan.outputs.n')).said).toContain('"n" is not defined');
});
