// Changes that move, rename or renumber one thing while they edit another. Real git, and an agent with no model.
import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { marketplace, moved } from '../plan/select/projects.js';
import { commit, type Files, repository, skillFile, writeFiles } from '../support/folders.js';
import { byId, positive, skill, suite } from '../support/library.js';
import { pullRequest, runOn } from '../support/literal-agent.js';

const [SKILL, EVALS, HOOKS] = ['SKILL.md', 'evals/evals.json', 'evals/hooks.mjs'].map((path) => `skills/menu/${path}`);
const PROTECTED = { 'skill-evals.yaml': 'protect-cases: true' };
const body = (text: string, about = 'menu') => ({ [SKILL]: skillFile('menu', `Handles ${about} work.`, text) });
const cases = (...all: object[]) => ({ [EVALS]: suite(...all) });
const SOUP = { id: 'soup', prompt: 'menu soup', assertions: [{ contains: 'SOUP' }] };
const standings = (record) => byId(record, (each) => each.standing);
const faults = (record) => record.cases.map(({ fault }) => fault?.message).join();

describe('hooks', () => {
  const checking = (when: string) =>
    `import { ok } from 'node:assert';\nexport function check(run, given) { if (${when}) ok(run.result_text.includes('HOT')); }\n`;
  const BASE = { ...PROTECTED, ...body('SOUP HOT'), ...cases(SOUP), [HOOKS]: checking('true') };
  const renumbered = cases({ ...SOUP, id: 'broth' });

  test('a new id edits a case whose hooks go by ids', async () => {
    const base = { ...BASE, [HOOKS]: checking("given.id === 'soup'") };
    const record = await pullRequest(base, { ...body('SOUP'), ...renumbered });
    expect([record.verdict, standings(record)]).toEqual(['fail', { broth: 'passing', 'soup@base': 'regressed' }]);
  });

  test('and no other case', async () => {
    expect((await pullRequest(BASE, renumbered)).verdict).toBe('skipped');
  });

  test.each<[string, Files, string]>([
    ['get another name', { [HOOKS]: null, 'skills/menu/evals/hooks.js': BASE[HOOKS] }, 'hooks.js'],
    ['are left behind', { [EVALS]: null, 'skills/menu/evals/work/evals.json': BASE[EVALS] }, 'hooks.mjs'],
  ])('it is red when they %s', async (_, change, file) => {
    const record = await pullRequest(BASE, change);
    expect(record.verdict).toBe('inconclusive');
    expect(faults(record)).toContain(`${file} no longer run`);
  });

  test('it is red when a second hooks file takes their place', async () => {
    const base = { ...body('SOUP'), ...cases(SOUP), 'skills/menu/evals/hooks.py': 'def check(run): pass\n' };
    expect(faults(await pullRequest(base, { [HOOKS]: '' }))).toContain('hooks.py no longer run');
  });

  test("a known failure stays one when they follow a rename in the skill's code", async () => {
    const calling = (name: string) => ({
      [HOOKS]: `export { ${name} as check } from '../a.mjs';\n`,
      'skills/menu/a.mjs': `export const ${name} = () => {};\n`,
    });
    const never = { id: 'cake', prompt: 'menu cake', assertions: [{ contains: 'CAKE' }] };
    const record = await pullRequest({ ...body('SOUP'), ...cases(SOUP, never), ...calling('ok') }, calling('isValid'));
    expect([record.verdict, standings(record).cake]).toEqual(['pass', 'already-failing']);
  });

  test('deleting them is green', async () => {
    expect((await pullRequest(BASE, { [HOOKS]: null })).verdict).toBe('pass');
  });

  test.each([
    ['renamed', 'export const check = () => {};\n', 'pass'],
    ['replaced', 'export const check = () => true;\n', 'inconclusive'],
  ])("a skill's script that protected hooks import is %s", async (_, text, verdict) => {
    const using = (name: string) => ({ [HOOKS]: `export { check } from '../${name}';\n` });
    const base = { ...BASE, ...using('a.mjs'), 'skills/menu/a.mjs': 'export const check = () => {};\n' };
    const change = { ...using('b.mjs'), 'skills/menu/a.mjs': null, 'skills/menu/b.mjs': text };
    expect((await pullRequest(base, change)).verdict).toBe(verdict);
  });
});

