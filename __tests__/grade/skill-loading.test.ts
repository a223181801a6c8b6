import { expect, test } from 'vitest';
import { refusalOf } from '../../src/grade/skill-loading.js';

const SKILL = { name: 'menu', modelInvocable: true, frontmatter: {} };
const REFUSED = { kind: 'tool', name: 'skill', input: { name: 'menu' }, failed: true, output: 'No.' };

test.each([
  ['a refused call', {}, undefined, [REFUSED], 1],
  ['a second call that works', {}, undefined, [REFUSED, { ...REFUSED, failed: false }], 0],
  ['a read within a command that failed', {}, undefined, [{ ...REFUSED, output: undefined }], 0],
  ["another skill's refusal", {}, undefined, [{ ...REFUSED, input: { name: 'shop' } }], 0],
  ['a skill that only users may call', { modelInvocable: false }, undefined, [REFUSED], 0],
  ['a skill that paths hides', { frontmatter: { paths: '*.md' } }, undefined, [REFUSED], 0],
  ['a case that wants it to stay out', {}, { expect: 'quiet' }, [REFUSED], 0],
])('the failed checks after %s', (_, skill, trigger, steps, count) => {
  expect(refusalOf({ ...SKILL, ...skill }, trigger, { steps, answer: '' })).toHaveLength(count);
});
