import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { actionYml } from '../../scripts/action-yml.js';
import { optionsIn } from '../../src/options/option-list.js';
import { PROJECT } from '../support/paths.js';

const text = readFileSync(join(PROJECT, 'action.yml'), 'utf8').replaceAll('\r', '');
const { inputs, outputs } = parse(text);

test('action.yml is current: `npm run generate` writes it', () => {
  expect(text).toBe(actionYml());
});

test('no option has a default there, which would win over skill-evals.yaml', () => {
  for (const { name } of optionsIn('input')) expect(Object.keys(inputs[name]), name).toEqual(['description']);
});

test('every input and output is described, and no description holds an expression for the runner to evaluate', () => {
  for (const { description } of [inputs, outputs].flatMap(Object.values)) {
    expect(description).toMatch(/^(?!.*\$\{\{).{15,}$/);
  }
});
