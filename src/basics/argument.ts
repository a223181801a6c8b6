import * as z from 'zod';
import { SetupError } from './problem.js';

/** Any iterable but a string will do. */
export const reportersSchema = z
  .custom(
    (value) => typeof value !== 'string' && typeof Object(value)[Symbol.iterator] === 'function',
    'Give an array of functions.',
  )
  .optional();

export function optionsSchema(shape: z.ZodRawShape = {}): z.ZodType {
  return z.object(shape, 'Give an object of options, or leave it out.');
}

/** Throws `SetupError` for what a program passed to the library, where no compiler held it to the types. */
export function checkArgument(name: string, value: unknown, schema: z.ZodType): void {
  const issues = schema.safeParse(value).error?.issues ?? [];
  if (issues.length === 0) return;
  throw new SetupError(
    issues.map(({ path, message }) => ({
      level: 'error',
      code: 'option',
      message: `\`${path.join('.') || name}\` is of the wrong type.`,
      remedy: message,
    })),
  );
}
