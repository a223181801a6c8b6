import { requireVariables } from '../agents/targets/variables.js';
import { SetupError } from '../basics/problem.js';
import { checkJournalOption } from '../journal/record-run.js';
import { missingCredential } from '../secrets/credentials.js';
import type { EvaluateOptions } from './evaluate-options.js';
import type { Preparation } from './prepare.js';

/** A run that is sure to use more is asked about first. */
const ASK_ABOVE_TOKENS = 200_000;

/** Throws `SetupError` for whatever would waste the run: a missing key or variable, or a journal that cannot be written. */
export async function requireSetup({ plan, settings, env, keyless }: Preparation): Promise<void> {
  for (const suite of new Set(plan.cases.map((planned) => planned.suite))) requireVariables(suite, env);
  if (keyless.length > 0) throw new SetupError(keyless.flatMap((vendor) => missingCredential(vendor, env).problems));
  const faults = new Set(plan.cases.flatMap(({ column }) => column.faults ?? []));
  if (faults.size > 0) throw new SetupError([...faults]);
  await checkJournalOption(settings);
}

export async function requireConsent(
  { forecast, leastTokens, settings }: Preparation,
  confirm: EvaluateOptions['confirm'],
): Promise<void> {
  const isCheap = leastTokens <= ASK_ABOVE_TOKENS || forecast.costUsd === 0;
  if (settings.yes || isCheap || !confirm || (await confirm(forecast))) return;
  throw SetupError.of(
    'unconfirmed-cost',
    `The run would use about ${forecast.tokens.toLocaleString('en-US')} tokens, and was not confirmed.`,
    'Pass --yes to go ahead, with --max-cost for a cap, or narrow it with --skill or --base.',
  );
}
