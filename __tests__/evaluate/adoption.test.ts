// What a repository meets in its first hour. Real git, and an agent with no model.
import { expect, onTestFinished, test } from 'vitest';
import { agentNamed } from '../../src/agents/registry.js';
import { readChange } from '../../src/changes/change.js';
import { findAndSelect } from '../../src/evaluate/find-and-select.js';
import { plan, renderMarkdown, validate } from '../../src/index.js';
import { commit, type Files, folder, repository, skillFile } from '../support/folders.js';
import { positive, skill, suite } from '../support/library.js';
import { pullRequest, runOn } from '../support/literal-agent.js';

const CONFIG = 'skill-evals.yaml';
const WORKFLOW = { '.github/workflows/evals.yml': 'steps: [{ uses: acme/skill-evals@v1 }]' };
const BASE = { ...skill('menu', suite(positive('menu'), positive('old', 'never fires'))), ...skill('shop') };
const BROKEN = { 'skills/menu/SKILL.md': skillFile('menu', 'Cooks.') };

async function planned(base: Files, change: Files) {
  const root = repository(base);
  commit(root, change);
  return (await plan({ root, base: 'HEAD~', env: {} })).cases;
}

test.each<[string, Files, Files, number]>([
  ['the first workflow, with any model', {}, { ...WORKFLOW, [CONFIG]: 'model: claude-haiku-4-5' }, 0],
  [
    'the default model, written down',
    WORKFLOW,
    { [CONFIG]: `model: ${agentNamed('claude-code', { env: {} }).defaultModel}` },
    0,
  ],
  ['another model, beside a workflow that was there', WORKFLOW, { [CONFIG]: 'model: claude-haiku-4-5' }, 2],
  [
    'another model than the configuration had',
    { [CONFIG]: 'trials: 1' },
    { ...WORKFLOW, [CONFIG]: 'model: claude-haiku-4-5' },
    2,
  ],
])('%s runs so many cases', async (_, base, change, cases) => {
  expect(await planned({ ...BASE, ...base }, change)).toBe(cases);
});

test.each<[string, Files, number, string[]]>([
  ['adopts', {}, 25, ['adoption']],
  ['finds a workflow there', WORKFLOW, 10, ['bar-from-base']],
  ['finds a configuration there', { [CONFIG]: 'max-cost: 5' }, 5, ['adoption', 'bar-from-base']],
])('a change that %s and writes a cap of $25 runs under the right one', async (_, base, cap, codes) => {
  const root = repository({ ...BASE, ...base });
  commit(root, { ...WORKFLOW, [CONFIG]: 'max-cost: 25', ...skill('wine', suite(positive('wine'))) });
  const change = await readChange(root, 'HEAD~', {});
  onTestFinished(() => change.dispose());
  const { settings, selection } = await findAndSelect({ root, base: 'HEAD~' }, { maxCost: 10 }, change);
  expect([settings.maxCost, selection.notes.map(({ code }) => code)]).toEqual([cap, codes]);
});

test('a run warns of a crowded list of skills only for the plugins that it concerns', async () => {
  const wordy = (name: string) => ({ [`skills/${name}/SKILL.md`]: skillFile(name, name.padEnd(1000, 'x')) });
  const plugins = ['a', 'b'].map((name) => ({
    name,
    source: './',
    skills: [`./skills/${name}1`, `./skills/${name}2`],
  }));
  const base = Object.assign(
    { '.claude-plugin/marketplace.json': { name: 'm', plugins } },
    ...['a1', 'a2', 'b1', 'b2'].map(wordy),
  );
  const crowded = ({ problems }: { problems: { code: string; message: string }[] }) =>
    problems.filter(({ code }) => code === 'listing-budget').map(({ message }) => /"(.)"/.exec(message)?.[1]);
  expect(crowded(await validate({ root: folder(base) }))).toEqual(['a', 'b']);
  expect(crowded(await pullRequest(base, { 'skills/b1/notes.md': 'More.' }))).toEqual(['b']);
  expect(crowded(await pullRequest(base, WORKFLOW))).toEqual([]);
});

test('adopting says what was found, and hides no break that comes with it', async () => {
  const record = await pullRequest(BASE, WORKFLOW);
  expect([record.verdict, renderMarkdown(record)]).toEqual([
    'skipped',
    expect.stringMatching(/2 skills and 2 cases.*no evals yet: shop/),
  ]);
  expect((await pullRequest(BASE, { ...WORKFLOW, ...BROKEN, [CONFIG]: 'gate: off' })).verdict).toBe('fail');
});

