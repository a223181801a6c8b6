import { expect, test } from 'vitest';
import { valuesGiven } from '../../src/tools/declaration.js';

test("a server's plain settings are no secrets, so that a recording which holds them can be replayed", () => {
  const env = { REGION: 'us-east-1', API_KEY: 'written-out', DATABASE: ['$', '{URL}'].join('') };
  const values = valuesGiven({ command: 'node', env }, { URL: 'passed-in' }).map(([, value]) => value);
  expect(new Set(values)).toEqual(new Set(['written-out', 'passed-in']));
});
