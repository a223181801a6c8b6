import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clip, plainText } from '../../src/basics/plain-text.js';
import { dollars, duration, percent, whole } from '../../src/report/format.js';
import { commandsIn, hostileText } from '../report/hostile.js';

test('plain text holds no escape and no workflow command, however it is disguised', () => {
  fc.assert(
    fc.property(hostileText, (text) => void expect(commandsIn(plainText(text))).toEqual([])),
    { seed: 1, numRuns: 2000 },
  );
});

test('ordinary text is left as it is', () => {
  const text = 'std::vector in C#\n\t## A heading [link] 👩‍💻 می‌خواهم';
  expect(plainText(text)).toBe(text);
});

test('a disarmed command can still be read', () => {
  expect(plainText('\x1b[31m::error::one\r\nand ##[group]two')).toBe(': :error::one\nand ## [group]two');
});

test('clipping never cuts a character in half', () => {
  expect(clip('a🎉🎉', 3)).toBe('a…');
  expect(clip('a🎉🎉', 4)).toBe('a🎉…');
  expect(clip('a🎉🎉', 5)).toBe('a🎉🎉');
});

test('rounding hides neither a rare failure nor a small cost', () => {
  expect([0, 0.001, 0.5, 0.999, 1].map(percent)).toEqual(['0%', '1%', '50%', '99%', '100%']);
  expect([null, 0, 0.001, 1.5].map(dollars)).toEqual(['cost unknown', '$0.00', 'under $0.01', '$1.50']);
  expect([940, 59_600, 3_725_000].map(duration)).toEqual(['0.9s', '1m 0s', '1h 2m']);
  expect([999, 1_234_567].map(whole)).toEqual(['999', '1,234,567']);
});
