// What the journals may and may not teach the gate. Real git, and an agent with no model.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { merge, plan } from '../../src/index.js';
import { judge } from '../servers/judge.js';
import { scriptedModel } from '../support/cli.js';
import { commit, folder, git, repository, skillFile, writeFiles } from '../support/folders.js';
import { byId, skill, suite } from '../support/library.js';
import { literalAgent, runOn } from '../support/literal-agent.js';

const JOURNAL = 'skills/menu/evals/runs.jsonl';
const says = (id: string, word = id.toUpperCase()) => ({ id, prompt: `menu ${id}`, assertions: [{ contains: word }] });
const CASES = [says('bread'), says('soup'), says('cake')];
const body = (text: string) => ({ 'skills/menu/SKILL.md': skillFile('menu', 'Handles menu work.', text) });
const journaled = { journal: true, cache: false, mode: 'behavior' };
const trialsOf = (record) => byId(record, ({ trials }) => trials.length);
const standingsOf = (record) => byId(record, ({ standing }) => standing);

/** It has no answer for `soup`. */
const forgetful = (version: string) => ({
  ...literalAgent,
  version,
  async open(setting) {
    const session = await literalAgent.open(setting);
    const send = async (turn) => (turn.prompt.includes('soup') ? { steps: [], answer: '' } : session.send(turn));
    return { ...session, send };
  },
});

/** `cake` has failed in every run on main. */
async function withHistory(runs = 4) {
  const root = repository(skill('menu', suite(...CASES), 'BREAD SOUP'));
  for (let run = 0; run < runs; run++) await runOn(root, journaled);
  commit(root);
  return root;
}

function editJournal(root: string, edit) {
  const lines = readFileSync(join(root, JOURNAL), 'utf8').trim().split('\n');
  commit(root, { [JOURNAL]: lines.map((line) => `${JSON.stringify(edit(JSON.parse(line)))}\n`).join('') });
}

function propose(root: string, files: object, options = {}) {
  git(root, 'checkout', '-qB', 'change');
  commit(root, files as never);
  return runOn(root, { ...journaled, base: 'main', ...options });
}

/** As a merge that keeps the branch's journal lines. */
function mergeChange(root: string) {
  git(root, 'add', '-A');
  git(root, 'commit', '-qm', 'Journal', '--allow-empty');
  git(root, 'checkout', '-qB', 'main');
}

