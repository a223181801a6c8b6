// No breaking change passes, and no harmless one is blocked. Real git, and an agent with no model.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { merge, renderMarkdown } from '../../src/index.js';
import { marketplace, moved } from '../plan/select/projects.js';
import { commit, type Files, folder, repository, skillFile, writeFiles } from '../support/folders.js';
import { byId, positive, skill, suite } from '../support/library.js';
import { pullRequest, runOn } from '../support/literal-agent.js';

const [SKILL, EVALS, HOOKS] = ['SKILL.md', 'evals/evals.json', 'evals/hooks.mjs'].map((path) => `skills/menu/${path}`);
const CONFIG = 'skill-evals.yaml';
const says = (id: string, word: string, more = {}) => ({
  id,
  prompt: `menu ${id}`,
  assertions: [{ contains: word }],
  ...more,
});
const [SOUP, BREAD, CAKE] = [says('soup', 'SOUP'), says('bread', 'BREAD'), says('cake', 'CAKE')];
const HELD_OUT = { ...CAKE, requires: { programs: 'no-such-oven' } };
const body = (text: string) => ({ [SKILL]: skillFile('menu', 'Handles menu work.', text) });
const cases = (...all: object[]) => ({ [EVALS]: suite(...all) });
const BASE = { ...body('SOUP BREAD'), ...cases(SOUP, BREAD), ...skill('shop', suite(positive('shop'))) };
const NO_SOUP = body('BREAD');
const standings = (record) => byId({ cases: record.cases.filter(({ implied }) => !implied) }, (each) => each.standing);
const checking = (path: string) =>
  `import { ok } from 'node:assert';\nimport { dish } from '${path}';\nexport function check() { ok(dish === 'soup'); }\n`;
const [GOOD, BAD] = ['soup', 'mud'].map((dish) => `export const dish = '${dish}';\n`);

describe('the base arm is the base', () => {
  test.each<[string, Files, Files]>([
    [
      'a file that the skill names',
      { ...body('BREAD read ../../common/a.md'), 'common/a.md': 'SOUP' },
      { 'common/a.md': '' },
    ],
    [
      'such a file, deleted',
      { ...body('BREAD read ../../common/a.md'), 'common/a.md': 'SOUP' },
      { 'common/a.md': null },
    ],
    [
      'a shared fixture',
      {
        ...NO_SOUP,
        ...cases({ ...SOUP, prompt: 'open a.md', workspace: '../../lib' }),
        [CONFIG]: 'shared: [lib]',
        'lib/a.md': 'SOUP',
      },
      { 'lib/a.md': '' },
    ],
    [
      'the project workspace',
      {
        ...NO_SOUP,
        ...cases({ ...SOUP, prompt: 'open src/a.md' }),
        [CONFIG]: 'project-workspace: true',
        'src/a.md': 'SOUP',
      },
      { 'src/a.md': '' },
    ],
    [
      "the skill's script that a hook imports",
      { [HOOKS]: checking('../a.mjs'), 'skills/menu/a.mjs': GOOD },
      { 'skills/menu/a.mjs': BAD },
    ],
    [
      'a shared library that a hook imports',
      { [HOOKS]: checking('../../../lib/a.mjs'), 'lib/a.mjs': GOOD, [CONFIG]: 'shared: [lib]' },
      { 'lib/a.mjs': BAD },
    ],
    [
      'a check beside a manual one',
      cases({ ...SOUP, assertions: [...SOUP.assertions, { manual: 'Tasty.' }] }),
      NO_SOUP,
    ],
    ['the model', { [CONFIG]: 'model: strong' }, { [CONFIG]: 'model: weak' }],
    [
      'a file in a folder that is only called eval',
      { ...body('BREAD read eval/a.md'), 'skills/menu/eval/a.md': 'SOUP' },
      { 'skills/menu/eval/a.md': '' },
    ],
    [
      'a script beside the evals',
      { ...body('BREAD read evals/a.sh'), 'skills/menu/evals/a.sh': 'SOUP' },
      { 'skills/menu/evals/a.sh': '' },
    ],
    [
      'a file that is only called runs.jsonl',
      { ...body('BREAD read runs.jsonl'), 'skills/menu/runs.jsonl': '"SOUP"' },
      { 'skills/menu/runs.jsonl': '0' },
    ],
    [
      'the skill, while `link` points its suite away',
      {},
      { ...NO_SOUP, ...skill('copy', undefined, 'SOUP BREAD'), [CONFIG]: `link: { ${EVALS}: skills/copy }` },
    ],
    ['the skill, while `exclude` names it', {}, { ...NO_SOUP, [CONFIG]: 'exclude: [skills/menu]' }],
  ])('breaking %s is a regression', async (_, base, change) => {
    const record = await pullRequest({ ...BASE, ...base }, change);
    expect([record.verdict, standings(record).soup]).toEqual(['fail', 'regressed']);
  });

  test("so is breaking a file that a skill names in an agent's folder", async () => {
    const inSkill = Object.entries({ ...body('BREAD read ../../common/a.md'), ...cases(SOUP) });
    const base = Object.fromEntries(inSkill.map(([path, text]) => [`.claude/${path}`, text]));
    const record = await pullRequest({ ...base, '.claude/common/a.md': 'SOUP' }, { '.claude/common/a.md': '' });
    expect(standings(record).soup).toBe('regressed');
  });

  test('a model that is added is compared with itself', async () => {
    const record = await pullRequest(
      { ...BASE, [CONFIG]: 'model: strong' },
      { [CONFIG]: 'model: [strong, weak]' },
      { mode: 'behavior' },
    );
    expect(record.cases.map(({ standing }) => standing)).toEqual([
      'passing',
      'passing',
      'already-failing',
      'already-failing',
    ]);
  });

  test('a base that would see a mounted file of the change is an error', async () => {
    const base = { ...BASE, ...cases(BREAD, CAKE), [CONFIG]: 'mount: [data]', 'data/a': '1' };
    const record = await pullRequest(base, { 'data/a': '2' });
    expect([record.verdict, standings(record).cake]).toEqual(['inconclusive', 'errored']);
  });
});

