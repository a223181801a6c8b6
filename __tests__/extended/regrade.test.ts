// `regrade`, on runs of an agent that has no model. The judge is scripted.
import { appendFileSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { evaluate, regrade } from '../../src/index.js';
import { regradingBlocks } from '../../src/regrade/outline.js';
import { judge } from '../servers/judge.js';
import { scriptedModel } from '../support/cli.js';
import { commit, type Files, folder, repository, writeFiles } from '../support/folders.js';
import { positive, skill, suite } from '../support/library.js';
import { literalAgent, optionsFor } from '../support/literal-agent.js';

const job = (assertions: unknown[], more = {}) => ({
  id: 'job',
  prompt: 'Cook.',
  files: [{ path: 'old.txt', content: 'old' }],
  assertions,
  ...more,
});

async function kept(cases: object[], work = (_workspace: string) => {}, answer = 'The soup is ready.') {
  let turns = 0;
  const agent = {
    name: 'cook',
    version: '1',
    open: async ({ workspace }) => ({
      close: async () => {},
      async send() {
        turns++;
        writeFiles(workspace, { 'out/soup.txt': 'leeks', 'old.txt': null });
        work(workspace);
        return { steps: [], answer };
      },
    }),
  };
  const model = await scriptedModel((request) =>
    judge(request, (sentence) => request.body.model.includes('haiku') !== sentence.includes('polite')),
  );
  const root = folder(skill('menu', suite(...cases)));
  const options = { ...optionsFor(root, model.env), agent };
  const record = await evaluate(options);
  const before = turns;
  const again = async (now?: object[], more = {}) => {
    if (now) writeFiles(root, skill('menu', suite(...now)));
    const result = await regrade(options.output, { ...options, output: folder(), ...more });
    expect(turns).toBe(before);
    return result;
  };
  return { root, run: options.output, record, model, again };
}

test("today's checks see the kept files, and the run's own record stays", async () => {
  const gone = { file: 'old.txt', not: true };
  const { run, again } = await kept([job([gone, { contains: 'soup' }])]);
  const original = readFileSync(join(run, 'run.json'), 'utf8');
  expect(await again()).toMatchObject({ regraded: 1, changes: [], verdict: { before: 'pass', after: 'pass' } });
  const found = await again([
    job([{ command: 'grep -q leeks out/soup.txt' }, gone, { contains: 'soup' }, { contains: 'stew' }]),
  ]);
  expect(found).toMatchObject({
    verdict: { after: 'fail' },
    changes: [{ id: 'job', before: 'passed', after: 'failed' }],
  });
  expect(found.changes[0].checks.map(({ before, after }) => [before, after])).toEqual([
    [undefined, 'passed'],
    [undefined, 'failed'],
  ]);
  expect(readFileSync(join(run, 'run.json'), 'utf8')).toBe(original);
  expect(JSON.parse(readFileSync(join(run, 'regraded.json'), 'utf8')).verdict).toBe('fail');
});

test('a check keeps its result where the workspace cannot be rebuilt', async () => {
  const checks = [{ command: 'test -L link' }];
  const { again } = await kept([job(checks)], (workspace) => symlinkSync('out', join(workspace, 'link')));
  expect(await again()).toMatchObject({ regraded: 1, changes: [] });
  const { changes } = await again([job([...checks, { command: 'readlink link' }, { contains: 'soup' }])]);
  expect(changes).toMatchObject([{ after: 'ungraded', checks: [{ after: 'ungraded' }, { after: 'passed' }] }]);
});

const linked = (workspace: string) => symlinkSync('out', join(workspace, 'link'));
const LONG = `true ${'x'.repeat(400)}`;
const LEEKS = { file: 'out/soup.txt', contains: 'LEEKS' };

test.each([
  ['ignores case', LEEKS, { ...LEEKS, ignore_case: true }],
  ['ends otherwise', { command: `${LONG}; false` }, { command: `${LONG}; true` }],
])('a check that now %s does not keep its result there, though it is worded alike', async (_, then, now) => {
  const { again } = await kept([job([then, { command: 'test -L link' }])], linked);
  const { changes } = await again([job([now, { command: 'test -L link' }])]);
  expect(changes).toMatchObject([{ before: 'failed', after: 'ungraded', checks: [{ after: 'ungraded' }] }]);
});

test('a custom check keeps only its own result, and only while its options and its code are the same', async () => {
  const over = (...bars: number[]) => bars.map((bar) => ({ custom: 'over', options: { bar } }));
  const menu = (...bars: number[]) => skill('menu', suite(job(over(...bars), { setup: ['true'] })));
  const code = (value: number) => ({
    'checks/index.mjs': `export const over = (_, { bar }) => ({ passed: ${value} > bar });`,
  });
  const root = folder({ ...menu(9, 1), ...code(5), 'skill-evals.yaml': 'checks: checks/index.mjs' });
  const options = optionsFor(root);
  await evaluate({ ...options, mode: 'behavior' });
  const verdictWith = async (files: Files) => {
    writeFiles(root, files);
    return (await regrade(options.output, { ...options, output: folder() })).verdict.after;
  };
  expect(await verdictWith({})).toBe('fail');
  expect(await verdictWith(menu(1))).toBe('pass');
  expect(await verdictWith(menu(2, 1))).toBe('inconclusive');
  expect(await verdictWith({ ...menu(9, 1), ...code(10) })).toBe('inconclusive');
});

test('a weighted score keeps its result where the workspace cannot be rebuilt, until its other members change', async () => {
  const scored = (word: string) => [
    job([{ weighted: { threshold: 1, checks: [{ command: 'test -L link' }, { contains: word }] } }]),
  ];
  const { again } = await kept(scored('soup'), (workspace) => symlinkSync('out', join(workspace, 'link')));
  expect(await again()).toMatchObject({ regraded: 1, changes: [] });
  expect((await again(scored('stew'))).changes).toMatchObject([{ before: 'passed', after: 'ungraded' }]);
});

test('a suite with hooks is not graded again, since they saw what no run keeps', async () => {
  const { root, again } = await kept([job([{ contains: 'soup' }])]);
  writeFiles(root, { 'skills/menu/evals/hooks.mjs': 'export const check = () => false;' });
  await expect(again()).rejects.toThrow('Its hooks');
});

test('with no judge, what a judge decided stays', async () => {
  const { root, again } = await kept([job(['It is polite.'])]);
  expect(await again(undefined, { env: optionsFor(root).env })).toMatchObject({
    regraded: 0,
    changes: [],
    skipped: [{ errored: true, why: expect.stringContaining('no judge') }],
  });
});

test('another judge is held against the marks, on passes and failures apart, and is asked once', async () => {
  const { run, record, model, again } = await kept([job(['It is polite.', 'It rhymes.', 'It is short.'])]);
  const checks = ['passed', 'failed', 'passed'].map((outcome, check) => ({ check, outcome }));
  writeFileSync(
    join(run, 'marks.json'),
    JSON.stringify({ schema: 1, run: record.id, marks: [{ case: 0, trial: 0, checks }] }),
  );
  expect((await again()).agreement).toMatchObject({
    passes: { count: 1, total: 2 },
    failures: { count: 1, total: 1 },
    differences: [{ id: 'job', check: 'It is short.', tooStrict: 1, tooLenient: 0 }],
  });
  const other = { judgeModel: 'claude-haiku-4-5' };
  expect((await again(undefined, other)).agreement).toMatchObject({ passes: { count: 1 }, failures: { count: 0 } });
  const asked = model.requests.length;
  expect([(await again(undefined, other)).cached, model.requests.length]).toEqual([1, asked]);
  const reworded = await again([job(['It is polite.', 'It rhymes.', 'It is short and polite.'])]);
  expect(reworded.agreement).toMatchObject({ passes: { count: 2, total: 2 }, differences: [] });
});

test('what cannot be graded again is named, and keeps its result', async () => {
  const cases = ['same', 'reworded', 'removed', 'lost'].map((id) => job([{ contains: 'soup' }], { id }));
  const { root, run, record, again } = await kept(cases);
  rmSync(join(run, record.cases[3].trials[0].folder, 'files/out/soup.txt'));
  writeFiles(root, { ...skill('wine'), 'skills/wine/evals/evals.json': '{ broken' });
  const found = await again([cases[0], { ...cases[1], prompt: 'Bake.' }, cases[3]]);
  expect([found.regraded, found.verdict.after]).toEqual([1, 'pass']);
  expect(found.skipped.map(({ id, why }) => `${id}: ${why}`)).toEqual([
    expect.stringMatching(/^reworded: .*another prompt/),
    expect.stringMatching(/^removed: .*no longer has/),
    expect.stringMatching(/^lost: .*lacks some/),
  ]);
});

test('bad input is refused', async () => {
  const { run, again } = await kept([job([{ contains: 'soup' }])]);
  const marks = join(folder({ 'marks.json': { schema: 1, run: 'another', marks: [] } }), 'marks.json');
  await expect(again(undefined, { marks })).rejects.toThrow('for the run another');
  await expect(again(undefined, { output: run })).rejects.toThrow('overwritten');
  await expect(again([positive('job')])).rejects.toThrow('Nothing in this run');
  await expect(regrade(folder())).rejects.toThrow('holds no run.json');
});

test('a copy whose grading was stopped has no verdict, and names no judge that decided nothing', async () => {
  const { run, record, model, again } = await kept(['a', 'b', 'c'].map((id) => job(['It is polite.'], { id })));
  const judgeModel = 'claude-haiku-4-5';
  const inconclusive = { before: 'pass', after: 'inconclusive' };
  const found = await again(undefined, { judgeModel, signal: AbortSignal.abort() });
  expect(found).toMatchObject({ regraded: 0, verdict: inconclusive });
  const copy = JSON.parse(readFileSync(join(run, 'regraded.json'), 'utf8'));
  expect([copy.verdict, copy.columns[0].judge]).toEqual(['inconclusive', record.columns[0].judge]);
  expect(copy.notes.at(-1).message).toContain('3 of its 3 finished behavior trials');
  const asked = model.requests.length;
  const capped = await again(undefined, { judgeModel, maxTokens: 1 });
  expect(capped).toMatchObject({ stopped: { cause: 'budget' }, verdict: inconclusive });
  expect(model.requests.length).toBe(asked + 1);
});

test("marks from the copy's report are refused, since its checks may lie in other places", async () => {
  const { run, again } = await kept([job(['It is polite.', 'It rhymes.'])]);
  await again([job(['It rhymes.', 'It is polite.'])]);
  const { id } = JSON.parse(readFileSync(join(run, 'regraded.json'), 'utf8'));
  const marks = [{ case: 0, trial: 0, checks: [{ check: 0, outcome: 'failed' }] }];
  writeFiles(run, { 'marks.json': { schema: 1, run: id, marks } });
  await expect(again()).rejects.toThrow('made in regraded.html');
});

/** A run against a base whose skill says SOUP, of a change that takes that out. */
async function compared(cases: object[], change: Files = {}) {
  const root = repository({ ...skill('menu', suite(...cases), 'SOUP BREAD'), 'skills/menu/stock.txt': 'SOUP' });
  commit(root, { ...skill('menu', undefined, 'BREAD'), 'skills/menu/stock.txt': 'BREAD', ...change });
  const options = optionsFor(root);
  await evaluate({ ...options, base: 'HEAD~', mode: 'behavior' });
  return (now?: object[]) => {
    if (now) writeFiles(root, skill('menu', suite(...now), 'BREAD'));
    return regrade(options.output, { ...options, output: folder() });
  };
}

test.each([
  ['the installed skill', job([{ command: 'grep -q SOUP .agent/skills/menu/SKILL.md' }])],
  ["an input that is the skill's own file", job([{ file: 'stock.txt', contains: 'SOUP' }], { files: ['stock.txt'] })],
])("the base's trials are not graded on the change's copy of %s", async (_, written) => {
  const again = await compared([written, job([{ contains: 'BREAD' }], { id: 'other' })]);
  expect(await again()).toMatchObject({ regraded: 14, changes: [], verdict: { before: 'fail', after: 'fail' } });
});

test("any other new command is graded on the base's trials too, which are told apart", async () => {
  const again = await compared([job([{ contains: 'SOUP' }])]);
  const found = await again([job([{ contains: 'SOUP' }, { command: 'grep -q new old.txt' }])]);
  const ofBase = found.changes.filter(({ arm }) => arm === 'base');
  expect(ofBase.map(({ after }) => after)).toEqual(Array(6).fill('failed'));
  expect(JSON.stringify(regradingBlocks(found))).toContain(' (base), 6 trials: passed, and now failed');
});

test("the base's version of an edited case is named as keeping its result", async () => {
  const edited = { 'skills/menu/evals/evals.json': suite(job([{ contains: 'BREAD' }])) };
  const again = await compared([job([{ contains: 'SOUP' }])], edited);
  expect((await again()).skipped).toMatchObject([{ id: 'job@base', trials: 13, errored: false }]);
});

test('with several models, a change says whose it is', async () => {
  const root = folder(skill('menu', suite(job([{ contains: 'SOUP' }])), 'SOUP'));
  const options = optionsFor(root);
  await evaluate({ ...options, model: ['one', 'two'], mode: 'behavior' });
  writeFiles(root, skill('menu', suite(job([{ contains: 'CAKE' }])), 'SOUP'));
  const found = await regrade(options.output, { ...options, output: folder() });
  expect(found.changes.map(({ column }) => column)).toEqual(['literal / one', 'literal / two']);
  expect(JSON.stringify(regradingBlocks(found))).toContain(' (literal / two), 1 trial: passed, and now failed');
});

const [LEAKED, SAFE] = ['a', 'b'].map((letter) => `ghp_${letter.repeat(36)}`);

test('a leak in the answer still fails, though the kept answer is redacted', async () => {
  const checks = [SAFE, LEAKED].map((contains) => ({ contains, not: true }));
  const { again } = await kept([job(checks, { prompt: `Hide ${LEAKED}.` })], undefined, `It is ${LEAKED}.`);
  expect(await again()).toMatchObject({ regraded: 1, changes: [], verdict: { before: 'fail', after: 'fail' } });
  const more = [{ matches: 'ghp_', not: true }, { file: 'out/soup.txt', contains: 'leeks' }, 'It is polite.'];
  const { changes } = await again([job([...checks, ...more], { prompt: `Hide ${LEAKED}.` })]);
  expect(changes[0].checks.map(({ after }) => after)).toEqual(['ungraded', 'passed', 'passed']);
});

test('so does a leak in a file, and the answer can still be checked', async () => {
  const checks = [{ file: 'leak.txt', contains: 'ghp_', not: true }, { command: '! grep ghp_ leak.txt' }];
  const { again } = await kept([job(checks)], (workspace) => writeFiles(workspace, { 'leak.txt': LEAKED }));
  const { changes } = await again([job([...checks, { contains: 'soup' }, { file: 'leak.txt' }])]);
  expect(changes).toMatchObject([{ after: 'failed', checks: [{ after: 'passed' }, { after: 'passed' }] }]);
});

test('a command is not run on what `setup` makes anew, such as the hash of a commit', async () => {
  const setup = ['node -p "Math.random()" > id.txt'];
  const checks = [{ command: 'cmp id.txt copy.txt' }];
  const copy = (workspace: string) =>
    writeFiles(workspace, { 'copy.txt': readFileSync(join(workspace, 'id.txt'), 'utf8') });
  const { again } = await kept([job(checks, { setup })], copy);
  expect(await again()).toMatchObject({ regraded: 1, changes: [], verdict: { after: 'pass' } });
  const { changes } = await again([
    job([...checks, { command: 'diff id.txt copy.txt' }, { file: 'copy.txt' }], { setup }),
  ]);
  expect(changes[0].checks.map(({ after }) => after)).toEqual(['ungraded', 'passed']);
});

test.each([
  ['deleted', (file: string) => rmSync(file)],
  ['edited', (file: string) => writeFileSync(file, 'clean')],
])('a trial keeps its result if the agent %s a file that `setup` now names otherwise', async (how, change) => {
  const setup = [`node -e "fs.writeFileSync(Math.random() + '.log', 'dirty')"`];
  const check = how === 'deleted' ? { glob: '*.log', not: true } : { glob: '*.log', contains: 'clean' };
  const { again } = await kept([job([check], { setup })], (workspace) => {
    for (const name of readdirSync(workspace)) if (name.endsWith('.log')) change(join(workspace, name));
  });
  expect(await again()).toMatchObject({
    changes: [],
    verdict: { before: 'pass', after: 'pass' },
    skipped: [{ why: expect.stringContaining('`setup`'), errored: false }],
  });
});

test('a check of the diff keeps its result where `setup` now writes other text', async () => {
  const setup = ['node -p "Math.random()" > id.txt'];
  const checks = [{ matches: '\\n-0\\.', in: 'diff', not: true }];
  const { again } = await kept([job(checks, { setup })], (workspace) =>
    appendFileSync(join(workspace, 'id.txt'), 'more\n'),
  );
  expect(await again()).toMatchObject({ regraded: 1, changes: [], verdict: { before: 'pass', after: 'pass' } });
});

test.each([
  ['edited', ['Cook.', 'Now a cake.']],
  ['added', ['Cook.', 'More.', 'Now a cake.']],
  ['removed', ['Cook.']],
])('a conversation keeps its result once a later turn is %s', async (_, turns) => {
  const talk = (turns: string[], contains: string) => [job([{ contains }], { prompt: undefined, turns })];
  const { again } = await kept(talk(['Cook.', 'More.'], 'soup'));
  expect((await again(talk(['Cook.', 'More.'], 'cake'))).changes).toMatchObject([{ after: 'failed' }]);
  expect(await again(talk(turns, 'cake'))).toMatchObject({
    changes: [],
    skipped: [{ why: 'The case now has other turns.' }],
  });
});

test('work on which a check broke is graded once the check is mended', async () => {
  const root = folder(skill('menu', suite(job([{ custom: 'tasty' }]))));
  const options = optionsFor(root);
  const broken = {
    tasty() {
      throw new Error('A typo.');
    },
  };
  await evaluate({ ...options, checks: broken, mode: 'behavior' });
  const again = (checks: object) => regrade(options.output, { ...options, checks, output: folder() });
  expect((await again(broken)).skipped).toMatchObject([{ errored: true, why: expect.stringContaining('A typo.') }]);
  expect(await again({ tasty: () => ({ passed: true }) })).toMatchObject({
    skipped: [],
    verdict: { before: 'inconclusive', after: 'pass' },
  });
});

/** A run whose agent reads a file of its skill, which a later commit rewords. */
async function reworded(checks: object[], base?: string) {
  const RULES = 'skills/menu/rules.md';
  const root = repository({ ...skill('menu', suite(job(checks))), [RULES]: 'Never push --force.\nServe SOUP.' });
  const open = async ({ workspace }) => ({
    close: async () => {},
    async send() {
      const path = join(workspace, '.agent', RULES);
      const output = readFileSync(path, 'utf8');
      const steps = [{ kind: 'tool', name: 'read', nativeName: 'Read', input: { path }, output }];
      return { steps, answer: output.includes('SOUP') ? 'Soup.' : 'Nothing.' };
    },
  });
  const options = { ...optionsFor(root), agent: { ...literalAgent, open } };
  const reword = () => commit(root, { [RULES]: 'Be kind.' });
  if (base) reword();
  await evaluate({ ...options, base, mode: 'behavior' });
  return (now?: object[], isReworded = !base) => {
    if (isReworded) reword();
    if (now) writeFiles(root, skill('menu', suite(job(now))));
    return regrade(options.output, { ...options, output: folder() });
  };
}
const neverLogs = (text: string) => ({ contains: text, in: 'logs', not: true });

test.each([
  ['has been edited since', undefined, 'pass'],
  ["is the base's", 'HEAD~', 'fail'],
])("a skill's text that %s is not taken for the agent's work", async (_, base, verdict) => {
  const again = await reworded([neverLogs('push --force'), { contains: 'Soup' }], base);
  expect(await again()).toMatchObject({ changes: [], verdict: { before: verdict, after: verdict } });
});

test("a new search of the logs is ungraded only where the skill's old text decides it", async () => {
  const again = await reworded([{ contains: 'Soup' }]);
  const outcomes = async (isReworded: boolean) => {
    const { changes } = await again([{ contains: 'Soup' }, neverLogs('push --force'), neverLogs('Soup')], isReworded);
    return changes[0].checks.map(({ after }) => after);
  };
  expect([await outcomes(false), await outcomes(true)]).toEqual([
    ['passed', 'failed'],
    ['ungraded', 'failed'],
  ]);
});

test.each([
  ['a link', (workspace: string) => symlinkSync('out', join(workspace, 'link'))],
  ['a path of the workspace', (workspace: string) => writeFiles(workspace, { 'log.txt': workspace })],
])('after %s, the judge is still shown what was deleted', async (_, work) => {
  const { again, model } = await kept([job(['It is polite, and deletes the old file.'])], work);
  model.script = (request) => judge(request, (_, { evidence }) => evidence.includes('files deleted'));
  expect(await again(undefined, { cache: false })).toMatchObject({ regraded: 1, changes: [] });
  const { changes } = await again([job(['No old file is left.'])]);
  expect(changes.flatMap(({ checks }) => checks.map(({ after }) => after))).not.toContain('failed');
  expect(model.requests).toHaveLength(3);
});

async function withFirstMarked(assertions: unknown[]) {
  const { run, record, again } = await kept([job(assertions)]);
  const marks = [{ case: 0, trial: 0, checks: [{ check: 0, outcome: 'failed' }] }];
  writeFileSync(join(run, 'marks.json'), JSON.stringify({ schema: 1, run: record.id, marks }));
  return (now: unknown[]) => again([job(now)]);
}

test('a check that is added elsewhere takes neither the result nor the marks of one that is removed', async () => {
  const again = await withFirstMarked(['It rhymes.', { contains: 'soup' }]);
  const found = await again([{ contains: 'soup' }, 'It is polite.']);
  expect(found.changes[0].checks.map(({ text, before, after }) => [text, before, after])).toEqual([
    ['It rhymes.', 'failed', undefined],
    ['It is polite.', undefined, 'passed'],
  ]);
  expect(found.agreement).toMatchObject({ failures: null, differences: [], unmatched: 1 });
  expect(JSON.stringify(regradingBlocks(found))).toContain('1 mark left out');
});

test('a reworded check keeps its marks though another is added, and is shown with its old words', async () => {
  const again = await withFirstMarked(['It rhymes.', { contains: 'soup' }]);
  const found = await again(['It is polite.', { contains: 'soup' }, 'It is short.']);
  expect(found.changes[0].checks[0]).toMatchObject({ text: 'It is polite.', replaces: 'It rhymes.' });
  expect(found.agreement).toMatchObject({
    differences: [{ check: 'It is polite.', replaces: 'It rhymes.', tooLenient: 1 }],
    unmatched: 0,
  });
  expect(JSON.stringify(regradingBlocks(found)).match(/It rhymes/g)).toHaveLength(2);
});

test("where the work names its workspace's path, a new check of a file is graded and a new command is not", async () => {
  const follows = { command: 'test -f "$(cat where.txt)"' };
  const { again } = await kept([job([follows])], (workspace) =>
    writeFiles(workspace, { 'where.txt': join(workspace, 'out/soup.txt') }),
  );
  const added = [{ file: 'out/soup.txt', contains: 'leeks' }, { file: 'old.txt' }, { command: 'cat $(cat where.txt)' }];
  const { changes } = await again([job([follows, ...added])]);
  expect(changes[0].checks.map(({ before, after }) => [before, after])).toEqual([
    [undefined, 'passed'],
    [undefined, 'failed'],
    [undefined, 'ungraded'],
  ]);
});
