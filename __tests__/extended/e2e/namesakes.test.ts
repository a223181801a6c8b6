// Two plugins with a skill of one name, in the real Claude Code, against a scripted model.
import { describe, expect, test } from 'vitest';
import { fire, say } from '../../servers/model.js';
import { run, scriptedModel } from '../../support/cli.js';
import { commit, folder, git, repository, skillFile, writeFiles } from '../../support/folders.js';
import { byId, suite } from '../../support/library.js';

const plugin = (name: string, manifest = {}) => ({
  [`${name}/.claude-plugin/plugin.json`]: { name, ...manifest },
  [`${name}/skills/review/SKILL.md`]: skillFile('review', `Reviews the ${name}.`, `Look at the ${name}.`),
});
const market = (evals: Record<string, object>, manifest = {}) => ({
  '.claude-plugin/marketplace.json': {
    name: 'house',
    owner: { name: 'House' },
    plugins: ['kitchen', 'bar'].map((name) => ({ name, source: `./${name}` })),
  },
  ...plugin('kitchen', manifest),
  ...plugin('bar'),
  'kitchen/skills/menu/SKILL.md': skillFile('menu', 'Plans meals.'),
  'kitchen/skills/shop/SKILL.md': skillFile('groceries', 'Buys food.'),
  ...Object.fromEntries(Object.entries(evals).map(([name, each]) => [`kitchen/skills/${name}/evals/evals.json`, each])),
});
const reviewing = () =>
  scriptedModel(({ results, skills, raw }) =>
    results.length === 0
      ? fire(raw.includes('Buy eggs') ? 'kitchen:shop' : Object.keys(skills).find((name) => name.endsWith(':review')))
      : say(raw.includes('Look at the bar') ? 'Bar.' : 'Kitchen.'),
  );
const job = { id: 'job', prompt: 'Cook.', assertions: [{ contains: 'Bar' }] };
const said = (record, code) => record.problems.filter((each) => each.code === code).map(({ message }) => message);

test("a sibling with a prefix is that plugin's, and an edit to it runs the case", async () => {
  const root = repository(market({ menu: suite({ ...job, siblings: ['bar:review'] }) }));
  const { env } = await reviewing();
  const { record } = await run(root, [], env);
  expect(byId(record)).toEqual({ job: 'passed' });
  expect(said(record, 'missing-sibling')).toEqual([expect.stringContaining('will not have kitchen/skills/review')]);
  writeFiles(root, { 'bar/skills/review/SKILL.md': skillFile('review', 'Reviews the bar.', 'Leave.') });
  expect((await run(root, ['--base', 'main'], env)).status).toBe(1);
});

test("the report names a dependency's skill that is left out", async () => {
  const root = folder(market({ menu: suite(job) }, { dependencies: ['bar'] }));
  const { record } = await run(root, [], (await reviewing()).env);
  expect(said(record, 'missing-sibling')).toEqual([expect.stringContaining('will not have bar/skills/review')]);
});

test("a case errors if it lists its own skill's namesake", async () => {
  const root = folder(market({ review: suite({ ...job, siblings: ['bar:review'] }) }));
  const { record } = await run(root, [], (await reviewing()).env);
  expect(record.cases[0].trials[0].error.message).toContain('only one of each name');
});

test("a routing case does not pass on another plugin's namesake", async () => {
  const expecting = (id: string, name: string, prompt = id) => ({ id, prompt, expected_skill: name });
  const cases = [
    expecting('own', 'kitchen:review'),
    expecting('other', 'bar:review'),
    expecting('declared', 'kitchen:groceries', 'Buy eggs'),
  ];
  const { record } = await run(folder(market({ menu: suite(...cases) })), [], (await reviewing()).env);
  expect(byId(record)).toEqual({ own: 'passed', declared: 'passed' });
  expect(said(record, 'unknown-skill')).toEqual([expect.stringContaining('"bar:review", which has a namesake')]);
});

test("a frontmatter's name tells namesakes apart, in a skill's suite and at the root", async () => {
  const cases = suite(
    ...['kitchen', 'bar'].map((id) => ({ id, prompt: `Check the ${id}`, expected_skill: `${id}-review` })),
  );
  const declared = Object.fromEntries(
    ['kitchen', 'bar'].map((name) => [
      `${name}/skills/review/SKILL.md`,
      skillFile(`${name}-review`, `Reviews the ${name}.`),
    ]),
  );
  const model = await scriptedModel(({ raw }) =>
    fire(raw.includes('Reviews the bar') ? 'bar:review' : 'kitchen:review'),
  );
  const catalogs = async (files) =>
    byId((await run(folder({ ...files, ...declared }), [], model.env)).record, (each) => [each.outcome, each.catalog]);
  const kitchen = ['passed', 'kitchen'];
  expect(await catalogs(market({ menu: cases }))).toEqual({ kitchen });
  expect(await catalogs({ ...market({}), 'evals/evals.json': cases })).toEqual({ kitchen, bar: ['passed', 'bar'] });
});

