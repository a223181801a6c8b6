import { expect, test } from 'vitest';
import { References } from '../../../src/plan/inputs/references.js';
import { folder } from '../../support/folders.js';

const MODULES = ['other', 'lib/__init__', 'lib/fmt', 'lib/labels', 'lib/deep/__init__', 'lib/deep/low', 'unused'];

test('a module is reached although data lies beside it under the same name', () => {
  const files = { 'menu/SKILL.md': 'Run ../run.py', 'run.py': 'import config', 'config.json': '{}', 'config.py': '' };
  const references = new References({ root: folder(files), files: Object.keys(files) });
  expect(references.from('menu', ['menu/SKILL.md']).files).toContain('config.py');
});

test.each<[string, Record<string, string>, string[]]>([
  ['a module of a package', { run: 'from lib.fmt import render' }, ['lib/__init__', 'lib/fmt']],
  ['several on a line', { run: 'import os, other as o  # unused, for now' }, ['other']],
  [
    'what a package imports',
    { run: 'import lib.fmt', 'lib/__init__': 'from .labels import A' },
    ['lib/__init__', 'lib/fmt', 'lib/labels'],
  ],
  [
    'absolute imports in a package',
    { run: 'import lib.fmt', 'lib/fmt': 'import lib.labels, other' },
    ['lib/__init__', 'lib/fmt', 'lib/labels', 'other'],
  ],
  [
    'names from a folder above',
    { run: 'import lib.deep.low', 'lib/deep/low': 'from .. import (\n  fmt,\n  labels,\n)' },
    ['lib/__init__', 'lib/deep/__init__', 'lib/deep/low', 'lib/fmt', 'lib/labels'],
  ],
])('a script reaches %s', (_, texts, reached) => {
  const fileOf = (name: string) => `tools/${name}.py`;
  const files = {
    'menu/SKILL.md': 'Run ../tools/run.py',
    ...Object.fromEntries(['run', ...MODULES].map((name) => [fileOf(name), texts[name] ?? ''])),
  };
  const references = new References({ root: folder(files), files: Object.keys(files) });
  expect(references.from('menu', ['menu/SKILL.md']).files.sort()).toEqual([...reached, 'run'].map(fileOf));
});
