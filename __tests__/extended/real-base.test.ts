// Only the base as it really is can excuse a failure. Real git, and an agent with no model.
import { describe, expect, test } from 'vitest';
import { type Files, skillFile } from '../support/folders.js';
import { skill, suite } from '../support/library.js';
import { pullRequest } from '../support/literal-agent.js';

const says = (id: string | number, word: string, more = {}) => ({
  id,
  prompt: 'menu open a.md',
  assertions: [{ contains: word }],
  ...more,
});
const BREAD = says('bread', 'BREAD', { prompt: 'menu bread' });
const EVALS = 'skills/menu/evals/evals.json';
const menu = (...cases: object[]) => skill('menu', suite(BREAD, ...cases), 'BREAD');
const verdictOf = async (base: Files, change: Files) => (await pullRequest(base, change)).verdict;

describe.each([
  ['its own skill', 'skills/menu/assets', 'assets', {}],
  ['another skill', 'skills/shop/assets', '../shop/assets', skill('shop')],
  ['the shared files', 'lib', '../../lib', { 'skill-evals.yaml': 'shared: [lib]' }],
])('a template of %s that is renamed', (_, place, written, more) => {
  const at = (name: string, text: string) => ({
    ...menu(says('soup', 'SOUP', { workspace: `${written}/${name}` })),
    [`${place}/${name}/a.md`]: text,
  });
  test.each([
    ['MUD', /fail/],
    ['SOUP', /pass|skipped/],
  ])('and holds %s gives %s', async (text, verdict) => {
    expect(await verdictOf({ ...more, ...at('old', 'SOUP') }, { [`${place}/old`]: null, ...at('new', text) })).toMatch(
      verdict,
    );
  });
});

test('a skill that is renamed and broken fails, though its hooks find it by name', async () => {
  const hooks = `import { ok } from 'node:assert';\nimport { existsSync } from 'node:fs';
    export function check(run, given) { if (given.id === 'soup') ok(existsSync(run.workspace + '/.agent/skills/' + given.skill)); }`;
  const named = (name: string, body: string) => ({
    [`skills/${name}/SKILL.md`]: skillFile(name, 'Handles menu work.', body),
    [`skills/${name}/evals/evals.json`]: suite(BREAD, says('soup', 'SOUP')),
    [`skills/${name}/evals/hooks.mjs`]: hooks,
  });
  expect(await verdictOf(named('menu', 'SOUP BREAD'), { 'skills/menu': null, ...named('dinners', 'BREAD') })).toBe(
    'fail',
  );
});

test('a description that stops firing is not green because the new `setup` fails on the base', async () => {
  const version = (description: string, flag: string) => ({
    'skills/menu/SKILL.md': skillFile('menu', description, 'BREAD'),
    'skills/menu/init.sh': `test "$1" = ${flag}`,
    [EVALS]: suite({ ...BREAD, files: ['init.sh'], setup: `sh init.sh ${flag}` }),
  });
  expect(await verdictOf(version('Handles menu work.', '--new'), version('Nothing.', '--fresh'))).toBe('inconclusive');
});

test("a `setup` that works on the project's copy does not run in routing, which has none", async () => {
  const base = {
    ...menu(says('sum', 'BREAD', { setup: 'echo 2 >> src/sum.js' })),
    'src/sum.js': '1',
    'skill-evals.yaml': 'project-workspace: true',
  };
  expect(
    await verdictOf(base, { 'skills/menu/SKILL.md': skillFile('menu', 'Handles menu work. Really.', 'BREAD') }),
  ).toBe('pass');
});

test('cases that differ only in their workspace keep their own purpose when they are renumbered', async () => {
  const easy = (id: number) => says(id, 'SOUP', { workspace: 'evals/easy' });
  const hard = (id: number) => says(id, 'SOUP', { workspace: 'evals/hard', purpose: 'capability' });
  const base = {
    ...menu(hard(1), easy(2)),
    'skills/menu/evals/easy/a.md': 'SOUP',
    'skills/menu/evals/hard/a.md': 'MUD',
  };
  expect(await verdictOf(base, menu(easy(1), hard(2)))).toBe('skipped');
});

describe('a skill whose sibling does the work', () => {
  const base = {
    ...menu(says('soup', 'SOUP', { siblings: ['shop'], severity: 'P0' })),
    ...skill('shop', undefined, 'SOUP'),
  };
  const renamed = (body: string) => ({
    ...menu(says('soup', 'SOUP', { siblings: ['buy'], severity: 'P0' })),
    'skills/shop': null,
    'skills/buy/SKILL.md': skillFile('buy', 'Handles shop work.', body),
  });

  test.each<[string, Files, string]>([
    ['renamed', renamed('SOUP'), 'pass'],
    ['renamed and broken', renamed('MUD'), 'fail'],
    ['deleted, and no longer listed', { ...menu(says('soup', 'SOUP')), 'skills/shop': null }, 'fail'],
  ])('when that is %s', async (_, change, verdict) => {
    expect(await verdictOf(base, change)).toBe(verdict);
  });
});
