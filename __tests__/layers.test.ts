// Holds src/ to the order of layers and the paths that docs/architecture.md shows.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { PROJECT } from './support/paths.js';

const SOURCE = join(PROJECT, 'src');
const page = readFileSync(join(PROJECT, 'docs/architecture.md'), 'utf8');
const rows = /^## Layers$.*?^```\n(.*?)^```/ms.exec(page)?.[1].trim().split('\n') ?? [];
const ORDER = rows.flatMap((row) => row.split(/ {2,}/).slice(0, -1));
const FILES = globSync('*/**/*.{ts,js,mjs}', { cwd: SOURCE });

/** Static, dynamic and type imports alike. */
function importsAgainstTheOrder(file: string, text: string) {
  const rank = (path: string) => ORDER.indexOf(path.split('/')[0]);
  return [...text.matchAll(/(?:\bfrom|\bimport)\s*\(?\s*['"](\.[^'"]*)['"]/g)]
    .map(([, path]) => relative(SOURCE, join(SOURCE, dirname(file), path)).replaceAll(sep, '/'))
    .filter((target) => !target.startsWith('../') && rank(target) < rank(file))
    .map((target) => `${file} imports ${target}`);
}

test('the order names each folder of src/ once, and only the index lies outside them', () => {
  expect(readdirSync(SOURCE).sort()).toEqual([...ORDER, 'index.ts'].sort());
});

test('every path that the page names exists', () => {
  const paths = [...page.matchAll(/`([\w.-]*\/[\w./-]*|[\w-]+\.ts)`/g)].map(([, path]) => path);
  expect(paths).toEqual(expect.arrayContaining(['run/engine.ts', 'suites/dialects/', 'index.ts']));
  expect(paths.filter((path) => !['src/', 'dist/'].includes(path) && !existsSync(join(SOURCE, path)))).toEqual([]);
});

test('imports go down, or rightward within a row', () => {
  expect(FILES.flatMap((file) => importsAgainstTheOrder(file, readFileSync(join(SOURCE, file), 'utf8')))).toEqual([]);
});

test.for([
  "import { a } from '../cli/main.js';",
  "import type { A } from '../report/write.js';",
  "export { a } from '../index.js';",
  "await import('../evaluate/evaluate.js');",
])('%s is refused in run/', (line) => {
  expect(importsAgainstTheOrder('run/scheduler.ts', line)).toHaveLength(1);
});
