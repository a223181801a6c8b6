import { expect, test } from 'vitest';
import { readOnlyOperands } from '../../src/agents/read-only-command.js';

test.each([
  ['ls -la', []],
  ['find . -name "*.md" 2>/dev/null | head -20', ['.', '*.md']],
  ["grep -rn 'a b' src && cat README.md", ['a b', 'src', 'README.md']],
  ["sed -n '1,200p' a/SKILL.md", ['a/SKILL.md']],
  ['cat ../secret', ['../secret']],
])('%s only reads', (command, operands) => {
  expect(readOnlyOperands(command)).toEqual(operands);
});

test.each([
  'touch a',
  'ls > a',
  'ls; rm a',
  'ls\nrm a',
  'ls &',
  'cat $(rm a)',
  'cat `rm a`',
  'cat <(rm a)',
  'cat $HOME/a',
  'cat ~/a',
  'cat {..,a}/b',
  'cat .*/a',
  'A=1 ls',
  './ls',
  'find . -delete',
  'find . -exec rm a +',
  'rg --pre ./script x',
  'grep -f/etc/hostname a',
  'sed -n 1p -i a',
  "sed -n '1w out' a",
  'tail -f a',
  '',
])('%j cannot be shown to only read', (command) => {
  expect(readOnlyOperands(command)).toBeUndefined();
});
