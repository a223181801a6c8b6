import { isObject } from '../../basics/json.js';
import type { Document } from '../../files/document.js';

/** The name of a format that is known and not run, so that it is never skipped in silence. */
export function unsupportedFormat({ value }: Document): string | undefined {
  // A list of tests that a promptfoo configuration includes.
  if (Array.isArray(value) && value.some((test) => isObject(test) && 'vars' in test && 'assert' in test))
    return 'promptfoo';
  if (!isObject(value)) return undefined;
  if ('dataset' in value && 'judges' in value) return 'patternfly';
  return 'providers' in value && 'tests' in value ? 'promptfoo' : undefined;
}
