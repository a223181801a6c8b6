import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText } from '../../src/basics/decode-text.js';

const SEEDED = { seed: 1252, numRuns: 500 };
/** As a file begins: a mark-less one is told by its first two bytes. */
const texts = fc.string({ unit: 'binary' }).map((rest) => `a:${rest}`);
const utf16 = (text: string) => Buffer.from(text, 'utf16le');

test.each<[string, (text: string) => Buffer]>([
  ['UTF-8', (text) => Buffer.from(text)],
  ['UTF-8 with a mark', (text) => Buffer.from(`\uFEFF${text}`)],
  ['UTF-16', utf16],
  ['UTF-16 with a mark', (text) => utf16(`\uFEFF${text}`)],
  ['big-endian UTF-16', (text) => utf16(text).swap16()],
  ['big-endian UTF-16 with a mark', (text) => utf16(`\uFEFF${text}`).swap16()],
])('any text saved as %s is read back', (_, save) => {
  fc.assert(
    fc.property(texts, (text) => void expect(decodeText(save(text))).toBe(text)),
    SEEDED,
  );
});

test('a few words in Windows-1252 are taken for no other code page', () => {
  const bytes = {
    '€': 0x80,
    '…': 0x85,
    '’': 0x92,
    '“': 0x93,
    '—': 0x97,
    œ: 0x9c,
    '£': 0xa3,
    ß: 0xdf,
    é: 0xe9,
    ñ: 0xf1,
  };
  const words = fc.tuple(fc.stringMatching(/^[a-z ]{1,8}$/), fc.constantFrom(...Object.entries(bytes)));
  fc.assert(
    fc.property(fc.array(words, { minLength: 1, maxLength: 4 }), (parts) => {
      const saved = Buffer.from(parts.flatMap(([word, [, byte]]) => [...Buffer.from(word), byte]));
      expect(decodeText(saved)).toBe(parts.map(([word, [character]]) => word + character).join(''));
    }),
    SEEDED,
  );
});

test("a program's UTF-8 that is cut in mid-character keeps the rest", () => {
  expect(decodeText(Buffer.from('Café €').subarray(0, -1), 'utf-8')).toBe('Café \uFFFD');
});
