import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseJournal } from '../../src/journal/read.js';
import { checkJournalOption, journalRun } from '../../src/journal/record-run.js';
import { NO_USAGE } from '../../src/record/usage.js';
import { folder } from '../support/folders.js';
import { COLUMN, lettered, planned } from '../verdict/cases.js';
import { HEADER, JOURNAL, line, README, read, recordsIn, runOf, SUITE, tried } from './runs.js';

const passing = () => runOf([tried('a', 'P')]);

async function journaled(run = passing(), options = {}, root = folder()) {
  const { appended, notes } = await journalRun(run, { root, journal: true, ...options });
  return { root, appended, notes, records: appended.flatMap(({ path }) => recordsIn(read(root, path))) };
}

describe('a record', () => {
  test("has Magpie's keys, and the run's agent, counts, cost and links", async () => {
    const usage = { ...NO_USAGE, requests: 1, input: 100, output: 10, costUsd: 0.25 };
    const metrics = { durationMs: 1500, steps: 1, toolCalls: {}, usage, judgeUsage: usage };
    const cases = [
      tried('a', 'P', { trials: [lettered('P', { metrics })] }),
      tried('a', 'PF', { mode: 'routing', trials: [...planned('PF'), ...planned('PPP', 'base')] }),
      tried('b', 'E'),
      tried('c', 'U'),
      tried('d', 'F', { mode: 'routing', implied: true }),
    ];
    const filters = { mode: 'both' as const, paths: [], skill: ['pdf'], only: [], tag: ['quick'] };
    const columns = [{ ...COLUMN, judge: 'j1' }];
    const run = runOf(cases, { pullRequest: 7, runUrl: 'https://ci.invalid/1', filters, columns });
    const { records, appended, root } = await journaled(run, { journalNote: 'First try' });
    expect(read(root, JOURNAL)).toBe(`${appended[0]?.lines[0]}\n`);
    expect(records).toMatchObject([
      {
        ...{ schema: 1, skill: 'pdf', path: SUITE, date: '2026-01-01', timestamp: '2026-01-01T00:00:00Z' },
        ...{ ref: 'aaaaaaaa', branch: 'topic', dirty: false, model: 'scripted', notes: 'First try', tags: ['quick'] },
        ...{ cases: 4, passed: 1, failed: 1, errored: 1, manual: 1, graded_cases: ['a', 'a (routing)', 'b'] },
        ...{ failed_cases: ['a (routing)'], errored_cases: ['b'], filters, skill_digest: 'd1', judge: 'j1' },
        ...{ agent: 'claude-code', agent_version: '1.0.0', pull_request: 7, run_url: 'https://ci.invalid/1' },
        cost: { grader_calls: 1, wall_seconds: 1.5, usd: 0.5 },
        tokens: { input: 200, output: 20 },
      },
    ]);
    expect(records[0].results[1].arms).toEqual({
      head: { passed: 1, failed: 1, trials: 2 },
      base: { passed: 3, failed: 0, trials: 3 },
    });
  });

  test('is one line for each column, each with an id of its own', async () => {
    const columns = [COLUMN, { ...COLUMN, model: 'other' }];
    const { records } = await journaled(runOf([tried('a', 'P'), tried('a', 'F', { column: 1 })], { columns }));
    expect(records.map(({ model, failed }) => [model, failed])).toEqual([
      ['scripted', 0],
      ['other', 1],
    ]);
    expect(records[0].id).not.toBe(records[1].id);
  });

  test('is not made for cached, base-only, unstaged or stopped trials, an estimate, a shard or --no-journal', async () => {
    const cached = lettered('F', { cached: true });
    const runs = [
      runOf([tried('a', 'F', { trials: [cached, ...planned('P', 'base')] }), tried('b', 'X'), tried('c', 'S')]),
      runOf([tried('a', 'P')], { estimate: true }),
      runOf([tried('a', 'P')], { shard: { index: 1, count: 2 } }),
    ];
    for (const run of runs) expect(readdirSync((await journaled(run)).root)).toEqual([]);
    expect(readdirSync((await journaled(passing(), { journal: false })).root)).toEqual([]);
  });

  test('counts only the new trials of a run that was partly cached', async () => {
    const cached = lettered('F', { cached: true });
    const trials = [cached, lettered('P', { index: 1 })];
    const { records } = await journaled(runOf([tried('a', 'FP', { trials }), tried('b', 'F', { trials: [cached] })]));
    expect(records).toMatchObject([{ cases: 1, passed: 1, failed: 0, results: [{ arms: { head: { trials: 1 } } }] }]);
  });

  test("takes a command's model from --journal-model, else from the command, whose credentials it hides", async () => {
    const columns = [{ ...COLUMN, model: null, cli: 'KEY=s3cret llm --model m2', graderCli: 'judge --token s3cret' }];
    const run = runOf([tried('a', 'P')], { columns });
    const { records, root } = await journaled(run);
    expect(records[0]).toMatchObject({ model: 'm2', cli: 'KEY=<redacted> llm --model m2' });
    expect(read(root, JOURNAL)).not.toContain('s3cret');
    expect((await journaled(run, { journalModel: 'm3' })).records[0].model).toBe('m3');
  });

  test('is made outside git too', async () => {
    const { root } = await journaled(runOf([tried('a', 'P')], { revision: null }));
    expect(parseJournal(read(root, JOURNAL), JOURNAL)).toMatchObject({ records: [{ ref: 'unknown' }], problems: [] });
  });

  test('of a suite outside the repository goes only to a journal that is named', async () => {
    const suites = [{ path: '../x/evals.json', dialect: 'standard', skillPath: null, journal: '../x/runs.jsonl' }];
    const run = runOf([tried('a', 'P', { suite: '../x/evals.json' })], { suites });
    expect(await journaled(run)).toMatchObject({ appended: [], notes: [] });
    expect((await journaled(run, { journal: './logs/all.jsonl' })).appended).toMatchObject([
      { path: 'logs/all.jsonl' },
    ]);
  });
});

