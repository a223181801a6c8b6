import type { CaseFacts, TriedCase } from '../record/case-result.js';
import type { Outcome } from '../record/trial.js';
import { finalTrials, tally } from './tally.js';

/** A case's outcome, by its rule, from the head's planned trials. It is errored if the missing ones could change it. */
export function outcomeOf(tried: TriedCase): Outcome {
  const { passed, graded, ungraded } = tally(finalTrials(tried, 'head', 'planned'));
  const missing = Math.max(0, tried.plannedTrials - graded - ungraded);
  if (graded === 0) return missing > 0 || ungraded === 0 ? 'errored' : 'ungraded';
  const total = graded + missing;
  if (meetsRule(tried, passed, total)) return 'passed';
  return meetsRule(tried, passed + missing, total) ? 'errored' : 'failed';
}

function meetsRule({ rule, trigger }: CaseFacts, passed: number, total: number): boolean {
  if (rule?.kind === 'pass@k') return passed > 0;
  if (rule?.kind !== 'trigger-rate') return passed === total;
  const shouldFire = trigger === undefined || trigger.expect === 'fire';
  return shouldFire ? passed / total >= rule.rate : (total - passed) / total < rule.rate;
}
