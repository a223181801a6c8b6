// A file that a trial has is an input wherever a text may mean it.
import { describe, expect, test } from 'vitest';
import { type Files, skillFile } from '../../support/folders.js';
import { evals, fires, idsOf, job, selectChange } from './projects.js';

const ROOT = ['$', '{CLAUDE_PLUGIN_ROOT}'].join('');
const MANIFEST = '.claude-plugin/plugin.json';
const skill = (name: string, body: string, prompt = name) => ({
  [`skills/${name}/SKILL.md`]: skillFile(name, `Handles ${name}.`, body),
  [`skills/${name}/evals/evals.json`]: evals(fires(`${name}-fires`, prompt), job(name, 'Do it')),
});
const TABLE = 'docs/formats/table.md';
const KITCHEN: Files = {
  [MANIFEST]: { name: 'kitchen' },
  'README.md': 'A plugin.',
  [TABLE]: 'A table.',
  'docs/history.md': 'Long ago.',
  'templates/list.md': 'A list.',
  'skills/shop/prices.csv': '1',
  'skills/shop/convert.py': '',
  ...skill('menu', 'Cook.'),
  ...skill('shop', `Fill in ${ROOT}/templates/list.md.`),
};
const under = (place: string, files: Files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [place + path, content]));
const selectedBy = async (files: Files, file: string, place = 'p/') => {
  const base = under(place, { ...KITCHEN, ...files });
  return idsOf(await selectChange(base, { [place + file]: `${base[place + file]}\nMore.` }));
};
const viaDocument = (text: string) => ({ ...skill('menu', `Read ${ROOT}/docs/steps.md`), 'docs/steps.md': text });
const viaScript = (text: string) => ({ 'skills/menu/run.py': text });

describe('a skill runs on an edit to a file that it may mean', () => {
  test.each<[string, Files, string?]>([
    ['by a bare path', viaDocument('Read `formats/table.md` for the layout.')],
    ["by a path from the plugin's folder", skill('menu', `Read ${TABLE}.`)],
    ['by its name', skill('menu', 'The layout is in **table.md**.')],
    ['by its name after an @', skill('menu', 'Follow @table.md')],
    ['by its stem', skill('menu', 'Lay it out as `table` says.')],
    ['by its stem, called a template', skill('menu', 'Fill in the table template.')],
    ['by its folder', viaDocument('Pick one from formats/.')],
    ['by its folder, in words', skill('menu', 'Pick one from the formats folder.')],
    ['by a glob', skill('menu', 'Read formats/*.md')],
    ['by a glob with no folder', viaDocument('Read every *.md here.')],
    ['by a placeholder', skill('menu', 'Read <plugin>/docs/formats/<kind>.md')],
    ['with backslashes', skill('menu', 'Read docs\\formats\\table.md')],
    [
      'with a space in its name',
      { ...skill('menu', 'Read "Week plan.md"'), 'docs/Week plan.md': '' },
      'docs/Week plan.md',
    ],
    ['by its stem in code', viaScript('read(top, "table" + ending)')],
    ['through a file that it only may mean', { ...skill('menu', 'Read a.md'), 'docs/a.md': 'Then table.md' }],
    ['in a dot folder', { ...skill('menu', 'Read units.json'), '.data/units.json': '{}' }, '.data/units.json'],
  ])('%s', async (_, files, file = TABLE) => {
    expect(await selectedBy(files, file)).toEqual({ routing: [], behavior: ['menu'] });
  });

  test.each<[string, Files, string]>([
    ['that another skill names outright', skill('menu', 'Fill in list.md.'), 'templates/list.md'],
    ['in another skill', skill('menu', 'Look it up in prices.csv.'), 'skills/shop/prices.csv'],
    ["that is another skill's module", viaScript('import convert'), 'skills/shop/convert.py'],
    [
      'of a skill that such a file tells the agent to use',
      { ...skill('menu', 'Read table.md'), [TABLE]: 'Use the shop skill.' },
      'skills/shop/prices.csv',
    ],
  ])('%s', async (_, files, file) => {
    for (const place of files[TABLE] ? ['p/'] : ['', 'p/']) {
      expect((await selectedBy(files, file, place)).behavior).toEqual(['menu', 'shop']);
    }
  });

  test('by a bare path in a document, for a plugin at the root and for a loose skill', async () => {
    const rooted = viaDocument('Read `formats/table.md`.');
    const loose = { ...rooted, ...skill('menu', 'Read ../../docs/steps.md') };
    expect((await selectedBy(rooted, TABLE, '')).behavior).toEqual(['menu']);
    expect(idsOf(await selectChange({ ...loose, [TABLE]: '' }, { [TABLE]: '1' })).behavior).toEqual(['menu']);
  });
});

