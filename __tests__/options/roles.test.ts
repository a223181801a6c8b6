import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mergeSettings } from '../../src/options/load.js';
import { OPTIONS, optionsIn } from '../../src/options/option-list.js';
import { armKey, gradingKey } from '../../src/plan/keys.js';
import { PROJECT } from '../support/paths.js';

test('a change can set only these in its own configuration, apart from what its arm runs on', () => {
  const own = optionsIn('file').filter(({ from, arm }) => from === 'head' && !arm);
  expect(own.map(({ name }) => name)).toEqual(['skip-preflight', 'checks', 'baseline', 'jobs', 'silence']);
});

test('the manual names each option that comes from the base', () => {
  const [, section] = readFileSync(join(PROJECT, 'docs/gate.md'), 'utf8').split('## A change does not set');
  const unnamed = OPTIONS.filter(({ from, name }) => from !== 'head' && !section.includes(`\`${name}\``));
  expect(unnamed.map(({ name }) => name)).toEqual([]);
});

test.each(OPTIONS.filter(({ arm }) => !arm))(
  '$name changes the keys that it declares: $cacheKey',
  ({ key, cacheKey }) => {
    const keysWith = (settings) => {
      const context = { settings, credentials: {}, env: {} };
      const planned = (mode) => ({ facts: { mode }, column: { agent: {} }, case: { checks: [] } }) as never;
      const [routing, behavior] = ['routing', 'behavior'].map((mode) => armKey(planned(mode), '', context));
      return { routing, behavior, grading: gradingKey(planned('behavior'), '', context) };
    };
    const [before, after] = [mergeSettings(), { ...mergeSettings(), [key]: ['other'] }].map(keysWith);
    const expected = { none: [], trials: ['routing', 'behavior'] }[cacheKey] ?? [cacheKey];
    expect(Object.keys(before).filter((name) => before[name] !== after[name])).toEqual(expected);
  },
);
