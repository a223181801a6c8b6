import { type Problem, SetupError } from '../basics/problem.js';
import { findCiBase } from '../changes/ci-base.js';
import type { Ci } from '../evaluate/evaluate-options.js';
import { findMergeBase, requireCommit } from '../git/git.js';
import { blameCheckout, requireAllSkills } from '../github/checkout.js';
import { refuseForkWithSecrets } from '../github/event.js';
import { checkJournals } from '../journal/check-journals.js';
import { loadSettings } from '../options/load.js';
import type { SettingsInput } from '../options/schema.js';
import type { UndecidedRecord } from '../verdict/decide.js';
import type { ActionContext } from './action-context.js';
import { fetchHistory, sharedResults } from './history.js';

const DEFAULTS: SettingsInput = { gate: 'regression', maxCost: 10 };

/** Resolves to the warnings. Throws `SetupError` for a journal that the pull request broke or rewrote. */
async function checkPullRequestJournals(root: string, base: string, exact: boolean): Promise<Problem[]> {
  // Compare with the merge base, or lines that the base gained later would look deleted by this branch.
  const against = exact ? base : await findMergeBase(root, await requireCommit(root, base), 'HEAD');
  const { problems } = await checkJournals(root, { against, lenient: true });
  const errors = problems.filter(({ level }) => level === 'error');
  if (errors.length > 0) throw new SetupError(errors);
  return problems;
}

function whyNoKey({ trigger }: ActionContext): string {
  if (trigger.fork) return "This pull request comes from a fork, and GitHub gives a fork's run no secrets.";
  if (trigger.pullRequest?.byDependabot) return "GitHub gives Dependabot's runs only Dependabot's own secrets.";
  return 'The workflow gave the Action no key for the model.';
}

/** Marks an offline estimate as stopped, so that it cannot pass a required check. */
export function withoutEstimate<T extends UndecidedRecord>(draft: T): T {
  if (!draft.estimate || draft.stopped || draft.cases.length === 0) return draft;
  return { ...draft, stopped: { cause: 'estimate', message: 'The model is set to `offline`.' } };
}

/** What `run` and `plan` both tell the library, so that they select the same cases. Throws `SetupError`. */
export async function ciOptionsOf(
  context: ActionContext,
): Promise<{ ci: Ci; options: SettingsInput; warnings: Problem[] }> {
  const { given, trigger, inputs, runUrl } = context;
  refuseForkWithSecrets(trigger);
  const settings = await loadSettings(given);
  const { root } = settings;
  const exactBase = given.base === undefined;
  const found = exactBase && trigger.change && findCiBase(root, trigger.change, inputs['github-token']);
  const base = found ? await found.catch((error: unknown) => blameCheckout(root, error)) : given.base;
  if (!base) await requireAllSkills(settings);
  const warnings = trigger.pullRequest && base ? await checkPullRequestJournals(root, base, exactBase) : [];
  const ci: Ci = {
    defaults: DEFAULTS,
    exactBase,
    baseBranch: trigger.baseBranch,
    head: trigger.upstream ? undefined : trigger.head,
    pullRequest: trigger.pullRequest?.number,
    runUrl,
    afterSelection: (_, settings) => fetchHistory(context, settings),
    sharedResults,
    withoutKey: trigger.askedBy ? undefined : whyNoKey(context),
    secretsWithheld: (trigger.fork && !trigger.askedBy) || trigger.pullRequest?.byDependabot,
  };
  // These are there to find what has changed in the model and to add to the history, and a cached result does neither.
  const looksForDrift = trigger.event === 'schedule' || (trigger.event === 'workflow_dispatch' && !base);
  const cache = given.cache ?? (looksForDrift ? false : undefined);
  return { ci, options: { ...given, base, cache }, warnings };
}