describe('on a pull request', () => {
  test('a known failure costs one trial, and a broken reliable case is blocked only after the base was asked', async () => {
    const record = await propose(await withHistory(), body('BREAD'));
    expect(standingsOf(record)).toEqual({ bread: 'passing', soup: 'regressed', cake: 'already-failing' });
    expect(trialsOf(record)).toMatchObject({ bread: 1, cake: 1 });
    expect(byId(record, ({ evidence }) => evidence)).toMatchObject({
      soup: expect.stringMatching(/^base 6 of 6, this change 0 of/),
      cake: '0 of 1; not tried again, since 0 of 4 passed in earlier runs',
    });
  });

  test.each([
    ['is over a month old', (line) => ({ ...line, date: '2020-01-01' })],
    ["is another model's", (line) => ({ ...line, model: 'other', asked: ['other', null, null] })],
    ["is another agent's", (line) => ({ ...line, agent: 'codex', cli: 'codex' })],
    ["is another version's of the agent", (line) => ({ ...line, agent_version: '0' })],
    ['is of another effort', (line) => ({ ...line, asked: [null, 'low', null] })],
  ])('a history that %s excuses nothing', async (_, edit) => {
    const root = await withHistory();
    editJournal(root, edit);
    expect(trialsOf(await propose(root, body('BREAD SOUP!'))).cake).toBe(7);
  });

  test('a case that was fixed with no run, or with one, is caught when it breaks again', async () => {
    for (const isJournaled of [false, true]) {
      const root = await withHistory();
      commit(root, body('BREAD SOUP CAKE'));
      if (isJournaled) await runOn(root, journaled).then(() => commit(root));
      expect(standingsOf(await propose(root, body('BREAD SOUP'))).cake).toBe('regressed');
    }
  });

  test("the change's own journal lines are not read", async () => {
    const root = await withHistory();
    const forged = readFileSync(join(root, JOURNAL), 'utf8').replace(/"soup"|"cake"/g, (id) =>
      id === '"soup"' ? '"cake"' : '"soup"',
    );
    expect(standingsOf(await propose(root, { ...body('BREAD'), [JOURNAL]: forged })).soup).toBe('regressed');
  });

  test('broken pushes that were never merged teach nothing, though their lines were', async () => {
    const root = await withHistory();
    for (let push = 0; push < 4; push++) await propose(root, body(`BREAD ${push}`));
    await propose(root, body('BREAD SOUP again'));
    mergeChange(root);
    const record = await propose(root, body('BREAD last'));
    expect(standingsOf(record).soup).toBe('regressed');
    expect(byId(record, ({ past }) => past.steers && past.runs.some(({ failed }) => failed > 0))).toEqual({
      bread: false,
      soup: false,
      cake: true,
    });
  });

  test.each([
    ['turns on in skill-evals.yaml', { 'skill-evals.yaml': 'bundled-skills: true\n' }, {}],
    ['gives its own workflow', body('BREAD SOUP!'), { maxBudgetUsd: 0.01 }],
    ['asks of the agent, such as another version,', body('BREAD SOUP!'), { agent: [forgetful('2')] }],
  ])('a setting that an unmerged change %s teaches nothing', async (_, files, options) => {
    const root = await withHistory();
    for (let push = 0; push < 3; push++)
      await propose(root, { ...files, 'README.md': `${push}` }, { agent: [forgetful('1')], ...options });
    const lines = readFileSync(join(root, JOURNAL), 'utf8');
    git(root, 'checkout', '-qf', 'main');
    commit(root, { [JOURNAL]: lines });
    await runOn(root, journaled).then(() => commit(root));
    expect(standingsOf(await propose(root, body('BREAD'))).soup).toBe('regressed');
  });

  test('an unmerged change that breaks its runner, and so the base too, teaches nothing', async () => {
    const root = await withHistory();
    const broken = await propose(root, body('BREAD SOUP!'), { agent: [forgetful('1')] });
    expect(standingsOf(broken).soup).toBe('already-failing');
    const lines = readFileSync(join(root, JOURNAL), 'utf8');
    git(root, 'checkout', '-qf', 'main');
    commit(root, { [JOURNAL]: lines });
    expect(standingsOf(await propose(root, body('BREAD'))).soup).toBe('regressed');
  });

  test("one system's failures excuse none on another", async () => {
    const root = repository(skill('menu', suite(...CASES), 'BREAD SOUP'));
    for (let run = 0; run < 4; run++) {
      await runOn(root, journaled, { RUNNER_OS: 'Linux' });
      await runOn(root, { ...journaled, agent: [forgetful('1')] }, { RUNNER_OS: 'Windows' });
    }
    commit(root);
    git(root, 'checkout', '-qb', 'change');
    commit(root, body('BREAD'));
    const record = await runOn(root, { ...journaled, base: 'main' }, { RUNNER_OS: 'Linux' });
    expect(standingsOf(record).soup).toBe('regressed');
  });

  test('a broken entry of the merge queue teaches nothing, though the next was compared with it', async () => {
    const root = await withHistory();
    git(root, 'checkout', '-qb', 'gh-readonly-queue/main/pr-2');
    commit(root, body('BREAD'));
    commit(root, body('BREAD too'));
    await runOn(root, { ...journaled, base: 'HEAD~' });
    const lines = readFileSync(join(root, JOURNAL), 'utf8');
    git(root, 'checkout', '-qf', 'main');
    commit(root, { [JOURNAL]: lines });
    editJournal(root, (line) => ({ ...line, base_branch: 'main' }));
    const record = await runOn(root, journaled);
    expect(byId(record, ({ past }) => past.runs.map(({ failed }) => failed)).soup).toEqual([0, 0, 0, 0]);
  });

  test('merged pull requests are a history, with no run on main', async () => {
    const root = repository(skill('menu', suite(...CASES), 'BREAD SOUP'));
    const costs = [];
    for (const text of ['one', 'two', 'three']) {
      costs.push(trialsOf(await propose(root, body(`BREAD SOUP ${text}`))).cake);
      mergeChange(root);
    }
    expect(costs).toEqual([7, 1, 1]);
  });

  test('an edited case has no history', async () => {
    const root = await withHistory();
    commit(root, { 'skills/menu/evals/evals.json': suite(says('bread'), says('cake', 'SOUP')) });
    const record = await propose(root, body('BREAD'));
    expect(byId(record, ({ standing, past }) => [standing, Boolean(past)]).cake).toEqual(['regressed', false]);
  });

  test('a skill whose cases are all flaky is still tried until it can pass', async () => {
    const root = await withHistory(6);
    let turn = 0;
    editJournal(root, (line) => {
      const passed = turn++ % 2;
      const arms = { head: { passed, failed: 1 - passed, trials: 1 } };
      return { ...line, results: line.results.map((result) => ({ ...result, arms })) };
    });
    expect(standingsOf(await propose(root, body('Nothing'))).soup).toBe('regressed');
  });

  test('shards give the trials and the verdict of one run', async () => {
    const root = await withHistory();
    const whole = await propose(root, body('BREAD'), { journal: false });
    const shards = folder();
    for (const at of [1, 2, 3])
      await runOn(root, { ...journaled, base: 'main', shard: `${at}/3`, output: join(shards, `${at}`) });
    const merged = await merge(shards, { root, journal: false, output: folder() });
    expect([merged.reason, trialsOf(merged)]).toEqual([whole.reason, trialsOf(whole)]);
  });

  test("the base is asked afresh for each change, and a change's second run comes from the cache", async () => {
    const root = await withHistory();
    const env = { SKILL_EVALS_CACHE: folder() };
    git(root, 'checkout', '-qb', 'change');
    const cached = [];
    for (const text of ['BREAD', 'BREAD!', undefined]) {
      if (text) commit(root, body(text));
      const { cases } = await runOn(root, { mode: 'behavior', base: 'main' }, env);
      cached.push([...new Set(cases.flatMap(({ trials }) => trials.map((trial) => Boolean(trial.cached))))]);
    }
    expect(cached).toEqual([[false], [false], [true]]);
  });
});