describe('a skill that moves to another plugin', () => {
  const others = { ...skill('shop'), ...skill('cook'), ...marketplace({ one: ['menu', 'shop'], two: ['cook'] }) };
  const MOVED = marketplace({ one: ['shop'], two: ['menu', 'cook'] });
  const BROKEN = { ...MOVED, ...body('SOUP', 'other') };

  test('still has its implied cases', async () => {
    const record = await pullRequest({ ...others, ...body('SOUP'), ...cases(SOUP) }, BROKEN);
    expect(record.cases.filter(({ blocks }) => blocks)).toMatchObject([{ implied: true, standing: 'regressed' }]);
  });

  test('still answers for a P0 case that the change removes', async () => {
    const base = { ...others, ...body('SOUP'), ...cases({ ...positive('fires', 'menu please'), severity: 'P0' }) };
    const record = await pullRequest(base, { ...BROKEN, [EVALS]: null });
    expect([record.verdict, standings(record)]).toEqual(['fail', { 'fires@base': 'regressed' }]);
  });

  test('is not blocked by a case that failed before', async () => {
    const both = cases(positive('fires', 'menu please'), positive('never', 'a vague wish'));
    const record = await pullRequest({ ...others, ...body('SOUP'), ...both }, MOVED);
    expect([record.verdict, standings(record).never]).toEqual(['pass', 'already-failing']);
  });
});

test("a new version in the manifest does not excuse a skill that leaves its plugin's folder", async () => {
  const plugin = (keys: object) => ({ '.claude-plugin/plugin.json': { name: 'kitchen', ...keys } });
  const base = { ...plugin({ version: '1.0.0' }), ...body('SOUP'), ...cases(SOUP), ...skill('shop') };
  const away = moved(base, 'skills/menu', 'skill/menu');
  expect(faults(await pullRequest(base, { ...away, ...plugin({ version: '1.0.1' }) }))).toContain(
    'no longer in a plugin',
  );
  expect((await pullRequest(base, { ...away, ...plugin({ skills: ['./skills/shop'] }) })).verdict).toBe('skipped');
});

