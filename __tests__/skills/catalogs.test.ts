import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { load, skillAt } from '../suites/load.js';
import { type Files, folder } from '../support/folders.js';

const MARKETPLACE = '.claude-plugin/marketplace.json';
const skills = (...paths: string[]): Files => Object.assign({}, ...paths.map((path) => skillAt(path)));

async function catalogs(files: Files | string) {
  const project = await load(files);
  return Object.fromEntries(project.catalogs.map(({ name, skills }) => [name, skills.map(({ path }) => path)]));
}

it('makes one catalog of all skills where there is no manifest', async () => {
  expect(await catalogs(skills('skills/a', 'b'))).toEqual({ all: ['b', 'skills/a'] });
});

it('makes a catalog of each plugin in a manifest, however it names its skills', async () => {
  const root = folder({
    ...skills('skills/a', 'skills/b', 'skills/unlisted', 'plugins/two/skills/c', 'plugins/three/lib/d'),
    'plugins/three/.claude-plugin/plugin.json': { skills: './lib/' },
    [MARKETPLACE]: {
      plugins: [
        { name: 'one', source: './', skills: ['./skills/a', 'skills\\b'] },
        { name: 'two', source: './plugins/two' },
        { name: 'three', source: { source: 'local', path: './plugins/three' } },
        { name: 'linked', source: './plugins/linked' },
        { name: 'remote', source: { source: 'github', repo: 'o/r' } },
      ],
    },
  });
  mkdirSync(join(root, 'plugins/linked/skills'), { recursive: true });
  symlinkSync('../../../skills/a', join(root, 'plugins/linked/skills/a'));
  expect(await catalogs(root)).toEqual({
    one: ['skills/a', 'skills/b'],
    two: ['plugins/two/skills/c'],
    three: ['plugins/three/lib/d'],
    linked: ['skills/a'],
  });
});

it('holds out what a root plugin does not publish, and not what lies beside a nested one', async () => {
  const files = skills('skills/a', 'staging/b', 'p/skills/c');
  expect(await catalogs({ ...files, '.claude-plugin/plugin.json': { name: 'kit' } })).toEqual({ kit: ['skills/a'] });
  expect(await catalogs({ ...files, 'p/.claude-plugin/plugin.json': { name: 'p' } })).toEqual({
    p: ['p/skills/c'],
    all: ['skills/a', 'staging/b'],
  });
});

it('never installs two skills of one name together', async () => {
  expect(await catalogs(skills('.claude/skills/a', 'skills/a', 'skills/b'))).toEqual({
    all: ['skills/a', 'skills/b'],
    'all (2)': ['.claude/skills/a', 'skills/b'],
  });
});

it('warns of a manifest that is broken or lists a missing skill', async () => {
  const broken = await load({ ...skills('skills/a'), [MARKETPLACE]: '{\n "plugins": [' });
  expect(broken.problems).toMatchObject([{ level: 'warning', code: 'bad-manifest', file: MARKETPLACE, line: 2 }]);
  expect(broken.catalogs).toMatchObject([{ name: 'all' }]);
  const manifest = { plugins: [{ name: 'p', source: '.', skills: ['skills/a', 'skills/gone', '../up'] }] };
  expect((await load({ ...skills('skills/a'), [MARKETPLACE]: manifest })).codes).toEqual([
    'missing-skill',
    'missing-skill',
  ]);
});

const PLUGIN = '.claude-plugin/plugin.json';
const offering = (plugin: object) => ({ plugins: [{ name: 'p', source: './', ...plugin }] });
const OTHERS = { ...skills('skills/a', 'skills/b', 'tests/mock'), 'skills/lower/README.md': 'x' };

