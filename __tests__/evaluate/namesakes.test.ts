// A skill beside a translation or a built copy of the same name. Real git, and an agent with no model.
import { describe, expect, test } from 'vitest';
import { skillFile } from '../support/folders.js';
import { byId, negative, positive, suite } from '../support/library.js';
import { pullRequest } from '../support/literal-agent.js';

const menu = (body = 'SOUP') => skillFile('menu', 'Handles menu work. Handles dinner too.', body);
const SOUP = suite({ id: 'soup', prompt: 'Plan a starter', assertions: [{ contains: 'SOUP' }] });
const shop = (description: string, ...cases: object[]) => ({
  'skills/shop/SKILL.md': skillFile('shop', description),
  'skills/shop/evals/evals.json': suite(positive('shop', 'shop now'), ...cases),
});

describe.each([
  ['skills/menu', 'docs/fr/skills/menu'],
  ['skills/menu', 'french/menu'],
  ['.claude/skills/menu', 'i18n/fr/menu'],
  ['src/menu', 'dist/menu'],
])('%s with a copy in %s', (home, copy) => {
  const original = { [`${home}/SKILL.md`]: menu() };
  const translated = { [`${copy}/SKILL.md`]: skillFile('menu', 'Compose le repas.', 'SOUP') };
  const evals = { 'evals/menu/evals.json': SOUP };

  test('keeps its suite when the copy is added', async () => {
    expect((await pullRequest({ ...original, ...evals }, translated)).verdict).toBe('skipped');
  });

  test('is tested by that suite', async () => {
    const record = await pullRequest({ ...original, ...evals, ...translated }, { [`${home}/SKILL.md`]: menu('CAKE') });
    expect(byId(record, (each) => each.standing)).toEqual({ soup: 'regressed' });
  });

  test("is the one beside which another skill's routing is tested", async () => {
    const base = { ...original, ...translated, ...shop('Handles shop work.') };
    const wider = 'Handles shop work. Handles dinner too.';
    expect((await pullRequest(base, shop(wider, negative('dinner', 'dinner now')))).verdict).toBe('pass');
    expect((await pullRequest(base, shop(wider, positive('dinner', 'dinner now')))).verdict).toBe('fail');
  });
});