describe("a skill that its plugin's users lose", () => {
  const under = (folder: string, files: Files) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
  const PLUGIN = {
    '.claude-plugin/plugin.json': { name: 'kitchen' },
    ...body('SOUP'),
    ...cases(SOUP),
    ...skill('shop'),
  };
  const NESTED = under('plugins/a', PLUGIN);
  const second = { 'plugins/b/.claude-plugin/plugin.json': { name: 'pantry' } };
  const offering = (source: string, ...others: object[]) => ({
    '.claude-plugin/marketplace.json': { plugins: [{ name: 'kitchen', source }, ...others] },
  });
  const OFFERED = { ...PLUGIN, ...offering('./') };
  const DOWN = { ...moved(PLUGIN, 'skills', 'a/skills'), ...moved(PLUGIN, '.claude-plugin', 'a/.claude-plugin') };

  test.each<[string, Files, Files]>([
    ['goes into a folder for its kind', PLUGIN, moved(PLUGIN, 'skills/menu', 'skills/food/menu')],
    ['moves with all the others', PLUGIN, moved(PLUGIN, 'skills', 'src/skills')],
    ["goes into the manifest's folder", PLUGIN, moved(PLUGIN, 'skills', '.claude-plugin/skills')],
    ['does so in a nested plugin', NESTED, moved(NESTED, 'plugins/a/skills', 'plugins/a/.claude-plugin/skills')],
    ['moves with its plugin, away from where the marketplace looks', OFFERED, DOWN],
    [
      'does so beside another plugin',
      { ...PLUGIN, ...under('b', skill('cook')), ...offering('./', { name: 'pantry', source: './b' }) },
      DOWN,
    ],
    ['leaves a nested plugin', NESTED, moved(NESTED, 'plugins/a/skills/menu', 'plugins/a/menu')],
    [
      'lands beside the skills of a new plugin',
      NESTED,
      { ...second, ...moved(NESTED, 'plugins/a/skills/menu', 'plugins/b/menu') },
    ],
  ])('is red when it %s', async (_, base, change) => {
    expect(faults(await pullRequest(base, change))).toContain('no longer in a plugin');
  });

  test.each<[string, Files, Files]>([
    [
      "goes to another plugin's skills",
      NESTED,
      { ...second, ...moved(NESTED, 'plugins/a/skills/menu', 'plugins/b/skills/menu') },
    ],
    ['moves with its plugin, and the marketplace follows', OFFERED, { ...DOWN, ...offering('./a') }],
    ['moves with its plugin, and the marketplace goes', OFFERED, { ...DOWN, '.claude-plugin/marketplace.json': null }],
    ['moves with its plugin', NESTED, moved(NESTED, 'plugins/a', 'plugins/food/a')],
    [
      'is listed in its new place',
      PLUGIN,
      {
        ...moved(PLUGIN, 'skills/menu', 'skills/food/menu'),
        '.claude-plugin/plugin.json': { name: 'kitchen', skills: ['./skills/food/menu', './skills/shop'] },
      },
    ],
  ])('is none that %s', async (_, base, change) => {
    expect((await pullRequest(base, change)).verdict).toMatch(/^(pass|skipped)$/);
  });
});

test('a plugin that has every skill does not hide a change to the members of another', async () => {
  const quiet = cases({ id: 'quiet', prompt: 'shop or menu please', should_trigger: false });
  const skills = { ...body(''), ...quiet, 'skills/basket/SKILL.md': skillFile('basket', 'Handles shop work.') };
  const all = ['basket', 'menu'];
  const record = await pullRequest(
    { ...skills, ...marketplace({ food: all, all }) },
    marketplace({ food: ['menu'], all }),
  );
  expect(standings(record)).toEqual({ quiet: 'passing', 'quiet@food': 'regressed' });
});

test('it is red when a case runs into the next, so that its keys are there twice', async () => {
  const written = JSON.stringify(suite(SOUP, { ...SOUP, id: 'broth', prompt: 'menu broth' }));
  const record = await pullRequest(
    { ...body('SOUP'), [EVALS]: written },
    { [EVALS]: written.replace('},{"id"', ',"id"') },
  );
  expect(faults(record)).toContain('"id" is here twice');
});

test('the report says when a path is taken out of `include`', async () => {
  const base = { ...body('SOUP'), ...cases(SOUP), 'skill-evals.yaml': 'include: [skills/menu]' };
  const { notes } = await pullRequest(base, { 'skill-evals.yaml': null });
  expect(notes).toContainEqual({
    code: 'list-shortened',
    message: expect.stringContaining('skills/menu out of include'),
  });
});

describe("a case that expects another plugin's skill", () => {
  const expecting = (name: string) => cases({ id: 'theirs', question: 'shop please', expected_skill: name });
  const BASE = {
    ...body(''),
    ...expecting('shop'),
    ...skill('shop'),
    ...marketplace({ one: ['menu'], two: ['shop'] }),
  };

  test('regresses when its own skill takes the prompt', async () => {
    expect(standings(await pullRequest(BASE, body('', 'shop')))).toEqual({ theirs: 'regressed' });
  });

  test('is red when the name is mistyped', async () => {
    expect(faults(await pullRequest(BASE, expecting('shops')))).toContain('shops, which is not there');
  });
});

