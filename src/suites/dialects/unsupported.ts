import { isObject } from '../../basics/json.js';
import type { Document } from '../../files/document.js';

function listHas(list: unknown, keys: string[]): boolean {
  return Array.isArray(list) && list.some((entry) => isObject(entry) && keys.some((key) => key in entry));
}

/** The name of a format that is known and not run, so that it is never skipped in silence. */
export function unsupportedFormat({ value }: Document): string | undefined {
  if (!isObject(value)) return undefined;
  if ('should_trigger_prompts' in value || 'should_not_trigger_prompts' in value) return 'waza';
  // pmstack has `tasks` too, with a `target` and an `input` in each.
  const isWazaSuite = ('tasks' in value || 'tasks_from' in value) && ('skill' in value || 'config' in value);
  if (isWazaSuite && !('target' in value) && !listHas(value.tasks, ['input'])) return 'waza';
  if ('stimuli' in value) return 'vally';
  if (listHas(value.scenarios, ['prompt'])) return 'dotnet';
  if ('dataset' in value && 'judges' in value) return 'patternfly';
  return undefined;
}
