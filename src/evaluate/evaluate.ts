import { historyOf } from '../journal/history.js';
import { broadcast, type Reporter } from '../record/run-events.js';
import type { RunRecord } from '../record/run-record.js';
import { Engine } from '../run/engine.js';
import { makeOutput } from '../run/output.js';
import { runCases } from '../run/run-cases.js';
import type { RunContext } from '../run/run-context.js';
import { createRedactor, redactAll } from '../secrets/redact.js';
import { sensitiveVariables } from '../skills/plugin-settings.js';
import { decide } from '../verdict/decide.js';
import { requireConsent, requireSetup } from './before-spending.js';
import { draftOf, noteStart } from './build-record.js';
import { type Ci, type EvaluateOptions, readOptions } from './evaluate-options.js';
import { type Preparation, withPreparation } from './prepare.js';
import { conclude } from './write-results.js';

/**
 * Evaluates a repository's skills and resolves to the run record, whatever the verdict.
 * Rejects with `SetupError` on bad input or set-up, such as a suite that does not load or a bad key. If that comes
 * after something was paid for, the record and the reports are written, and reporters get `finished`, first.
 */
export function evaluate(options: EvaluateOptions = {}): Promise<RunRecord> {
  return evaluateIn({}, options);
}

export function contextOf(
  { settings, env, credentials, head }: Preparation,
  { checks = {}, signal = new AbortController().signal }: EvaluateOptions,
  output: string,
  emit: Reporter,
): RunContext {
  const redact = createRedactor(env, credentials, settings.passEnv, sensitiveVariables(head.project.catalogs));
  const tell: RunContext['tell'] = (level, text) => emit({ type: 'message', level, text: redact(text) });
  return { settings, env, credentials, output, checks, signal, redact, tell };
}

/** find → select → plan → run → grade → decide → record → report */
export async function evaluateIn(ci: Ci, options: EvaluateOptions): Promise<RunRecord> {
  const startedAt = new Date();
  readOptions(options);
  const emit = broadcast(options.reporters ?? []);

  return withPreparation(options, ci, async (preparation) => {
    const { settings, plan, forecast, problems } = preparation;
    await requireSetup(preparation);
    emit({ type: 'planned', cases: plan.cases.map(({ facts }) => facts), forecast, problems });
    await requireConsent(preparation, options.confirm);

    const start = await noteStart(settings.root, startedAt, ci);
    const output = await makeOutput(settings, start);
    const context = { ...contextOf(preparation, options, output, emit), beforeTrials: ci.beforeTrials };
    const { redact, tell } = context;
    const [results, summary] = await Engine.open(preparation, context, (engine) => runCases(engine, preparation, emit));

    const draft = redactAll(draftOf(start, preparation, { ...results, ...summary }), redact);
    const history = historyOf(draft, preparation.earlier);
    const decided = decide({ ...(ci.amend?.(draft) ?? draft), history });
    const whole = (await ci.afterVerdict?.(decided, settings, options)) ?? decided;
    const record = await conclude(whole, settings, output, (text) => tell('warning', text));
    emit({ type: 'finished', record, output });
    if (summary.setupError) throw summary.setupError;
    return record;
  });
}