describe('what the base evaluated is accounted for', () => {
  const OUTSIDE = { ...body('SOUP BREAD'), 'evals/menu/evals.json': suite(SOUP), ...skill('shop') };
  const LISTED = { ...BASE, ...marketplace({ all: ['menu', 'shop'] }) };
  const MANIFEST = '.claude-plugin/marketplace.json';
  const misspelt = { id: 'soup', prompt: SOUP.prompt, should_trigger: true, asertions: SOUP.assertions };

  test.each<[string, Files, Files, RegExp]>([
    [
      'a renamed skill leaves its suite',
      OUTSIDE,
      moved(OUTSIDE, 'skills/menu', 'skills/dinners'),
      /evals\/menu\/evals.json holds 1 case/,
    ],
    ['a deleted skill leaves its suite', OUTSIDE, { 'skills/menu': null }, /its skill menu is gone/],
    ['SKILL.md loses its capitals', BASE, { [SKILL]: null, 'skills/menu/skill.md': BASE[SKILL] }, /Name it SKILL.md/],
    [
      'a skill moves among the templates',
      BASE,
      moved(BASE, 'skills/menu', 'templates/menu'),
      /no longer taken for a skill/,
    ],
    [
      'a suite gets a name that is not looked for',
      BASE,
      { [EVALS]: null, [`${EVALS}.off`]: BASE[EVALS] },
      /evals.json.off holds 2 cases/,
    ],
    ['a manifest misspells a skill', LISTED, marketplace({ all: ['mneu', 'shop'] }), /mneu/],
    [
      'a key is misspelt',
      { ...BASE, ...cases({ ...SOUP, should_trigger: true }) },
      cases(misspelt),
      /Did you mean "assertions"/,
    ],
    ['a manifest breaks', LISTED, { [MANIFEST]: '{ "plugins": [' }, /marketplace.json/],
  ])('it is red when %s', async (_, base, change, why) => {
    const record = await pullRequest(base, change);
    expect(record.verdict).toBe('inconclusive');
    expect(record.cases.map(({ fault }) => fault?.message).join()).toMatch(why);
  });

  test.each(['later', 'disabled', '_old', 'notes'])('a case that moves under "%s" cannot hide a break', async (key) => {
    const record = await pullRequest(BASE, { ...NO_SOUP, [EVALS]: { evals: [BREAD], [key]: [SOUP] } });
    const isShown = record.verdict !== 'pass' || record.cases.some((each) => each.standing === 'regressed');
    expect([record.verdict === 'skipped', isShown]).toEqual([false, true]);
  });

  test.each<[string, Files, Files]>([
    ['a whole skill is deleted', { ...BASE, ...cases({ ...SOUP, severity: 'P0' }) }, { 'skills/menu': null }],
    ['a skill is taken out of its manifest', LISTED, marketplace({ all: ['shop'] })],
    ['a suite that is left behind is excluded', OUTSIDE, { 'skills/menu': null, [CONFIG]: 'exclude: [evals/menu]' }],
    [
      'a suite follows its skill by `link`',
      OUTSIDE,
      { ...moved(OUTSIDE, 'skills/menu', 'skills/dinners'), [CONFIG]: 'link: { evals/menu: skills/dinners }' },
    ],
    [
      'a broken file comes with its `exclude`',
      BASE,
      { 'skills/menu/evals/more.evals.json': '{', [CONFIG]: 'exclude: ["**/more.*"]' },
    ],
  ])('it is green when %s', async (_, base, change) => {
    expect((await pullRequest(base, change)).verdict).toMatch(/^(pass|skipped)$/);
  });
});

