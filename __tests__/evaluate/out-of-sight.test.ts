// Cases and checks that are written in the tree and would not run. Real git, and an agent with no model.
import { describe, expect, test } from 'vitest';
import { type Files, skillFile } from '../support/folders.js';
import { negative, suite } from '../support/library.js';
import { pullRequest } from '../support/literal-agent.js';

const [EVALS, ATTIC] = ['skills/menu/evals/evals.json', 'attic/old.json'];
const says = (id: string, prompt: string) => ({ id, prompt, assertions: [{ contains: 'SOUP' }] });
const STARTER = says('starter', 'Write a menu that opens with a soup of crème fraîche and leeks');
const LUNCH = says('lunch', 'Plan a light menu for the garden party');
const SKILL = { 'skills/menu/SKILL.md': skillFile('menu', 'Handles menu work.', 'SOUP') };
const BASE = { ...SKILL, [EVALS]: suite(STARTER, LUNCH) };
const dropped = ({ cases }) => cases.filter(({ fault }) => fault?.dropped).map(({ file }) => file);

describe('a suite that moves to where it is not looked for', () => {
  const folded = `evals:
  - prompt: >-
      Write a menu that opens with
      a soup of crème fraîche and leeks
  - prompt: Plan a light menu
      for the garden party
`;

  test.each<[string, string, Files[string]]>([
    ['half of its cases are deleted', ATTIC, suite(LUNCH)],
    ['its last prompt is reworded', ATTIC, suite({ ...LUNCH, prompt: 'Plan a small menu for the garden party' })],
    ['its prompts are folded', 'attic/old.yaml', folded],
    ['its letters are escaped', ATTIC, JSON.stringify(suite(STARTER)).replace('è', '\\u00e8').replace('î', '\\u00ee')],
  ])('drops out although %s', async (_, file, text) => {
    const record = await pullRequest(BASE, { [EVALS]: null, [file]: text });
    expect([record.verdict, dropped(record)]).toEqual(['inconclusive', [file]]);
  });

  test.each<[string, Files]>([
    ['a file with no case', { [ATTIC]: '# Nothing is left.\n' }],
    ['another suite', { [ATTIC]: suite(says('dinner', 'Suggest a menu of three courses')) }],
    [
      'data that quotes one prompt',
      {
        'site/tour.json': JSON.stringify({
          title: 'Guided tour, chapter seven',
          caption: 'Visitors type this sentence while the narrator explains each button',
          example: LUNCH.prompt,
        }),
      },
    ],
  ])('is plainly deleted if the change adds only %s', async (_, added) => {
    expect((await pullRequest(BASE, { [EVALS]: null, ...added })).verdict).toBe('skipped');
  });
});

describe('a suite of near misses alone', () => {
  const [[path, text]] = Object.entries(SKILL);
  const OUTSIDE = 'evals/menu/evals.json';
  const misses = suite(negative('rent', 'Work out my rent'));
  const base = { ...SKILL, [OUTSIDE]: misses, 'skills/shop/SKILL.md': skillFile('shop', 'Handles shop work.', 'LIST') };
  const RENAMED = { [path]: null, 'skills/carte/SKILL.md': text.replace('name: menu', 'name: carte') };

  test.each<[string, Files]>([
    ['deleted', { [path]: null }],
    ['renamed', RENAMED],
  ])('drops out if it stays behind when its skill is %s', async (_, change) => {
    const record = await pullRequest(base, change);
    expect([record.verdict, dropped(record)]).toEqual(['inconclusive', [OUTSIDE]]);
  });

  test.each<[string, Files]>([
    ['follows its skill', { ...RENAMED, [OUTSIDE]: null, 'evals/carte/evals.json': misses }],
    ['is linked', { ...RENAMED, 'skill-evals.yaml': `link: { ${OUTSIDE}: skills/carte }` }],
    ['becomes the shared negatives', { [path]: null, [OUTSIDE]: null, 'evals/negatives.json': misses }],
  ])('passes if it %s', async (_, change) => {
    expect((await pullRequest(base, change)).verdict).toBe('pass');
  });
});

describe('a misspelt key', () => {
  const DINNER = { id: 'dinner', prompt: 'Suggest a menu of three courses' };
  const SLIP = { ...DINNER, asertions: [{ contains: 'SOUP' }] };
  const FIRES = { ...DINNER, should_trigger: true };

  test.each<[string, Files, object[]]>([
    ['the checks of a new case', BASE, [STARTER, LUNCH, SLIP]],
    ['the checks of a new suite', SKILL, [STARTER, SLIP]],
    ['the first checks of an old case', { ...SKILL, [EVALS]: suite(FIRES) }, [{ ...FIRES, ...SLIP }]],
    ['a new trigger', BASE, [STARTER, { ...LUNCH, should_triger: true }]],
    ['old checks and new ones', BASE, [{ ...LUNCH, assertions: undefined, ...FIRES, ...SLIP, id: 'lunch' }, SLIP]],
  ])('is red, once, where it hides %s', async (_, base, cases) => {
    const record = await pullRequest(base, { [EVALS]: suite(...cases) });
    expect([record.verdict, dropped(record)]).toEqual(['inconclusive', [EVALS]]);
  });

  test.each<[string, object[], object[]]>([
    ['the base has it', [SLIP], [SLIP, LUNCH]],
    ['it is no check', [], [{ ...LUNCH, tagz: ['light'] }]],
  ])('does not block where %s', async (_, before, after) => {
    const base = { ...SKILL, [EVALS]: suite(STARTER, ...before) };
    expect((await pullRequest(base, { [EVALS]: suite(STARTER, ...after) })).verdict).toBe('pass');
  });
});
