import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { schemaFiles } from '../../scripts/schemas.js';
import { PROJECT } from '../support/paths.js';
import { loadFile } from './load.js';

const read = (path: string) => readFileSync(join(PROJECT, path), 'utf8');
const accepts = (name: string, value: unknown) =>
  new Ajv({ strict: false }).validate(JSON.parse(read(`schemas/${name}.schema.json`)), value);

it.each(Object.entries(schemaFiles()).map(([name, text]) => ({ name, text })))(
  'has a current schemas/$name (npm run generate writes it)',
  ({ name, text }) => expect(read(`schemas/${name}`)).toBe(text),
);

it('accepts every eval file in the guide, and so does the reader', async () => {
  const examples = [...read('docs/writing-evals.md').matchAll(/```yaml\n([\s\S]*?)```/g)]
    .map(([, text]) => text)
    .filter((text) => /^evals:/m.test(text));
  expect(examples.length).toBeGreaterThan(1);
  for (const text of examples) {
    expect(accepts('evals', parse(text)), text).toBe(true);
    const { cases, codes } = await loadFile(text, 'evals.yaml');
    expect([cases.length > 0, codes.filter((code) => code !== 'missing-fixture')]).toEqual([true, []]);
  }
});

it.each([
  {},
  { evals: [{ id: 1 }] },
  { evals: [{ prompt: 'P', asertions: [] }] },
  { evals: [{ prompt: 'P', assertions: [{ max_tokens: 'many' }] }] },
])('rejects the eval file %j', (value) => expect(accepts('evals', value)).toBe(false));

it('takes configuration keys in kebab case, and only those that a file may set', () => {
  expect(accepts('config', { 'min-accuracy': 0.9, model: 'm', exclude: ['a'], minimums: { positive: 3 } })).toBe(true);
  expect([{ minAccuracy: 0.9 }, { base: 'main' }, { gate: 'lax' }].map((each) => accepts('config', each))).toEqual([
    false,
    false,
    false,
  ]);
});
