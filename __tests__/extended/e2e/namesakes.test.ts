// Two plugins with a skill of one name, in the real Claude Code, against a scripted model.
import { expect, test } from 'vitest';
import { fire, say } from '../../servers/model.js';
import { run, scriptedModel } from '../../support/cli.js';
import { folder, repository, skillFile, writeFiles } from '../../support/folders.js';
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