test.each([
  ['another plugin', 'cellar', 0, /nothing to evaluate/],
  ["the suite's plugin", 'kitchen', 3, /has a\s+namesake/],
])('a change adds a namesake of an expected skill to %s', async (_, home, status, said) => {
  const { 'kitchen/skills/review/SKILL.md': __, ...files } = market({
    menu: suite({ id: 'other', prompt: 'Check the bar', expected_skill: 'bar:review' }),
  });
  const plugins = ['cellar', 'kitchen', 'bar'].map((name) => ({ name, source: `./${name}` }));
  const root = repository({
    ...files,
    '.claude-plugin/marketplace.json': { name: 'house', owner: { name: 'House' }, plugins },
    'cellar/.claude-plugin/plugin.json': { name: 'cellar' },
    'cellar/skills/wine/SKILL.md': skillFile('wine', 'Picks wine.'),
  });
  writeFiles(root, plugin(home));
  const model = await scriptedModel(({ skills }) => ('bar:review' in skills ? fire('bar:review') : say('No.')));
  const result = await run(root, ['--base', 'main'], model.env);
  expect([result.status, result.stdout]).toEqual([status, expect.stringMatching(said)]);
  if (status === 0) expect(byId((await run(root, [], model.env)).record)).toEqual({ other: 'passed' });
});

describe('a pull request', () => {
  const choosing = () =>
    scriptedModel(({ skills, results, raw }) => {
      const wanted = raw.includes('Check the kitchen') ? 'Reviews the kitchen.' : 'Reviews the bar.';
      const name = Object.keys(skills).find((each) => skills[each] === wanted);
      if (results.length === 0 && name) return fire(name);
      return say(raw.includes('Look at the bar') ? 'Bar.' : 'No.');
    });
  const expecting = (name: string, place = 'bar') =>
    suite({ id: 'r', prompt: `Check the ${place}`, expected_skill: name });
  const rootCase = (...given: Parameters<typeof expecting>) => ({ 'evals/evals.json': expecting(...given) });
  const needing = (name: string) => ({ 'kitchen/skills/menu/evals/evals.json': suite({ ...job, siblings: [name] }) });
  const review = (home: string) => `${home}/skills/review/SKILL.md`;
  const broken = (home: string, name = 'review') => ({
    [`${home}/skills/${name}/SKILL.md`]: skillFile(name, 'Other.', `Look at the ${home}.`),
  });
  const renamed = (home: string, name: string) => ({
    [review(home)]: null,
    [`${home}/skills/${name}/SKILL.md`]: skillFile(name, `Reviews the ${home}.`, `Look at the ${home}.`),
  });
  const pub = {
    'bar/.claude-plugin/plugin.json': { name: 'pub' },
    '.claude-plugin/marketplace.json': {
      name: 'house',
      owner: { name: 'House' },
      plugins: [
        { name: 'kitchen', source: './kitchen' },
        { name: 'pub', source: './bar' },
      ],
    },
  };
  const wine = { 'bar/skills/wine/SKILL.md': skillFile('wine', 'Picks wine.') };

  test.each([
    [
      'breaks one namesake and renames the other',
      rootCase('kitchen:review', 'kitchen'),
      { ...broken('kitchen'), ...renamed('bar', 'taste') },
      1,
    ],
    ['renames the other namesake', rootCase('kitchen:review', 'kitchen'), renamed('bar', 'taste'), 0],
    [
      'renames the expected one, and its case',
      rootCase('bar:review'),
      { ...renamed('bar', 'taste'), ...rootCase('taste') },
      0,
    ],
    ['points a case at the wrong namesake', rootCase('bar:review'), rootCase('kitchen:review'), 1],
    ['renames the plugin of an expected one', rootCase('bar:review'), pub, 3],
    ['renames that plugin, and the case', rootCase('bar:review'), { ...pub, ...rootCase('pub:review') }, 0],
    ['deletes the expected one', { ...wine, ...rootCase('bar:review') }, { [review('bar')]: null }, 3],
    ['deletes a sibling', { ...wine, ...needing('bar:review') }, { [review('bar')]: null }, 3],
    ["renames a sibling's namesake", needing('bar:review'), renamed('kitchen', 'taste'), 0],
    ["renames a sibling's plugin, and the case", needing('bar:review'), { ...pub, ...needing('pub:review') }, 0],
    [
      "breaks the one that its plugin's own suite expects",
      { 'bar/evals/evals.json': expecting('review') },
      broken('bar'),
      1,
    ],
  ])('that %s', async (_, base, change, status) => {
    const root = repository({ ...market({}), ...base });
    git(root, 'checkout', '-qb', 'change');
    commit(root, change, 'Change');
    const mode = 'kitchen/skills/menu/evals/evals.json' in base ? 'behavior' : 'routing';
    const result = await run(root, ['--base', 'main', '--mode', mode], (await choosing()).env);
    expect(result.status, result.stdout + result.stderr).toBe(status);
  });

  test('that makes a bare name ambiguous is told so', async () => {
    const { [review('kitchen')]: added, ...files } = market({});
    const root = repository({ ...files, ...rootCase('review') });
    writeFiles(root, { [review('kitchen')]: added });
    const { record } = await run(root, ['--base', 'main'], (await choosing()).env);
    expect(said(record, 'ambiguous-skill')).toEqual([expect.stringContaining('put to kitchen:review')]);
  });
});
