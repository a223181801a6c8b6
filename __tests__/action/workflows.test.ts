// What makes the workflows that we hand out safe to copy. actionlint and act see none of this.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { folder, git, repository } from '../support/folders.js';
import { PROJECT } from '../support/paths.js';

const read = (path: string) => readFileSync(join(PROJECT, path), 'utf8').replaceAll('\r', '');
const example = (name: string) => parse(read(`examples/workflows/${name}`));
const EXAMPLES = readdirSync(join(PROJECT, 'examples/workflows'));

test("the README's first workflow is the recommended one", () => {
  expect(parse(/^```yaml\n(.*?)^```/ms.exec(read('README.md'))?.[1] ?? '')).toEqual(example('two-jobs.yml'));
});

test.each(['two-jobs.yml', 'matrix.yml', 'fork-command.yml'])('in %s the job with the key cannot write', (name) => {
  const { jobs, permissions } = example(name);
  const withKey = Object.values(jobs).filter((job) => JSON.stringify(job).includes('secrets.'));
  expect(withKey.map((job) => Object.values(job.permissions ?? permissions).includes('write'))).toEqual([false]);
});

test('each concurrency group is of its own workflow file, and neither a label nor any comment cancels a run', () => {
  const groups = EXAMPLES.map(example).flatMap((each) =>
    [each, ...Object.values(each.jobs)].flatMap((part) => part.concurrency?.group ?? []),
  );
  expect(groups).toEqual(Array(4).fill(expect.stringContaining('github.workflow_ref')));
  expect(example('matrix.yml').concurrency['cancel-in-progress']).toContain("github.event.action != 'labeled'");
  const { concurrency, jobs } = example('fork-command.yml');
  expect([concurrency, jobs.accept.concurrency]).toEqual([undefined, undefined]);
});

test.skipIf(process.platform === 'win32')('releasing this version makes the tag that the examples use', () => {
  const { version } = JSON.parse(read('package.json'));
  const [root, origin] = [repository({ 'package.json': { version } }), folder()];
  git(origin, 'init', '-q', '--bare');
  git(root, 'remote', 'add', 'origin', origin);
  const { run } = parse(read('.github/workflows/release.yml')).jobs['major-tag'].steps.at(-1);
  execFileSync('bash', ['-ec', run], { cwd: root, env: { PATH: process.env.PATH, TAG: `v${version}` }, stdio: 'pipe' });
  const used = EXAMPLES.flatMap((name) => read(`examples/workflows/${name}`).match(/(?<=skill-evals@)\S+/g));
  expect([...new Set(used)]).toEqual([git(origin, 'tag')]);
});
