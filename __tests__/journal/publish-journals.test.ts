import { chmodSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkJournals } from '../../src/journal/check-journals.js';
import { fetchDataBranch } from '../../src/journal/data-branch.js';
import { readEarlierRuns } from '../../src/journal/earlier-runs.js';
import { historyOf } from '../../src/journal/history.js';
import { pullJournals } from '../../src/journal/journal-commands.js';
import { publishJournals } from '../../src/journal/publish-journals.js';
import { additionsOf, journalRun } from '../../src/journal/record-run.js';
import { loadSettings } from '../../src/options/load.js';
import type { UndecidedRecord } from '../../src/verdict/decide.js';
import { cloneOf, shallowCheckout } from '../changes/clones.js';
import { serveRepository } from '../servers/git.js';
import { commit, type Files, git, repository, writeFiles } from '../support/folders.js';
import { HEADER, JOURNAL, line, README, read, recordsIn, runOf, SKILL, SUITE, tried } from './runs.js';

const DATA = 'skill-evals/journal';
const BRANCH = { to: 'branch' } as const;
const remote = (files: Files = SKILL) => cloneOf(repository(files), '--bare');
const added = (letters = 'P', more?: Partial<UndecidedRecord>) =>
  additionsOf(runOf([tried('a', letters)], more), { root: '.', journal: true });
const onDay = (day: number) => ({ startedAt: `2026-02-0${day}T00:00:00Z` });

describe('to the data branch', () => {
  test("pushes records, tables and a badge once, and leaves the checkout's index, hooks and refs alone", async () => {
    const origin = remote();
    const root = shallowCheckout(origin, 'main');
    writeFiles(root, { staged: '1', '.git/hooks/pre-push': '#!/bin/sh\nexit 1\n' });
    chmodSync(join(root, '.git/hooks/pre-push'), 0o755);
    git(root, 'add', 'staged');
    const state = () => [
      ...['index', 'HEAD', 'config'].map((name) => readFileSync(join(root, '.git', name))),
      git(root, 'for-each-ref', '--format=%(refname)').replace(`refs/remotes/origin/${DATA}`, '').trim(),
    ];
    const before = state();
    const additions = added('F');
    expect((await publishJournals(root, additions, BRANCH)).status).toBe('published');
    expect((await publishJournals(root, additions, BRANCH)).status).toBe('unchanged');
    expect(state()).toEqual(before);
    const data = cloneOf(origin, '-b', DATA);
    expect(git(data, 'ls-files').split('\n')).toEqual(['.gitattributes', 'badges/pdf.svg', README, JOURNAL]);
    expect(read(data, JOURNAL)).toBe(`${additions[0]?.lines[0]}\n`);
    expect(read(data, README)).toContain('`a` failed 1 of 1');
    expect(read(data, 'badges/pdf.svg')).toContain('1 of 1 failing');
    expect((await checkJournals(data)).problems).toEqual([]);
  });

  test("a badge follows the latest run of a branch, and a pull request's does not turn it red", async () => {
    const origin = remote();
    const additions = [added('P', onDay(2)), added('F', onDay(1)), added('F', { ...onDay(3), pullRequest: 1 })].flat();
    await publishJournals(cloneOf(origin), additions, BRANCH);
    expect(git(origin, 'show', `${DATA}:badges/pdf.svg`)).toContain('evals: 1 passing');
  });

  test('a root below the top keeps its paths, odd as they may be', async () => {
    const origin = remote({ 'sub é/a': '1' });
    const path = 'a "b"/runs.jsonl';
    await publishJournals(join(cloneOf(origin), 'sub é'), [{ path, lines: [line().trim()] }], BRANCH);
    expect(git(origin, 'show', `${DATA}:sub é/${path}`)).toBe(line().trim());
  });

  test('a read-only token gets a notice, and one that may write is stored nowhere', async () => {
    const origin = remote();
    const root = cloneOf(origin);
    git(root, 'remote', 'set-url', 'origin', await serveRepository(origin, { reader: 'read', writer: 'write' }));
    const config = read(root, '.git/config');
    const denied = await publishJournals(root, added(), { ...BRANCH, token: 'reader' });
    expect(denied).toMatchObject({ status: 'denied', message: expect.stringContaining('contents: write') });
    expect((await publishJournals(root, added(), { ...BRANCH, token: 'writer' })).status).toBe('published');
    expect(read(root, '.git/config')).toBe(config);
  });

  test("a branch that is in the way of the data branch's name is named at once", async () => {
    const origin = remote();
    git(origin, 'branch', 'skill-evals');
    expect(await publishJournals(cloneOf(origin), added(), BRANCH)).toEqual({
      status: 'failed',
      message: expect.stringContaining('while a branch is called skill-evals. Rename or delete'),
    });
  });

  test('only records are taken, and only into journals', async () => {
    const origin = remote();
    const root = cloneOf(origin);
    for (const path of ['../runs.jsonl', '/runs.jsonl', '.git/runs.jsonl', '.github/workflows/ci.yml']) {
      expect((await publishJournals(root, [{ path, lines: [line()] }], BRANCH)).status).toBe('failed');
    }
    expect((await publishJournals(root, [{ path: JOURNAL, lines: ['{"a":1}'] }], BRANCH)).status).toBe('unchanged');
    expect(git(origin, 'branch')).toBe('* main');
  });

  test('pull brings in the records that the working tree lacks, once', async () => {
    const origin = remote({ ...SKILL, [JOURNAL]: line(), [README]: `## Run history\n\n${HEADER}` });
    const root = cloneOf(origin);
    const settings = await loadSettings({ root });
    await expect(pullJournals(settings)).rejects.toThrow(/has no branch skill-evals\/journal/);
    await publishJournals(cloneOf(origin), [...added(), { path: 'gone/runs.jsonl', lines: [line()] }], BRANCH);
    expect(await pullJournals(settings)).toMatchObject({
      written: [{ file: JOURNAL, count: 1 }],
      problems: [{ level: 'warning', file: 'gone/runs.jsonl' }],
    });
    expect((await pullJournals(settings)).written).toEqual([]);
    expect(recordsIn(read(root, JOURNAL))).toHaveLength(2);
    expect((await checkJournals(root, { against: 'HEAD' })).problems).toEqual([]);
  });
});