describe('with no base', () => {
  const nightly = (root: string, more = {}) => runOn(root, { ...journaled, gate: 'regression', ...more });

  test('an old failure is green, and red under the strict gate', async () => {
    const root = await withHistory();
    const record = await nightly(root);
    expect([record.reason, trialsOf(record).cake]).toEqual([
      'No drift was found, and 2 of 3 cases passed (1 already failing).',
      1,
    ]);
    expect((await nightly(root, { gate: 'strict' })).verdict).toBe('fail');
  });

  test('a fall is drift for four runs, with when it began and what changed, and then an old failure', async () => {
    const root = await withHistory(6);
    const records = [];
    for (let night = 0; night < 5; night++) records.push(await nightly(root, { agent: [forgetful('2')] }));
    expect(records.map(({ verdict }) => verdict)).toEqual(['fail', 'fail', 'fail', 'fail', 'pass']);
    const today = new Date().toISOString().slice(0, 10);
    const notes = records.map((record) => record.notes.find(({ code }) => code === 'drift')?.message);
    expect(notes[0]).toMatch(/menu\/soup\. The drift began with this run, .* version changed from 1 to 2\.$/);
    expect(notes[2]).toMatch(new RegExp(`began on ${today}.* version changed from 1 to 2\\.$`));
  });

  test('a fall that harmless pull requests met first is still drift', async () => {
    const root = await withHistory(6);
    const agent = [forgetful('1')];
    for (const text of ['one', 'two', 'three']) {
      expect((await propose(root, body(`BREAD SOUP ${text}`), { agent })).verdict).toBe('pass');
      mergeChange(root);
    }
    const reasons = [];
    for (let night = 0; night < 4; night++) {
      reasons.push((await nightly(root, { agent })).reason);
      commit(root);
    }
    expect(reasons).toEqual([...Array(3).fill('1 case drifted.'), expect.stringContaining('No drift')]);
  });
});