describe('a document that a loose skill names', () => {
  const selected = async (document: string, text: string, file: string) => {
    const base = {
      ...skill('menu', `Read ../../${document}`),
      [document]: text,
      'data/terms.md': 'Read ../far/a.md',
      [file]: '',
    };
    return idsOf(await selectChange(base, { [file]: 'More.' })).behavior;
  };

  test.each([
    ['common/guide.md', 'Read ../data/terms.md', 'data/terms.md'],
    ['STYLE.md', 'Read [the terms](TERMS.md).', 'TERMS.md'],
  ])('leads from %s to a file outside its folder', async (document, text, file) => {
    expect(await selected(document, text, file)).toEqual(['menu']);
  });

  test.each([
    ['from a README', 'README.md', 'Read ./data/terms.md', 'data/terms.md'],
    ['to a whole folder', 'common/guide.md', 'Read ../data', 'data/terms.md'],
    ['out of a second folder', 'common/guide.md', 'Read ../data/terms.md', 'far/a.md'],
    ['by a bare path at the root', 'STYLE.md', 'Edit package.json', 'package.json'],
  ])('does not lead %s', async (_, document, text, file) => {
    expect(await selected(document, text, file)).toEqual([]);
  });
});

describe("the package.json above a skill's script", () => {
  const withScript = (name: string): Files => ({
    'package.json': '{}',
    'tools/list.mjs': '',
    ...skill('shop', `Run ${ROOT}/tools/list.mjs`),
    [`skills/menu/scripts/${name}`]: '',
  });

  test.each(['p/', ''])('decides how Node reads it, in a plugin at "%s"', async (place) => {
    expect((await selectedBy(withScript('plan.js'), 'package.json', place)).behavior).toEqual(['menu', 'shop']);
  });

  test.each<[string, Files]>([
    ['the script is Python', withScript('plan.py')],
    ['the skill has its own', { ...withScript('plan.js'), 'skills/menu/package.json': '{}' }],
  ])('plays no part where %s', async (_, files) => {
    expect((await selectedBy(files, 'package.json')).behavior).toEqual(['shop']);
  });
});

describe('it does not run on an edit to', () => {
  test.each<[string, Files, string, string]>([
    ['the README, which it speaks of', skill('menu', 'Update README.md'), 'README.md', 'p/'],
    ['a document that nothing means', viaDocument('Read table.md. Know your history.'), 'docs/history.md', 'p/'],
    ['a file of the repository that its trials lack', skill('menu', `Read ${TABLE}`), TABLE, ''],
    ['a namesake of its own file', { ...skill('menu', 'Read table.md'), 'skills/menu/table.md': '' }, TABLE, 'p/'],
  ])('%s', async (_, files, file, place) => {
    expect(await selectedBy(files, file, place)).toEqual({ routing: [], behavior: [] });
  });
});

describe('routing runs on an edit to', () => {
  const described = (name: string, body: string, more = '') =>
    `---\nname: ${name}\ndescription: Works.\n${more}---\n${body}`;
  const WEEK = { ...skill('menu', 'Cook.', '/kitchen:week for two'), 'commands/week.md': described('week', 'Go.') };
  const CHEF = { 'settings.json': { agent: 'chef' }, 'agents/chef.md': described('chef', 'Cook.') };
  const ALL = ['menu', 'menu-fires', 'shop', 'shop-fires'];
  test.each<[string, Files, string, string[]]>([
    ['the command that a prompt calls', WEEK, 'commands/week.md', ['menu-fires']],
    ['what that may mean', { ...WEEK, 'commands/week.md': described('week', 'Read table.md') }, TABLE, ['menu-fires']],
    [
      'a command that the manifest gives its name',
      {
        ...WEEK,
        [MANIFEST]: { name: 'kitchen', commands: { week: { source: './a.md' } } },
        'a.md': described('a', ''),
      },
      'a.md',
      ['menu-fires'],
    ],
    ['the main agent', CHEF, 'agents/chef.md', ALL],
    [
      'a main agent that the manifest names by its frontmatter',
      { [MANIFEST]: { name: 'kitchen', settings: { agent: 'kitchen:chef' } }, 'agents/a.md': described('chef', '') },
      'agents/a.md',
      ALL,
    ],
    [
      'a skill that the main agent has loaded',
      { ...CHEF, 'agents/chef.md': described('chef', '', 'skills: [shop]\n') },
      'skills/shop/SKILL.md',
      ALL,
    ],
    [
      'what a hook in the manifest may read',
      { [MANIFEST]: { name: 'kitchen', hooks: { Stop: [{ hooks: [{ command: 'cat "$1"/table.md' }] }] } } },
      TABLE,
      ALL,
    ],
    [
      'what a hook may read',
      { 'hooks/hooks.json': { hooks: { Stop: [{ hooks: [{ command: 'cat "$(find . -name table.md)"' }] }] } } },
      TABLE,
      ALL,
    ],
  ])('%s', async (_, files, file, routing) => {
    expect((await selectedBy(files, file)).routing).toEqual(routing);
  });

  test('no other subagent', async () => {
    expect((await selectedBy({ ...CHEF, 'agents/a.md': described('a', '') }, 'agents/a.md')).routing).toEqual([]);
  });
});
