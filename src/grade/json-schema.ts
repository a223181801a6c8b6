import type { Options } from 'ajv';
import { messageOf } from '../basics/problem.js';
import { findMatch } from './find-match.js';

/** A schema's patterns get the same limit on time as any other. */
const regExp = Object.assign(
  (pattern: string, flags: string) => ({
    test: (text: string): boolean => findMatch({ pattern, flags }, text) >= 0,
    toString: (): string => `/${pattern}/${flags}`,
  }),
  { code: 'regExp' },
);
const OPTIONS: Options = {
  strict: false,
  validateFormats: false,
  validateSchema: false,
  logger: false,
  code: { regExp },
};

/** Why a value does not fit a JSON Schema, if it does not. Throws if the schema cannot be used. */
export async function schemaFault(schema: object, value: unknown): Promise<string | undefined> {
  const isOlder = '$schema' in schema && /draft-0\d/.test(String(schema.$schema));
  const Validator = isOlder ? (await import('ajv')).default.Ajv : (await import('ajv/dist/2020.js')).default.Ajv2020;
  const ajv = new Validator(OPTIONS);
  try {
    // With `$async` the answer would be a promise, which is always truthy.
    const fits = ajv.compile({ ...schema, $async: false });
    return fits(value) ? undefined : ajv.errorsText(fits.errors, { dataVar: '$' });
  } catch (error) {
    throw new Error(`The JSON Schema cannot be used: ${messageOf(error)}`);
  }
}