describe('a case that is changed together with its skill', () => {
  const P0 = { ...SOUP, severity: 'P0' };
  const weakened = { ...P0, assertions: BREAD.assertions };

  test.each<[string, Files, Files, string, string]>([
    ['a removed P0 case', cases(P0, BREAD), cases(BREAD), 'fail', 'removes'],
    ['a weakened P0 case', cases(P0, BREAD), cases(weakened, BREAD), 'fail', 'edits'],
    ['a removed suite with a P0 case', cases(P0), { [EVALS]: null }, 'fail', 'removes'],
    ['another removed case', {}, cases(BREAD), 'pass', 'removes'],
    [
      'one under protect-cases',
      { [CONFIG]: 'protect-cases: true' },
      { ...cases(BREAD), [CONFIG]: null },
      'fail',
      'removes',
    ],
  ])('%s runs as the base has it', async (_, base, change, verdict, verb) => {
    const record = await pullRequest({ ...BASE, ...base }, { ...NO_SOUP, ...change });
    expect([record.verdict, standings(record)['soup@base']]).toEqual([verdict, 'regressed']);
    expect(renderMarkdown(record).slice(0, 500)).toContain(`This change ${verb} a case that it would have failed`);
  });

  test("weakened hooks are the base's for that", async () => {
    const base = { ...BASE, ...cases(P0), [HOOKS]: checking('../a.mjs'), 'skills/menu/a.mjs': GOOD };
    const record = await pullRequest(base, { [HOOKS]: '', 'skills/menu/a.mjs': BAD });
    expect([record.verdict, standings(record)]).toEqual(['fail', { soup: 'passing', 'soup@base': 'regressed' }]);
  });

  test('a removed P0 case that already failed does not block, and enters no journal', async () => {
    const root = repository({ ...BASE, ...cases({ ...CAKE, severity: 'P0' }, BREAD) });
    commit(root, { ...NO_SOUP, ...cases(BREAD) });
    const record = await runOn(root, { base: 'HEAD~', journal: true });
    expect([record.verdict, standings(record)['cake@base']]).toEqual(['pass', 'already-failing']);
    const { readJournal } = await import('../../src/index.js');
    expect(JSON.stringify(await readJournal(join(root, 'skills/menu/evals/runs.jsonl')))).toMatch(/^(?!.*cake).*bread/);
  });

  test('shards give the same verdict, and are refused if their settings differ', async () => {
    const root = repository({ ...BASE, ...cases(P0, BREAD) });
    commit(root, { ...NO_SOUP, ...cases(BREAD) });
    const [first, second, other] = [folder(), folder(), folder()];
    await runOn(root, { base: 'HEAD~', shard: '1/2', output: first });
    await runOn(root, { base: 'HEAD~', shard: '2/2', output: second });
    await runOn(root, { base: 'HEAD~', shard: '2/2', output: other, timeout: 5 });
    const options = { root, journal: false, output: folder() };
    expect((await merge([first, second], options)).verdict).toBe('fail');
    await expect(merge([first, other], options)).rejects.toThrow('differ in the digest of timeout');
  });
});