test("it is red when a simulated user's metrics go under a key that is not read", async () => {
  const simulated = (key: string) =>
    cases({
      id: 'talk',
      persona: 'A cook.',
      goal: 'Plan.',
      success: 'A plan.',
      [key]: [{ measure: 'turns', max_value: 3 }],
    });
  const record = await pullRequest({ ...body(''), ...simulated('metrics') }, simulated('metric'), { mode: 'behavior' });
  expect(faults(record)).toContain('is no longer read');
});

test('a second skill comes with a `link` that keeps the only suite where it was', async () => {
  const base = { ...body(''), 'evals/triggers.json': [{ query: 'menu please', should_trigger: true }] };
  const change = { ...skill('shop'), 'skill-evals.yaml': 'link: { evals/triggers.json: skills/menu }' };
  expect((await pullRequest(base, change)).verdict).toBe('pass');
});

describe('conversations that open alike', () => {
  const talk = (word: string, more = {}) => ({
    turns: ['Plan the week.', { user: `And ${word}?`, expect: [{ text_contains: word }] }],
    ...more,
  });
  const [AIM, GUARD] = [talk('CAKE', { purpose: 'capability' }), talk('SOUP')];
  const BREAD = { prompt: 'menu bread', assertions: [{ contains: 'BREAD' }] };
  const numbered = (...all: object[]) => cases(...all.map((each, index) => ({ id: index + 1, ...each })));
  const BASE = { ...body('SOUP BREAD'), ...numbered(AIM, GUARD, BREAD) };

  test("one does not take another's purpose with its number", async () => {
    const record = await pullRequest(BASE, { ...body('BREAD'), ...numbered(GUARD, BREAD) });
    expect([record.verdict, standings(record)]).toEqual(['fail', { 1: 'regressed', 2: 'passing' }]);
  });

  test('reordering them edits nothing', async () => {
    expect((await pullRequest(BASE, numbered(GUARD, AIM, BREAD))).verdict).toBe('skipped');
  });
});

describe('a Magpie step', () => {
  const STEP = 'evals/menu/step-1/fixtures';
  const RULES = 'skills/menu/rules.md';
  const step = (heading: string, rules: string) => ({
    ...body(`${heading}\n${rules}\n## End\nDone.`),
    [`${STEP}/step-config.json`]: { skill_md: SKILL, step_heading: heading, also_include: [RULES] },
  });
  const asks = (word: string, expected: object) => ({
    [`${STEP}/${word}/report.md`]: `Is there any ${word}?`,
    [`${STEP}/${word}/expected.json`]: expected,
  });
  const BASE = {
    ...PROTECTED,
    ...step('## Sort', 'soup => starter\nbread => side'),
    [RULES]: 'cake => dessert',
    [`${STEP}/assertions.json`]: { has_label: { type: 'non_empty', field: 'label' } },
    ...asks('soup', { label: 'starter', has_label: true }),
    ...asks('bread', { label: 'side' }),
    ...asks('cake', { label: 'dessert' }),
  };

  test.each<[string, Files]>([
    ['removed', { [`${STEP}/cake`]: null }],
    ['edited', asks('cake', { label: 'side' })],
  ])('a broken included file is held to a case that is %s with it', async (_, change) => {
    const record = await pullRequest(BASE, { [RULES]: 'cake => side', ...change });
    expect([record.verdict, standings(record)['step-1/cake@base']]).toEqual(['fail', 'regressed']);
  });

  test.each<[string, Files]>([
    [
      'a rule moves into an included file',
      { ...step('## Sort', 'soup => starter'), [RULES]: 'cake => dessert\nbread => side' },
    ],
    [
      'the heading is renamed and a case deleted',
      { ...step('## Label', 'soup => starter\nbread => side'), [`${STEP}/cake`]: null },
    ],
  ])('it is green when %s', async (_, change) => {
    expect((await pullRequest(BASE, change)).verdict).toBe('pass');
  });

  test.each<[string, Files, string]>([
    [
      'its folder gets another name',
      moved(BASE, STEP, 'evals/menu/step-1/cases'),
      'is now in evals/menu/step-1/cases/',
    ],
    ['a case moves a folder down', moved(BASE, `${STEP}/cake`, `${STEP}/sweet/cake`), `is now in ${STEP}/sweet/cake`],
    [
      'its predicates get another name',
      { [`${STEP}/assertions.json`]: null, [`${STEP}/assertion.json`]: BASE[`${STEP}/assertions.json`] },
      'checks that are no longer defined',
    ],
  ])('it is red when %s', async (_, change, why) => {
    const record = await pullRequest(BASE, change);
    expect(record.verdict).toBe('inconclusive');
    expect(faults(record)).toContain(why);
  });
});

