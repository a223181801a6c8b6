import { expect, test } from 'vitest';
import { namingOf } from '../../src/agents/skill-names.js';

const refersTo = namingOf({
  skills: ['review'],
  plugins: [
    { name: 'kitchen', skills: ['review'], commands: ['pots:plate', 'git:review', 'pour', 'tea:pour'] },
    { name: 'bar', skills: [], commands: ['pour'] },
  ],
} as never);

test.each([
  ['plate', 'kitchen:pots:plate', true],
  ['pots:plate', 'kitchen:pots:plate', true],
  ['/kitchen:pots:plate', 'pots:plate', true],
  ['pans:plate', 'kitchen:pots:plate', false],
  ['pour', 'bar:pour', true],
  ['kitchen:pour', 'bar:pour', false],
  ['pour', 'kitchen:tea:pour', false],
  ['review', 'kitchen:git:review', false],
  ['kitchen:review', 'review', true],
])('whether a check of %s means a call of %s', (name, called, isMeant) => {
  expect(refersTo(name, called)).toBe(isMeant);
});
