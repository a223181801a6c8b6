// A change that adds a second copy of a skill, with its evals. Real git, and an agent with no model.
import { describe, expect, test } from 'vitest';
import { type Files, skillFile } from '../support/folders.js';
import { suite } from '../support/library.js';
import { pullRequest } from '../support/literal-agent.js';

const SOUP = { id: 'soup', prompt: 'Plan a starter', assertions: [{ contains: 'SOUP' }] };
const CAKE = { id: 'cake', prompt: 'Plan a dessert', assertions: [{ contains: 'CAKE' }] };
const MISSED = { id: 'missed', prompt: 'What is for dinner', should_trigger: true };
const FOUND = { id: 'found', prompt: 'Show the menu', should_trigger: true };
const UNSTAGED = { ...SOUP, id: 'unstaged', prompt: 'Read the order', files: ['files/order.txt'] };
const [HOME, MIRROR] = ['skills/menu', '.agents/skills/menu'];

const menu = (path: string, cases: object[], body = 'SOUP', description = 'Handles menu work.'): Files => ({
  [`${path}/SKILL.md`]: skillFile('menu', description, body),
  [`${path}/evals/evals.json`]: suite(...cases),
});
const standingsIn = (path: string, { cases }) =>
  Object.fromEntries(cases.filter(({ skillPath }) => skillPath === path).map(({ id, standing }) => [id, standing]));
const offering = (...names: string[]): Files => ({
  '.claude-plugin/marketplace.json': JSON.stringify({
    name: 'shop',
    owner: { name: 'kitchen' },
    plugins: names.map((name) => ({ name, source: `./plugins/${name}` })),
  }),
});

describe('a copy of a skill', () => {
  test('is not blocked by a case that the original fails', async () => {
    const record = await pullRequest(menu(HOME, [SOUP, CAKE]), menu(MIRROR, [SOUP, CAKE]));
    expect([record.verdict, standingsIn(MIRROR, record)]).toEqual([
      'pass',
      { soup: 'passing', cake: 'already-failing' },
    ]);
  });

  test('nor by a routing case, in a second plugin', async () => {
    const [first, second] = ['one', 'all'].map((name) => `plugins/${name}/skills/menu`);
    const record = await pullRequest(
      { ...offering('one'), ...menu(first, [FOUND, MISSED]) },
      { ...offering('one', 'all'), ...menu(second, [FOUND, MISSED]) },
    );
    expect([record.verdict, standingsIn(second, record).missed]).toEqual(['pass', 'already-failing']);
  });

  test('nor by a case that cannot be staged for the original either', async () => {
    const record = await pullRequest(menu(HOME, [SOUP, UNSTAGED]), menu(MIRROR, [SOUP, UNSTAGED]));
    expect(record.verdict).toBe('pass');
  });

  test.each<[string, object[], Files, string]>([
    ['a case that the original passes', [SOUP], menu(MIRROR, [SOUP], 'BREAD'), 'soup'],
    ['a case of its own', [SOUP], menu(MIRROR, [SOUP, CAKE]), 'cake'],
    ['any case, if it only shares the name', [SOUP, CAKE], menu(MIRROR, [SOUP, CAKE], 'SOUP', 'Draws menus.'), 'cake'],
  ])('is blocked by %s', async (_, cases, change, id) => {
    const record = await pullRequest(menu(HOME, cases), change);
    expect([record.verdict, standingsIn(MIRROR, record)[id]]).toEqual(['fail', 'new-failing']);
  });
});
