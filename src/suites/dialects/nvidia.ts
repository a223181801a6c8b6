import { isObject } from '../../basics/json.js';
import type { Case } from '../case.js';
import type { Dialect } from '../dialect.js';
import { Source } from '../source.js';
import { entriesIn, isCaseWith, readCaseList } from './case-list.js';

const OWN_KEYS = ['expected_skill', 'ground_truth'];

/** NVIDIA's four forms: a bare array, `{skill, cases}`, one bare case, and `{skills, expects}`. */
export const nvidia: Dialect = {
  name: 'nvidia',
  recognises(document) {
    const { value } = document;
    if (isObject(value) && 'evals' in value) return false;
    const keys = isObject(value) && 'expects' in value ? ['checks'] : OWN_KEYS;
    return isCaseWith(value, OWN_KEYS) || entriesIn(document).some((entry) => isCaseWith(entry, keys));
  },
  read(document, context) {
    const file = new Source(document, context);
    const content = readCaseList(file);
    const platform = firstPlatform(file);
    return platform ? { ...content, cases: content.cases.map((each) => onPlatform(each, platform)) } : content;
  },
};

function firstPlatform(file: Source): string | undefined {
  const listed = file.at('platforms', 0).value;
  const described = file.at('resources', 'platforms').value;
  if (typeof listed === 'string') return listed;
  return isObject(described) ? Object.keys(described)[0] : undefined;
}

function onPlatform(each: Case, platform: string): Case {
  const fill = (text: string): string => text.replace(/\{\{ *platform *\}\}/g, () => platform);
  const checks = each.checks.map((check) => (check.kind === 'judged' ? { ...check, text: fill(check.text) } : check));
  return { ...each, prompt: fill(each.prompt), checks };
}
