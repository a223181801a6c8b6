import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { type CheckOptions, checkJournals } from '../../src/journal/check-journals.js';
import { journalRun } from '../../src/journal/record-run.js';
import { commit, type Files, folder, git, repository, writeFiles } from '../support/folders.js';
import { HEADER, JOURNAL, line, README, read, recordsIn, runOf, SKILL, SUITE, tried } from './runs.js';

const [ONE, TWO] = [line({ id: '1' }), line({ date: '2026-01-03' })];
const KEPT: Files = { ...SKILL, [JOURNAL]: ONE + TWO };

async function faultsIn(root: string, options?: CheckOptions) {
  const { problems } = await checkJournals(root, options);
  return problems.map(({ level, code }) => `${level} ${code}`);
}

function afterEdits(edits: Files, base = KEPT, options: CheckOptions = {}) {
  const root = repository(base);
  writeFiles(root, edits);
  return faultsIn(root, { against: 'HEAD', ...options });
}

const MOVED = {
  'skills/pdf': null,
  'skills/papers/SKILL.md': SKILL['skills/pdf/SKILL.md'],
  'skills/papers/evals/evals.json': SKILL[SUITE],
};

describe('check', () => {
  test.each<[string, Files, string]>([
    ['a bad line', { [JOURNAL]: `${ONE + TWO}oops\n` }, 'error journal-line'],
    ['a table that differs', { [README]: `## Run history\n\n${HEADER}` }, 'error journal-table'],
    ['a table of other columns', { [README]: '## Run history\n\n| When |\n|---|\n' }, 'error journal-table'],
    ['a journal without the union attribute', { '.gitattributes': null }, 'error journal-attribute'],
    ['a newer schema', { [JOURNAL]: `${ONE + TWO}{"schema":2}\n` }, 'warning journal-newer'],
  ])('reports %s', async (_, edits, fault) => {
    expect(await afterEdits(edits)).toEqual([fault]);
    expect(await afterEdits(edits, KEPT, { lenient: true })).toEqual([fault]);
  });

  test('works outside git, and on the given paths alone', async () => {
    const root = folder({ [JOURNAL]: ONE, 'other/runs.jsonl': 'oops' });
    expect(await faultsIn(root)).toEqual(['error journal-line']);
    expect(await checkJournals(root, { paths: ['skills'] })).toEqual({ journals: [JOURNAL], problems: [] });
  });

  test("on a pull request, an old fault and another tool's file are only warnings", async () => {
    const base = { ...KEPT, [JOURNAL]: 'oops\n' };
    const faults = await afterEdits({ 'data/runs.jsonl': '{"loss": 1}\n' }, base, { lenient: true });
    expect(faults).toEqual(['warning journal-line', 'warning journal-line']);
  });
});

describe('check --against', () => {
  test.each<[string, Files]>([
    ['an edited record', { [JOURNAL]: line({ id: '1', failed: 0 }) + TWO }],
    ['a removed record', { [JOURNAL]: ONE }],
    ['a record moved to another journal', { [JOURNAL]: ONE, 'other/runs.jsonl': TWO }],
    ['a deleted journal', { [JOURNAL]: null }],
    ['a journal deleted with its suite, while the skill stays', { 'skills/pdf/evals': null }],
    ['a journal that its skill left behind when it moved', MOVED],
    ['a record lost in a move', { ...MOVED, 'skills/papers/evals/runs.jsonl': ONE }],
    ['an edit that the change itself excludes', { [JOURNAL]: ONE, 'skill-evals.yaml': 'exclude: [skills/pdf]' }],
  ])('fails on %s', async (_, edits) => {
    expect(await afterEdits(edits)).toEqual(['error journal-rewritten']);
  });

  test.each<[string, Files]>([
    [
      'another order, spacing and line end',
      { [JOURNAL]: (TWO + line() + ONE).replaceAll('":', '": ').replaceAll('\n', '\r\n') },
    ],
    ["a skill's move", { ...MOVED, 'skills/papers/evals/runs.jsonl': ONE + TWO }],
  ])('passes %s', async (_, edits) => {
    expect(await afterEdits(edits)).toEqual([]);
  });

  test('lets a bad line be mended, and only reports a skill that was removed with its journal', async () => {
    expect(await afterEdits({ [JOURNAL]: ONE }, { ...KEPT, [JOURNAL]: `oops\n${ONE}` })).toEqual([]);
    expect(await afterEdits({ 'skills/pdf': null })).toEqual(['warning journal-removed']);
  });

  test('refuses a ref that starts with a dash, and one that does not exist', async () => {
    const root = repository(KEPT);
    await expect(checkJournals(root, { against: '--output=x' })).rejects.toThrow(/starts with a dash/);
    await expect(checkJournals(root, { against: 'nowhere' })).rejects.toThrow(/no commit "nowhere"/);
  });

  test.each(['merge', 'rebase'])('passes after two branches that each appended %s cleanly', async (verb) => {
    const root = repository(KEPT);
    const tips: string[] = [];
    for (const branch of ['one', 'two']) {
      git(root, 'checkout', '-qb', branch, 'main');
      await journalRun(runOf([tried(branch, 'P')]), { root, journal: true });
      appendFileSync(join(root, JOURNAL), line({ id: branch }));
      tips.push(commit(root));
    }
    git(root, verb, 'one');
    expect(recordsIn(read(root, JOURNAL))).toHaveLength(6);
    for (const against of tips) expect(await faultsIn(root, { against })).toEqual([]);
  });
});
