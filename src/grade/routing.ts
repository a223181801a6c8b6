import type { CaseFacts } from '../record/case-result.js';
import type { Trial } from '../record/trial.js';

type Routing = NonNullable<Trial['routing']>;

/** `fired` took the prompt; `ours` says that it is one of the catalog's, and not one of the agent's own. */
export function gradeRouting(
  trigger: NonNullable<CaseFacts['trigger']>,
  fired: string | null,
  ours: boolean,
): { result: Routing['result']; outcome: 'passed' | 'failed' } {
  if (trigger.expect === 'fire') {
    if (fired === trigger.skill) return { result: 'correct-trigger', outcome: 'passed' };
    return { result: fired === null ? 'missed' : 'wrong-skill', outcome: 'failed' };
  }
  const unwanted = trigger.expect === 'none' ? fired !== null && ours : fired !== null && fired === trigger.skill;
  return unwanted ? { result: 'false-trigger', outcome: 'failed' } : { result: 'true-negative', outcome: 'passed' };
}