test.each<[string, Files, string]>([
  ['a skill with no cases', { 'skills/shop/notes.md': 'More.' }, 'fail'],
  ['the same, with the rule taken out', { 'skills/shop/notes.md': 'More.', [CONFIG]: 'trials: 1' }, 'fail'],
  ['a new skill with an empty suite', skill('wine', suite()), 'fail'],
  ['a new skill with a case', skill('wine', suite(positive('wine'))), 'pass'],
  ['no skill', { 'README.md': 'More.' }, 'skipped'],
])('under `require-evals`, a change to %s', async (_, change, verdict) => {
  expect((await pullRequest({ ...BASE, [CONFIG]: 'require-evals: true' }, change)).verdict).toBe(verdict);
});

test('`silence` hides one code in some paths, and never an error', async () => {
  const misnamed = (name: string) => ({
    [`skills/${name}/SKILL.md`]: skillFile('other', `Does ${name}.`, '[a](gone.md)'),
  });
  const files = { ...misnamed('old'), ...misnamed('new'), 'skills/old/evals/evals.json': '{' };
  const all = (await validate({ root: folder(files) })).problems;
  const silence = { 'skill-name': 'skills/old', [all.find(({ level }) => level === 'error').code]: ['**'] };
  const left = (await validate({ root: folder({ ...files, [CONFIG]: { silence } }) })).problems;
  expect(left).toEqual(all.filter(({ code, file }) => !(code === 'skill-name' && file.startsWith('skills/old'))));
  expect(left).toHaveLength(all.length - 1);
});

test('the comment has names, words that changed, quotation marks and counts as they are', async () => {
  const prompt = 'menu for "Ann\'s" `big` day';
  const cases = suite(positive('1', prompt, { name: 'A party', trials: 3 }), {
    id: 'job',
    prompt: 'menu job',
    assertions: [{ contains: 'Do "the' }],
  });
  const change = {
    'skills/menu/SKILL.md': skillFile('menu', 'Handles some work.'),
    'skills/shop/SKILL.md': skillFile('shop', 'Handles menu work.'),
  };
  const comment = renderMarkdown(await pullRequest({ ...BASE, ...skill('menu', cases) }, change));
  for (const text of [
    '`menu` / `1` **A party** (routing)',
    'Handles <del>menu</del> <ins>some</ins> work.',
    `\`\` ${prompt} \`\``,
    '`shop` took 1 prompt from `menu`, in 3 trials',
    'Trials passed at first: 0 of 3. Tried again on both sides: base',
  ])
    expect(comment).toContain(text);
  expect(comment).not.toMatch(/\b(?:arms?|implied|standing|e-value|head)\b|\\"/);
});

test("the table's counts take in the behavior prompts that its findings count", async () => {
  const job = { id: 'job', prompt: 'menu job', assertions: [{ contains: 'Do' }] };
  const comment = renderMarkdown(await pullRequest(skill('menu', suite(positive('menu'), job)), BROKEN));
  expect(comment).toMatch(/`menu` \| 0 of 1, and 0 of 1 behavior prompts \|.*\| 2 regressed/);
});

test('a failing case is called new when a change adds it, and not in the first run of every case', async () => {
  const first = renderMarkdown(await runOn(repository(BASE), { gate: 'regression' }));
  expect(first).toContain('Mostly failing: `menu` / `old`');
  expect(first).not.toMatch(/new and failing/i);
  const added = renderMarkdown(await pullRequest(skill('menu', suite(positive('menu'))), BASE));
  expect(added).toContain('New and failing: `menu` / `old`');
});

test("a waza task's name is shown beside its id, and not twice where it is the id", async () => {
  const task = { inputs: { prompt: 'menu' }, expected: { output_contains: ['never said'] } };
  const root = repository({
    ...skill('menu'),
    'skills/menu/evals/eval.yaml': 'skill: menu\ntasks: [tasks/*.yaml]\n',
    'skills/menu/evals/tasks/a.yaml': JSON.stringify({ id: 'a-001', name: 'A party', ...task }),
    'skills/menu/evals/tasks/b.yaml': JSON.stringify({ name: 'A picnic', ...task }),
  });
  const { cases } = await runOn(root);
  expect(cases.map(({ id, name }) => [id, name])).toEqual([
    ['a-001', 'A party'],
    ['A picnic', undefined],
  ]);
});

test.each([
  [{ id: 'should-not-trigger-001' }, 'pass'],
  [{ id: 'other', tags: ['anti-trigger'] }, 'pass'],
  [{ id: 'piano-trigger' }, 'fail'],
])('a description that stops firing for the behavior case %j gets the verdict %s', async (labels, verdict) => {
  const cases = suite(positive('wine'), { ...labels, prompt: 'menu job', assertions: [{ contains: 'Do' }] });
  const described = (text: string) => ({ 'skills/menu/SKILL.md': skillFile('menu', text) });
  const base = { ...skill('menu', cases), ...described('Handles wine work. Handles menu work.') };
  expect((await pullRequest(base, described('Handles wine work.'))).verdict).toBe(verdict);
});
