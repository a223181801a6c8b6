import { isObject } from '../../basics/json.js';
import type { Document } from '../../files/document.js';

/** The name of a format that is known and not run, so that it is never skipped in silence. */
export function unsupportedFormat({ value }: Document): string | undefined {
  if (!isObject(value)) return undefined;
  if ('dataset' in value && 'judges' in value) return 'patternfly';
  return 'providers' in value && 'tests' in value ? 'promptfoo' : undefined;
}
