import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { RunRecord } from '../../../src/record/run-record.js';
import { fire, type Script, say } from '../../servers/model.js';
import { cli, run, scriptedModel } from '../../support/cli.js';
import { folder, repository, skillFile, writeFiles } from '../../support/folders.js';

const JOURNAL = 'skills/invoices/evals/runs.jsonl';
const asks = (id: string, prompt: string, fires = true) => ({ id, prompt, should_trigger: fires });

/** Two skills. No description has the word that the case `receipt` needs, so it fails on every arm. */
const project = () =>
  repository({
    'skills/invoices/SKILL.md': skillFile('invoices', 'Use to write an invoice.'),
    'skills/invoices/evals/evals.json': {
      skill_name: 'invoices',
      evals: [
        asks('invoice', 'Write an invoice'),
        asks('receipt', 'Write a receipt'),
        asks('poem', 'Write a poem', false),
      ],
    },
    'skills/letters/SKILL.md': skillFile('letters', 'Use to write a letter.'),
    'skills/letters/evals/evals.json': { skill_name: 'letters', evals: [asks('letter', 'Write a letter')] },
  });

/** Fires the listed skill whose description has the thing that the prompt asks for. */
const byLastWord: Script = ({ prompt, skills, step }) => {
  const word = /Write an? (\w+)/.exec(prompt)?.[1] ?? 'nothing';
  const [name] = Object.entries(skills).find(([, description]) => description.includes(word)) ?? [];
  return name && step === 0 ? fire(name) : say('Done.');
};

const describeAs = (root: string, description: string) =>
  writeFiles(root, { 'skills/invoices/SKILL.md': skillFile('invoices', description) });

const standings = ({ cases }: RunRecord) => Object.fromEntries(cases.map(({ id, standing }) => [id, standing]));

const FLAGS = ['--base', 'main', '--jobs', '2'];

test('a case that fails on both arms leaves the check green', async () => {
  const [root, model] = [project(), await scriptedModel(byLastWord)];
  describeAs(root, 'Use to write or correct an invoice.');
  const { status, record, stderr } = await run(root, FLAGS, model.env);
  expect(status, stderr).toBe(0);
  expect(standings(record)).toEqual({
    invoice: 'passing',
    receipt: 'already-failing',
    poem: 'passing',
    letter: 'passing',
  });
});

test('a broken description is a regression, on one machine and merged from four shards', async () => {
  const [root, model] = [project(), await scriptedModel(byLastWord)];
  describeAs(root, 'Use for paperwork.');
  const whole = await run(root, [...FLAGS, '--no-journal'], model.env);
  expect(whole.status, whole.stderr).toBe(1);
  expect(standings(whole.record)).toEqual({
    invoice: 'regressed',
    receipt: 'already-failing',
    poem: 'passing',
    letter: 'passing',
  });
  expect(readFileSync(join(whole.output, 'report.md'), 'utf8')).toContain('base 6 of 6, this change 0 of 6');

  const shards: string[] = [];
  for (const index of [1, 2, 3, 4])
    shards.push((await run(root, [...FLAGS, '--shard', `${index}/4`], model.env)).output);
  const output = folder();
  const partial = await cli(root, ['merge', ...shards.slice(1), '--output', output]);
  expect(partial.status, partial.stderr).toBe(3);
  expect(existsSync(join(root, JOURNAL))).toBe(false);
  expect((await cli(root, ['merge', ...shards, ...shards.slice(3), '--output', output])).status).toBe(2);

  const summary = join(folder(), 'new', 'summary.md');
  const merged = await cli(root, ['merge', ...shards, '--output', output, '--summary', summary]);
  expect(merged.status, merged.stderr).toBe(1);
  const record: RunRecord = JSON.parse(readFileSync(join(output, 'run.json'), 'utf8'));
  const untimed = ({ verdict, reason, columns, notes, cases }: RunRecord) => ({
    verdict,
    reason,
    columns,
    notes,
    cases: cases.map((result) => ({ ...result, trials: result.trials.map(({ metrics, ...trial }) => trial) })),
  });
  expect(untimed(record)).toEqual(untimed(whole.record));
  const transcripts = record.cases.flatMap(({ trials }) =>
    trials.map(({ folder }) => join(output, `${folder}/transcript.json`)),
  );
  expect(transcripts.filter((file) => !existsSync(file))).toEqual([]);
  expect(readFileSync(summary, 'utf8')).toContain('base 6 of 6, this change 0 of 6');
  expect(readFileSync(join(root, JOURNAL), 'utf8').trim().split('\n')).toHaveLength(1);
});