it.each([
  [MARKETPLACE, '[]', 'bad-manifest'],
  [MARKETPLACE, '', 'bad-manifest'],
  [MARKETPLACE, `${JSON.stringify(offering({})).slice(0, -1)},}`, 'bad-manifest'],
  [MARKETPLACE, { plugin: offering({}).plugins }, 'bad-manifest'],
  [MARKETPLACE, { plugins: { p: './' } }, 'bad-manifest'],
  [MARKETPLACE, { plugins: ['./'] }, 'bad-manifest'],
  [MARKETPLACE, offering({ name: undefined }), 'bad-manifest'],
  [MARKETPLACE, offering({ source: undefined, sorce: './' }), 'bad-manifest'],
  [MARKETPLACE, offering({ source: { source: 'local' } }), 'bad-manifest'],
  [MARKETPLACE, offering({ source: ['./'] }), 'bad-manifest'],
  [MARKETPLACE, offering({ source: './gone' }), 'missing-skill'],
  [MARKETPLACE, offering({ skils: ['./skills/a'] }), 'bad-manifest'],
  [MARKETPLACE, offering({ Skills: ['./skills/a'] }), 'bad-manifest'],
  [MARKETPLACE, offering({ skills: null }), 'bad-manifest'],
  [MARKETPLACE, offering({ skills: { a: './skills/a' } }), 'bad-manifest'],
  [MARKETPLACE, offering({ skills: ['./skills/a', { path: './skills/b' }] }), 'bad-manifest'],
  [MARKETPLACE, offering({ skills: ['./skills/a', './skills/lower'] }), 'missing-skill'],
  [MARKETPLACE, offering({ skills: ['./skills/lower/README.md'] }), 'missing-skill'],
  [PLUGIN, '{ "name": ', 'bad-manifest'],
  [PLUGIN, { name: 'p', skill: './skills' }, 'bad-manifest'],
  [PLUGIN, { name: 'p', skills: 3 }, 'bad-manifest'],
  [PLUGIN, { name: 'p', skills: './skils' }, 'missing-skill'],
])('warns once of %s with %j', async (file, manifest, code) => {
  const { problems } = await load({ ...OTHERS, [file]: manifest });
  expect(problems).toMatchObject([{ level: 'warning', code, file }]);
  expect((await load({ ...OTHERS, [file]: manifest }, { exclude: [file] })).problems).toEqual([]);
});

it("checks each agent's manifest, and not only the one that gives the catalog", async () => {
  const { problems } = await load({
    ...OTHERS,
    [MARKETPLACE]: offering({ skills: ['./skills/a'] }),
    '.cursor-plugin/marketplace.json': '{',
    '.codex-plugin/plugin.json': { name: 'p', skills: ['./skills/c'] },
  });
  expect(problems.map(({ file, code }) => [file, code]).sort()).toEqual([
    ['.codex-plugin/plugin.json', 'missing-skill'],
    ['.cursor-plugin/marketplace.json', 'bad-manifest'],
  ]);
});

it('warns of a manifest in UTF-16', async () => {
  const manifest = Buffer.from(`\uFEFF${JSON.stringify(offering({}))}`, 'utf16le');
  expect((await load({ ...OTHERS, [MARKETPLACE]: manifest })).codes).toEqual(['bad-manifest']);
});

it('words a fault the same wherever it stands', async () => {
  const faulty = { name: 'q', source: './', skills: [7, './gone'] };
  const messages = async (plugins: object[]) =>
    (await load({ ...OTHERS, [MARKETPLACE]: { plugins } })).problems.map(({ message }) => message);
  expect(await messages([faulty])).toHaveLength(2);
  expect(await messages([...offering({}).plugins, faulty])).toEqual(await messages([faulty]));
});

it.each([
  [MARKETPLACE, offering({ skills: ['./skills/a'] })],
  [MARKETPLACE, offering({ skills: [] })],
  [MARKETPLACE, { plugins: [] }],
  [MARKETPLACE, offering({ skills: ['./tests/mock'] })],
  [MARKETPLACE, offering({ source: './skills/lower' })],
  [MARKETPLACE, offering({ source: { source: 'npm', package: 'p' }, skills: ['./far'] })],
  [MARKETPLACE, { ...offering({ source: './a' }), metadata: { pluginRoot: './skills' } }],
  ['marketplace.json', { price: 3 }],
  ['plugin.json', '{ "id": "panel", // of a dashboard\n }'],
])('has nothing against %s with %j', async (file, manifest) => {
  expect((await load({ ...OTHERS, [file]: manifest })).problems).toEqual([]);
});