describe('after a run in which nothing was answered', () => {
  /** It names its model, as a real one does, and so names none where it has no answer. */
  const naming = (isDown = false) => ({
    ...literalAgent,
    async open(setting) {
      const session = await literalAgent.open(setting);
      const send = async (turn) => {
        if (isDown) throw new Error('Overloaded.');
        return { ...(await session.send(turn)), model: `model-${setting.model ?? 'one'}` };
      };
      return { ...session, send };
    },
  });
  const options = { ...journaled, gate: 'regression', agent: [naming()] };
  async function afterOutage(more = {}) {
    const root = repository(skill('menu', suite(...CASES), 'BREAD SOUP'));
    for (let run = 0; run < 3; run++) await runOn(root, options);
    await runOn(root, { ...options, agent: [naming(true)], ...more });
    commit(root);
    return root;
  }

  test('a known failure still costs one trial', async () => {
    expect(trialsOf(await propose(await afterOutage(), body('BREAD SOUP!'), options)).cake).toBe(1);
  });

  test.each([
    ['the old', {}],
    ['the new', { model: 'two' }],
  ])('of %s model, an old failure is green with a new one', async (_, more) => {
    const record = await runOn(await afterOutage(more), { ...options, model: 'two' });
    expect([record.verdict, standingsOf(record).cake]).toEqual(['pass', 'already-failing']);
  });
});

test('a drift names a judge that has changed, for the cases that it grades', async () => {
  let [answering, isContent] = ['claude-x-20260301', true];
  const server = await scriptedModel((request) => {
    request.body.model = answering;
    return judge(request, () => isContent);
  });
  const judged = { id: 'wine', prompt: 'menu wine', assertions: ['It helps'] };
  const root = repository(skill('menu', suite(judged, says('soup')), 'SOUP'));
  const options = { ...journaled, gate: 'regression', judgeModel: 'claude-x' };
  await runOn(root, options, server.env);
  [answering, isContent] = ['claude-x-20261101', false];
  const { notes } = await runOn(root, { ...options, agent: [forgetful('1')] }, server.env);
  expect(notes.find(({ code }) => code === 'drift')?.message).toMatch(
    /menu\/wine\..* the judge changed from claude-x-20260301 to claude-x-20261101\..*menu\/soup\..* still 1\.$/,
  );
});

describe('the plan', () => {
  const planned = (root: string, more = {}) =>
    plan({ root, agent: [literalAgent], mode: 'behavior', env: {}, ...more } as never);
  const withTokens = async () => {
    const root = await withHistory();
    const tokens = { input: 900, output: 100, cache_read: 0, cache_write: 0 };
    editJournal(root, (line) => ({ ...line, results: line.results.map((result) => ({ ...result, tokens })) }));
    return root;
  };

  test("uses the history's tokens, and counts follow-up trials where there will be some", async () => {
    const root = await withTokens();
    expect(await planned(root)).toMatchObject({ tokens: 3000, followUps: 0 });
    git(root, 'checkout', '-qb', 'change');
    writeFiles(root, body('BREAD SOUP!'));
    const { tokens, catches } = await planned(root, { base: 'main' });
    expect(tokens).toBeGreaterThan(3000);
    expect(tokens).toBeLessThan(6000);
    expect(catches?.[0]).toMatch(
      /broken case 9 times in 10.*1 case never passes, and so guards nothing: menu\/cake\.$/,
    );
  });

  test('says what would fit a cap that is too low', async () => {
    const root = await withTokens();
    expect((await planned(root, { maxTokens: 3000 })).overCap).toBeUndefined();
    expect((await planned(root, { maxTokens: 2500 })).overCap).toMatch(
      /reach `max-tokens: 2500`.* About 2 of its 3 cases would fit.* `max-tokens: 4500`/,
    );
  });
});
