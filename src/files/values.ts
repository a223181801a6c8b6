import * as z from 'zod';

// Values as people type them. Each schema takes the loose spellings and publishes only the clean one.

const WORDS = new Map([
  ...['true', 'yes', 'y', 'on', '1'].map((word) => [word, true] as const),
  ...['false', 'no', 'n', 'off', '0'].map((word) => [word, false] as const),
]);

export const flag = z.preprocess(
  (value) => (typeof value === 'object' ? value : (WORDS.get(String(value).trim().toLowerCase()) ?? value)),
  z.boolean('expected true or false'),
);

/** Text that is not blank. A whole number counts, since YAML reads `404` as one. */
export const text = z.preprocess(
  (value) => (Number.isSafeInteger(value) ? String(value) : value),
  z.string().regex(/\S/, 'expected text that is not blank'),
);

export function numeric<T extends z.ZodType>(schema: T): z.ZodPreprocess<T> {
  return z.preprocess((value) => (typeof value === 'string' && /^\s*[\d.]+\s*$/.test(value) ? +value : value), schema);
}

/** A list, or its only item. */
export function listOf<T extends z.ZodType>(item: T): z.ZodPreprocess<z.ZodArray<T>> {
  return z.preprocess((value) => (Array.isArray(value) || value === undefined ? value : [value]), z.array(item));
}

export const caseId = z.union([z.string(), z.number()], 'expected text or a number');
