// Hand-written suites through whole runs. Real git, and an agent with no model.
import { describe, expect, test } from 'vitest';
import { repository } from '../support/folders.js';
import { byId, positive, skill, suite } from '../support/library.js';
import { pullRequest, runOn } from '../support/literal-agent.js';

const [EVALS, CONFIGURATION] = ['skills/menu/evals/evals.json', 'skill-evals.yaml'];
const SOUP = { id: 'soup', prompt: 'menu soup', must_contain: ['SOUP'] };
const standings = (record) => byId(record, (each) => each.standing);

describe('a case does not pass, and the others run', () => {
  test.each<[string, object]>([
    ['with checks that are not read', { ...SOUP, pitfalls: ['It adds the salt twice'] }],
    ['with only such checks', { prompt: 'menu soup', pitfalls: ['It adds the salt twice'] }],
    ['with a trigger and such checks', positive('', 'menu soup', { pitfalls: ['It adds the salt twice'] })],
    ['with set-up that is not read', { ...SOUP, setup: 'A kitchen with no oven in it.' }],
    ['with no prompt', { must_contain: ['SOUP'] }],
    ['with a bad pattern', { prompt: 'menu soup', must_match: ['('] }],
    ['with an absolute fixture', { ...SOUP, files: ['/srv/pantry.txt'] }],
  ])('%s', async (_, bad) => {
    const record = await runOn(repository(skill('menu', suite(SOUP, { ...bad, id: 'bad' }), 'SOUP')));
    expect([record.verdict, byId(record)]).toEqual(['inconclusive', { soup: 'passed', bad: 'errored' }]);
  });
});

describe('a file that skills share', () => {
  const list = { id: 'list', skill: 'shop', prompt: 'shop', must_contain: ['LEEK'], must_not_contain: ['SOUP'] };
  const BASE = {
    ...skill('menu', undefined, 'SOUP'),
    ...skill('shop', undefined, 'LEEK'),
    'evals/evals.json': suite({ ...SOUP, skill: 'menu' }, list),
  };

  test('runs each case with its own skill, and is one suite in the record', async () => {
    const record = await runOn(repository(BASE));
    expect([record.verdict, byId(record, (each) => each.skill)]).toEqual(['pass', { soup: 'menu', list: 'shop' }]);
    expect(record.suites).toMatchObject([{ path: 'evals/evals.json', skillPath: null }]);
  });

  test('runs only the cases of the skill that changes', async () => {
    const record = await pullRequest(BASE, skill('shop', undefined, 'ONION'));
    expect([record.verdict, standings(record)]).toEqual(['fail', { list: 'regressed' }]);
  });

  test('is red when a skill that it names is renamed', async () => {
    const record = await pullRequest(BASE, { 'skills/shop/SKILL.md': null, ...skill('store', undefined, 'LEEK') });
    expect([record.verdict, standings(record).list]).toEqual(['inconclusive', 'errored']);
  });
});

describe('the mapping of keys', () => {
  const mapped = { id: 'soup', prompt: 'menu soup', assertions: [{ contains: 'menu' }], wants: ['SOUP'] };
  const BASE = { ...skill('menu', suite(mapped), 'SOUP'), [CONFIGURATION]: 'keys: {wants: must_contain}' };

  test.each(['keys: {wants: note}', 'keys: {}'])('cannot drop checks by becoming %s', async (text) => {
    const record = await pullRequest(BASE, { ...skill('menu', undefined, 'CAKE'), [CONFIGURATION]: text });
    expect([record.verdict, standings(record)]).toEqual(['fail', { soup: 'regressed' }]);
    expect(record.notes).toMatchObject([{ code: 'bar-from-base' }]);
  });

  test('cannot drop checks that are read with no mapping', async () => {
    const change = { ...skill('menu', undefined, 'CAKE'), [CONFIGURATION]: 'keys: {must_contain: note}' };
    expect((await pullRequest(skill('menu', suite(SOUP), 'SOUP'), change)).verdict).toBe('fail');
  });

  test('counts at once for a key that is new', async () => {
    const change = { [EVALS]: suite(mapped), [CONFIGURATION]: BASE[CONFIGURATION] };
    const record = await pullRequest(skill('menu', undefined, 'CAKE'), change);
    expect([record.verdict, standings(record)]).toEqual(['fail', { soup: 'new-failing' }]);
  });
});

test("an edit to a case folder's task selects that case", async () => {
  const folderOf = (name: string) => ({
    [`evals/${name}/task.md`]: `menu ${name}`,
    [`evals/${name}/criteria.json`]: { checklist: [{ description: 'It is done' }] },
  });
  const base = { ...skill('menu'), ...folderOf('soup'), ...folderOf('cake') };
  const graderCli = 'node -e 0';
  const record = await pullRequest(base, { 'evals/soup/task.md': 'menu broth' }, { graderCli });
  expect(byId(record, (each) => each.change)).toEqual({ soup: 'edited' });
});
