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
  expect(broken.problems).toMatchObject([{ level: 'warning', code: 'syntax', file: MARKETPLACE, line: 2 }]);
  expect(broken.catalogs).toMatchObject([{ name: 'all' }]);
  const manifest = { plugins: [{ name: 'p', source: '.', skills: ['skills/a', 'skills/gone', '../up'] }] };
  expect((await load({ ...skills('skills/a'), [MARKETPLACE]: manifest })).codes).toEqual([
    'missing-skill',
    'missing-skill',
  ]);
});
