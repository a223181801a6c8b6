import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isJudging, judge } from '../servers/judge.js';
import { call, fire, say } from '../servers/model.js';
import { run, scriptedModel } from '../support/cli.js';
import { folder } from '../support/folders.js';
import { byId, skill, suite } from '../support/library.js';

test('a trial has one skill, its fixtures and no answers, and keeps what the agent made', async () => {
  const model = await scriptedModel((request) => {
    if (isJudging(request)) return judge(request, (_, { evidence }) => evidence.includes('THE-REPORT'));
    if (request.prompt.startsWith('Claim')) return say('I wrote out/report.md.');
    const work = 'find . -type f ! -path "./.git/*" | sort; mkdir out; echo THE-REPORT > out/report.md; rm old.txt';
    return [fire('pdf'), call('Bash', { command: work }), say('Done.')][request.step];
  });
  const checks = [{ file: 'out/report.md' }, 'A report is written.', 'It has a title.'];
  const root = folder({
    ...skill(
      'pdf',
      suite(
        {
          id: 'works',
          prompt: 'Write the report',
          files: ['evals/files/in.csv'],
          workspace: 'evals/start',
          assertions: checks,
        },
        { id: 'claims', prompt: 'Claim it', assertions: [checks[0]] },
        { id: 'no-fixture', prompt: 'Read it', files: ['evals/files/gone.csv'], assertions: [checks[0]] },
      ),
    ),
    ...skill('csv'),
    'skills/pdf/scripts/fill.py': '',
    'skills/pdf/evals/files/in.csv': 'a,b\n',
    'skills/pdf/evals/start/old.txt': 'old\n',
    'AGENTS.md': 'The answer is 42.',
  });

  const { record, output, status, stdout } = await run(root, ['--judge-model', 'claude-haiku-4-5'], model.env);

  expect(byId(record)).toEqual({ works: 'passed', claims: 'failed', 'no-fixture': 'errored' });
  expect(status).toBe(1);
  expect(stdout.indexOf('gone.csv')).toBeLessThan(stdout.indexOf('works'));
  const working = model.requests.findLast(({ prompt }) => prompt.startsWith('Write the report'));
  expect(working.prompt).toMatch(/evals\/files\/in\.csv[\s\S]*Use the pdf skill/);
  expect(Object.keys(working.skills)).toEqual(['pdf']);
  expect(working.results.at(-1).split('\n')).toEqual([
    './.claude/skills/pdf/SKILL.md',
    './.claude/skills/pdf/scripts/fill.py',
    './evals/files/in.csv',
    './old.txt',
  ]);
  expect(model.requests.filter(isJudging).map(({ body }) => body.model)).toEqual(['claude-haiku-4-5']);

  const { works, claims } = byId(record, (each) => each.trials[0]);
  expect([works.skillLoaded, claims.skillLoaded]).toEqual([true, false]);
  expect(works).toMatchObject({
    files: ['out/report.md'],
    metrics: { toolCalls: { skill: 1, shell: 1 }, usage: { requests: 3 } },
  });
  expect(works.metrics.usage.costUsd).toBeGreaterThan(0);
  expect(readFileSync(join(output, works.folder, 'files/out/report.md'), 'utf8')).toBe('THE-REPORT\n');
  const journal = readFileSync(join(root, 'skills/pdf/evals/runs.jsonl'), 'utf8').trim().split('\n');
  expect(journal.map((line) => JSON.parse(line))).toMatchObject([
    { schema: 1, skill: 'pdf', passed: 1, failed: 1, errored: 1 },
  ]);
});

test('the without arm has nothing of the skill, and a skill for users only is called by name', async () => {
  const model = await scriptedModel(({ raw }) => say(raw.includes('BODY-MARK') ? 'By the book.' : 'Guessing.'));
  const root = folder({
    'skills/pdf/SKILL.md': '---\nname: pdf\ndescription: By hand.\ndisable-model-invocation: true\n---\nBODY-MARK\n',
    'skills/pdf/evals/evals.json': suite({ id: 'follows', prompt: 'Go', assertions: [{ contains: 'By the book' }] }),
  });
  const { record, status } = await run(root, ['--baseline'], model.env);
  expect(record.cases[0].trials).toMatchObject([
    { arm: 'head', outcome: 'passed', skillLoaded: true },
    { arm: 'without', outcome: 'failed' },
  ]);
  expect(model.requests.filter(({ raw }) => /BODY-MARK|\/pdf/.test(raw))).toHaveLength(1);
  expect(status).toBe(0);
});