describe('a pass needs evidence', () => {
  test('a changed skill for which nothing passes is inconclusive, unless its failures are marked as known', async () => {
    const base = { ...BASE, ...cases(CAKE) };
    expect((await pullRequest(base, NO_SOUP)).reason).toMatch(/"menu" changed, and nothing passed/);
    expect((await pullRequest(base, { ...NO_SOUP, ...cases({ ...CAKE, purpose: 'capability' }) })).verdict).toBe(
      'pass',
    );
  });

  test('an agent that crashes in implied cases alone is inconclusive', async () => {
    const record = await pullRequest(
      { ...body('SOUP'), ...cases(SOUP) },
      { [SKILL]: skillFile('menu', 'Crashes.', 'SOUP') },
    );
    expect(record.reason).toBe('1 case errored, so the result is not known.');
  });

  test.each<[string, (root: string, outside: string) => object | undefined]>([
    ['the value of a variable in pass-env', () => ({ DISH: 'mud' })],
    ['a file that a hook reads', (root) => void writeFiles(root, { 'tests/menu/dish.txt': 'mud' })],
    ['a file that a command check reads', (_, outside) => void writeFiles(outside, { 'dish.txt': 'mud' })],
  ])('the cache misses after a change to %s', async (_, change) => {
    const outside = folder({ 'dish.txt': 'soup' });
    const command = { command: `grep -q soup ${outside}/dish.txt && test "$DISH" = soup` };
    const root = folder({
      ...body('SOUP'),
      'tests/menu/evals.json': suite({ ...SOUP, assertions: [command] }),
      'tests/menu/dish.txt': 'soup',
      'tests/menu/hooks.mjs': `import { ok } from 'node:assert';\nimport { readFileSync } from 'node:fs';
        export function check() { ok(readFileSync(new URL('dish.txt', import.meta.url), 'utf8') === 'soup'); }`,
    });
    const env = { SKILL_EVALS_CACHE: folder(), DISH: 'soup' };
    const run = (more = {}) => runOn(root, { passEnv: ['DISH'] }, { ...env, ...more });
    await run();
    expect((await run()).cases[0].trials).toMatchObject([{ cached: true, outcome: 'passed' }]);
    expect((await run(change(root, outside))).verdict).toBe('fail');
  });
});

describe('harmless stays green', () => {
  const FAILING = { ...BASE, ...cases(SOUP, CAKE), [HOOKS]: '// One.\n' };
  const NEVER = positive('never', 'no such word');

  test.each<[string, Files, Files, object]>([
    ['a comment in hooks', FAILING, { [HOOKS]: '// Two.\n' }, { soup: 'passing', cake: 'already-failing' }],
    [
      'a longer time for a failing case',
      FAILING,
      cases(SOUP, { ...CAKE, timeout_seconds: 99 }),
      { cake: 'already-failing' },
    ],
    [
      'a failing case lowered from P0',
      { ...BASE, ...cases({ ...NEVER, severity: 'P0' }) },
      cases(NEVER),
      { never: 'already-failing' },
    ],
    ['a new capability case', BASE, cases(SOUP, BREAD, { ...NEVER, purpose: 'capability' }), { never: 'failing' }],
    [
      'a new manual case',
      BASE,
      cases(SOUP, BREAD, { ...CAKE, assertions: [{ manual: 'It tastes good.' }] }),
      { cake: 'ungraded' },
    ],
    ['a new held-out case', BASE, cases(SOUP, BREAD, HELD_OUT), { cake: 'ungraded' }],
    [
      "a held-out case's prompt",
      { ...BASE, ...cases(SOUP, HELD_OUT) },
      cases(SOUP, { ...HELD_OUT, prompt: 'menu cake, please' }),
      { cake: 'ungraded' },
    ],
  ])('%s', async (_, base, change, expected) => {
    const record = await pullRequest(base, change);
    expect([record.verdict, standings(record)]).toEqual(['pass', expected]);
  });

  test.each<[string, Files]>([
    ['skill', NO_SOUP],
    ['shared file', { 'lib/a.md': 'New.' }],
  ])('a held-out case cannot vouch for a changed %s', async (_, change) => {
    const record = await pullRequest({ ...body('SOUP'), ...cases(HELD_OUT), [CONFIG]: 'shared: [lib]' }, change);
    expect([record.verdict, standings(record)]).toEqual(['inconclusive', { cake: 'ungraded' }]);
  });

  test('an edit that makes a passing case fail on both arms still blocks', async () => {
    const record = await pullRequest(BASE, cases({ ...SOUP, assertions: CAKE.assertions }, BREAD));
    expect([record.verdict, standings(record)]).toEqual(['fail', { soup: 'new-failing' }]);
  });
});
