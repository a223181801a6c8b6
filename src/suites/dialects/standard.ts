import { isObject } from '../../basics/json.js';
import { nearest } from '../../basics/suggest.js';
import type { Document } from '../../files/document.js';
import type { Dialect } from '../dialect.js';
import { Source } from '../source.js';
import { hasPrompt, listsIn, OWN_FILE_NAME } from '../spelling/entries.js';
import type { KeyMapping } from '../spelling/meanings.js';
import { firstGenerationStaging } from './bmad.js';
import { entriesIn, isCaseWith, readCaseList } from './case-list.js';
import { ASSERTION_KEYS } from './standard-schema.js';

const PLACEHOLDER = /<TODO:[^>\n]{0,200}>?/;
const EXPECTATION_KEYS = [...ASSERTION_KEYS, 'expected_output', 'expected_behavior', 'ground_truth', 'should_trigger'];

/** The Agent Skills standard's `{evals: […]}` with our own keys, and the same cases as a bare array. */
export const standard: Dialect = {
  name: 'standard',
  recognises(document, keys) {
    const { path, value } = document;
    if (asksNothing(document, keys)) return false;
    if (OWN_FILE_NAME.test(path) && (Array.isArray(value) || entriesIn(document).length > 0)) return true;
    if (isObject(value) && 'evals' in value) {
      if (OWN_FILE_NAME.test(path) || 'skill_name' in value) return true;
      if (entriesIn(document).some((entry) => ['prompt', 'turns', 'persona'].some((key) => key in entry))) return true;
    }
    return entriesIn(document).some((entry) => isEvalCase(entry, path));
  },
  read(document, context) {
    const file = new Source(document, context);
    if (document.text.includes('<TODO:')) reportPlaceholders(file);
    return readCaseList(file, firstGenerationStaging(file));
  },
};

/** Shell tests and checks of a skill's own text are kept in an `evals.json` too. */
function asksNothing(document: Document, keys: KeyMapping): boolean {
  const isOfCase = (key: string): boolean =>
    nearest(key, ['prompt', 'persona', 'turns', ...EXPECTATION_KEYS]) !== undefined;
  const mayAsk = (entry: Record<string, unknown>): boolean =>
    hasPrompt(entry, keys) || Object.keys(entry).length < 2 || Object.keys(entry).some(isOfCase);
  const entries = entriesIn(document);
  return entries.length > 0 && !entries.some(mayAsk) && listsIn(document, keys).read.length === 0;
}

function isEvalCase(entry: Record<string, unknown>, path: string): boolean {
  // In an evals folder, a key that is nearly right is taken for a typo.
  const isNearlyRight = (key: string): boolean => nearest(key, EXPECTATION_KEYS) !== undefined;
  if (/eval/i.test(path)) return isCaseWith(entry, Object.keys(entry).filter(isNearlyRight));
  // In a tests folder, an input with an expected output is taken for a unit test's data.
  const isTestData = 'input' in entry && /(?:^|\/)_*tests?_*\//.test(path);
  return !isTestData && isCaseWith(entry, EXPECTATION_KEYS);
}

function reportPlaceholders(source: Source): void {
  const { value } = source;
  const [placeholder] = (typeof value === 'string' && PLACEHOLDER.exec(value)) || [];
  if (placeholder) source.error('placeholder', `${placeholder} is a placeholder.`, 'Replace it with your own text.');
  if (Array.isArray(value)) source.items().forEach(reportPlaceholders);
  if (isObject(value)) for (const key of Object.keys(value)) reportPlaceholders(source.at(key));
}
