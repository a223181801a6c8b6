import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { HEADER, JOURNAL, line, README, read, recordsIn, SKILL, SUITE } from '../journal/runs.js';
import { fire, say } from '../servers/model.js';
import { cli, run, scriptedModel } from '../support/cli.js';
import { commit, folder, git, repository, writeFiles } from '../support/folders.js';
import { PROJECT } from '../support/paths.js';

test('a table kept by hand is adopted, checked and put right', async () => {
  const table = `Prose.\n\n## Run history\n\n${HEADER}| 2025-03-01 | \`abc\` | \`m1\` | 4 | pass |  |\n`;
  const root = repository({ ...SKILL, [README]: table });
  const journal = (...args: string[]) => cli(root, ['journal', ...args]);
  expect((await journal('import')).stdout).toBe(`Imported 1 row: ${JOURNAL}\n`);
  expect((await journal('import', README)).status).toBe(0);
  expect(recordsIn(read(root, JOURNAL))).toMatchObject([{ skill: 'pdf', legacy: true, runs: 4 }]);
  expect((await journal('check', '--against', 'HEAD')).status).toBe(0);

  writeFiles(root, { [JOURNAL]: read(root, JOURNAL) + line() });
  expect(await journal('render', '--check')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`${README}:5`),
  });
  expect(read(root, README)).toBe(table);
  expect((await journal('render')).status).toBe(0);
  expect(read(root, README)).toBe(
    table.replace(HEADER, `${HEADER}| 2026-01-02 | \`abc12345\` | \`m1\` | 1 | pass |  |\n`),
  );
  expect((await journal('check', '--against=-x')).status).toBe(2);
});

test('new runs are journaled and a cached one is not, and a case that went both ways is flaky', async () => {
  const evals = { evals: [{ id: 'merge', prompt: 'Merge these', should_trigger: true }] };
  const root = repository({ ...SKILL, [SUITE]: evals, [README]: `## Run history\n\n${HEADER}` });
  let fires = true;
  const model = await scriptedModel(() => (fires ? fire('pdf') : say('No.')));
  const home = folder();
  const env = { ...model.env, HOME: home, USERPROFILE: home };
  await run(root, ['--journal-note', 'First'], env);
  await run(root, [], env);
  fires = false;
  const { record } = await run(root, ['--no-cache'], env);

  const ref = git(root, 'rev-parse', '--short=8', 'HEAD');
  expect(recordsIn(read(root, JOURNAL))).toMatchObject([
    { ref, branch: 'main', dirty: false, passed: 1, agent: 'claude-code', notes: 'First' },
    { ref, branch: 'main', dirty: false, failed: 1, run_id: record.id },
  ]);
  expect(read(root, README)).toContain('| 2 | `merge (routing)` failed 1 of 2 | First |');
  expect(record.history).toMatchObject([{ cases: [{ id: 'merge', passed: 1, graded: 1 }] }]);
  const { flaky } = JSON.parse((await cli(root, ['journal', 'flaky', '--json'])).stdout);
  expect(flaky).toMatchObject([{ skill: 'pdf', case: 'merge (routing)', runs: 2, failedRuns: 1 }]);
});

test("the pre-commit hook's command passes a first commit, and stops one that deletes a journal", async () => {
  const [, ...args] = parse(read(PROJECT, '.pre-commit-hooks.yaml'))[0].entry.split(' ');
  const root = folder({ ...SKILL, [JOURNAL]: line() });
  git(root, 'init', '-q');
  expect((await cli(root, args)).status).toBe(0);
  commit(root);
  git(root, 'rm', '-q', JOURNAL);
  expect(await cli(root, args)).toMatchObject({ status: 1, stderr: expect.stringContaining('was deleted') });
});