describe.skipIf(process.platform === 'win32')('a command that uses the checkout', () => {
  const BREAD = { ...SOUP, id: 'bread', prompt: 'menu bread', assertions: [{ contains: 'BREAD' }] };
  const BASE = { ...body('SOUP BREAD'), ...cases(SOUP, BREAD), 'tools/bot.sh': 'echo SOUP BREAD' };

  test.each<[string, Files]>([
    ['sh tools/bot.sh', { 'tools/bot.sh': 'echo BREAD' }],
    [`cat "$SKILL_EVALS_ROOT/${SKILL}"`, body('BREAD')],
  ])('`%s` has no base to hide behind', async (cli, change) => {
    const record = await pullRequest(BASE, change, { agent: undefined, cli });
    expect([record.verdict, standings(record)]).toEqual(['fail', { soup: 'new-failing', bread: 'passing' }]);
  });

  test('any other command runs only what the change selects', async () => {
    expect((await pullRequest(BASE, { 'README.md': 'Hello.' }, { agent: undefined, cli: 'cat' })).verdict).toBe(
      'skipped',
    );
  });
});

describe('a copy that is replaced by a link', () => {
  const SUITE = { ...body('SOUP'), ...cases(SOUP) };
  const FOLDERS = {
    ...body('SOUP'),
    'skills/menu/evals/soup/prompt.md': 'menu soup',
    'skills/menu/evals/soup/graders/says.md': '---\ntype: regex\npattern: SOUP\n---\n',
  };
  const linking = (files: Files, link: string, target: string, more: Files = {}) => {
    const root = repository({ ...moved(files, 'skills', '.claude/skills'), ...files });
    writeFiles(root, { [link]: null, ...more });
    mkdirSync(dirname(join(root, link)), { recursive: true });
    symlinkSync(relative(dirname(link), target), join(root, link));
    commit(root);
    return runOn(root, { base: 'HEAD~' });
  };

  test.each<[string, Files, string]>([
    ['all skills', SUITE, 'skills'],
    ['one skill', SUITE, 'skills/menu'],
    ['a skill whose cases are folders', FOLDERS, 'skills/menu'],
  ])('to the original of %s drops nothing', async (_, files, target) => {
    expect((await linking(files, `.claude/${target}`, target)).verdict).toMatch(/^(pass|skipped)$/);
  });

  test('to what is not evaluated is red', async () => {
    const record = await linking(SUITE, '.claude/skills', 'templates', moved(SUITE, 'skills', 'templates'));
    expect(faults(record)).toContain('no longer taken for a skill');
  });
});

describe('a case that moves to another file and keeps its id', () => {
  const KNOWN = { id: 'known', prompt: 'menu for teh garden party in June', assertions: [{ contains: 'CAKE' }] };
  const base = { ...body('SOUP'), ...cases(SOUP, KNOWN) };
  const movedWith = (prompt: string) => ({ [EVALS]: null, 'evals/menu/evals.json': suite(SOUP, { ...KNOWN, prompt }) });

  test('stays a known failure when its prompt is corrected', async () => {
    const record = await pullRequest(base, movedWith('menu for the garden party in June'));
    expect([record.verdict, standings(record).known]).toEqual(['pass', 'already-failing']);
  });

  test('is new when it asks something else', async () => {
    const record = await pullRequest(base, movedWith('menu of three courses'));
    expect([record.verdict, standings(record).known]).toEqual(['fail', 'new-failing']);
  });
});