describe('to the evaluated branch', () => {
  const COMMIT = { to: 'commit', branch: 'main' } as const;

  test('racing publishers keep each other, the table and what was pushed meanwhile', async () => {
    const origin = remote({ ...SKILL, [JOURNAL]: line().trim(), [README]: `Prose.\n\n## Run history\n\n${HEADER}` });
    const roots = [1, 2, 3].map(() => shallowCheckout(origin, 'main'));
    const author = cloneOf(origin);
    commit(author, { later: '1' });
    git(author, 'push', '-q');
    await Promise.all(roots.map((root) => publishJournals(root, added(), COMMIT)));
    git(author, 'pull', '-q');
    expect(git(author, 'diff', '--name-only', 'HEAD~3').split('\n')).toEqual([README, JOURNAL]);
    expect(recordsIn(read(author, JOURNAL))).toHaveLength(4);
    expect(read(author, README)).toMatch(/^Prose.*\| 3 \| pass/s);
  });

  test.skipIf(process.platform === 'win32')('a link there, or a branch that is not there, is refused', async () => {
    const source = repository(SKILL);
    symlinkSync('../SKILL.md', join(source, JOURNAL));
    commit(source);
    const root = cloneOf(cloneOf(source, '--bare'));
    expect((await publishJournals(root, added(), COMMIT)).message).toContain('is a link');
    expect((await publishJournals(root, added(), { ...COMMIT, branch: 'fork' })).message).toContain('not a branch');
  });
});

describe('history', () => {
  const readHistory = async (run: ReturnType<typeof runOf>, root: string, more = {}) =>
    historyOf({ ...run, ...more }, await readEarlierRuns(run.suites, { root, journal: true }, run.base ?? undefined));

  test("comes from the base's journal and its published runs, never from the change or another branch", async () => {
    const onMain = (day: number) => ({ ...onDay(day), revision: { commit: 'c', branch: 'main', dirty: false } });
    const kept = added('F', onMain(1));
    const origin = remote({ ...SKILL, [JOURNAL]: `${kept[0]?.lines[0]}\n` });
    const published = [kept, added('P', onMain(2)), added('F', { ...onMain(3), pullRequest: 1 }), added('F', onDay(4))];
    const root = cloneOf(origin);
    await publishJournals(cloneOf(origin), published.flat(), BRANCH);
    await fetchDataBranch(root);
    const base = git(root, 'rev-parse', 'HEAD');
    await journalRun(runOf([tried('a', 'P')]), { root, journal: true });
    commit(root);
    expect(
      await readHistory(runOf([tried('a', 'F'), tried('new', 'F')], { base }), root, { baseBranch: 'main' }),
    ).toEqual([
      {
        suite: SUITE,
        column: 0,
        runs: [
          { date: '2026-02-01', passed: 0, graded: 1, costUsd: 0 },
          { date: '2026-02-02', passed: 1, graded: 1, costUsd: 0 },
        ],
        cases: [{ id: 'a', mode: 'behavior', passed: 1, graded: 2 }],
      },
    ]);
  });

  test("with no base it is the working tree's, and never another model's", async () => {
    const root = repository(SKILL);
    const run = runOf([tried('a', 'F')]);
    await journalRun(run, { root, journal: true });
    expect(await readHistory(run, root, { columns: [{ ...run.columns[0], model: 'other' }] })).toBeUndefined();
    expect(await readHistory(runOf([tried('a', 'P')]), root)).toMatchObject([{ cases: [{ passed: 0, graded: 1 }] }]);
  });
});

test('nothing is pushed into a journal in UTF-16', async () => {
  const origin = remote({ ...SKILL, [JOURNAL]: Buffer.from(`\ufeff${line()}`, 'utf16le') });
  expect(await publishJournals(cloneOf(origin), added(), { to: 'commit', branch: 'main' })).toMatchObject({
    status: 'failed',
    message: expect.stringContaining('UTF-16'),
  });
});