describe('writing', () => {
  test('mends a missing last newline', async () => {
    const { records } = await journaled(passing(), {}, folder({ [JOURNAL]: line().trim() }));
    expect(records).toHaveLength(2);
  });

  test('by many writers at once loses and mixes nothing', async () => {
    const root = folder();
    const journalNote = 'long '.repeat(20_000);
    await Promise.all(Array.from({ length: 30 }, () => journalRun(passing(), { root, journal: true, journalNote })));
    const { records, problems } = parseJournal(read(root, JOURNAL), JOURNAL);
    expect([records.length, problems]).toEqual([30, []]);
  });

  test.skipIf(process.platform === 'win32').each([
    [JOURNAL, 'target.txt'],
    [JOURNAL, 'not-there.txt'],
    ['skills/pdf/evals', '.'],
    [README, 'target.txt'],
  ])('refuses a link planted at %s to %s, and says so', async (link, target) => {
    const text = `## Run history\n\n${HEADER}`;
    const [root, outside] = [folder(), folder({ 'target.txt': text })];
    mkdirSync(join(root, link, '..'), { recursive: true });
    symlinkSync(join(outside, target), join(root, link));
    const { notes } = await journaled(passing(), {}, root);
    expect(notes[0]?.message).toContain(`${link} is a symbolic link`);
    expect([readdirSync(outside), read(outside, 'target.txt')]).toEqual([['target.txt'], text]);
  });

  test.each(['../runs.jsonl', '.git/hooks/pre-push', '.'])('refuses --journal %s before the run', async (journal) => {
    await expect(checkJournalOption({ root: folder(), journal })).rejects.toThrow(/Refused/);
  });

  test('refreshes a table that exists, and makes none', async () => {
    const { root } = await journaled(passing(), {}, folder({ [README]: `## Run history\n\n${HEADER}\nAfter.\n` }));
    const row = '| 2026-01-01 | `aaaaaaaa` (topic) | `scripted` | 1 | pass |  |\n';
    expect(read(root, README)).toBe(`## Run history\n\n${HEADER}${row}\nAfter.\n`);
    expect(existsSync(join((await journaled()).root, README))).toBe(false);
  });

  test.each([
    '| 2025-01-01 | `1` | `m` | 1 | pass |  |',
    '| 2026-01-01 | `aaaaaaaa` (topic) | `other` | 1 | pass |  |',
    '| 2026-01-01 | `aaaaaaaa` (topic) | `scripted` | 1 | pass | Typed in. |',
  ])('leaves a table with a row of its own alone, and points to import: %s', async (row) => {
    const text = `## Run history\n\n${HEADER}${row}\n`;
    const { root, notes, records } = await journaled(passing(), {}, folder({ [README]: text }));
    expect([read(root, README), records.length]).toEqual([text, 1]);
    expect(notes[0]?.message).toContain('journal import');
  });
});
