import { isObject } from '../basics/json.js';
import { messageOf, SetupError } from '../basics/problem.js';
import { TrialError } from '../record/trial.js';
import { NO_USAGE } from '../record/usage.js';
import type { Check, CheckOf } from '../suites/check.js';
import { checkAnswer } from './answer.js';
import { checkFile, checkJson, checkText } from './content.js';
import { type Criterion, type Decision, decided, majorityOf, type PendingCheck } from './decision.js';
import { describeCheck } from './describe-check.js';
import type { Evidence, Grades, Grading } from './evidence.js';
import { askJudge, isLocalFault, type JudgeResult } from './judge.js';
import { logsOf } from './logs.js';
import { checkLimit, checkMetric } from './measures.js';
import { checkTool, checkToolOrder } from './tool-calls.js';

const OUTPUT_TAIL = 1_000;
const NO_JUDGE: Decision = {
  outcome: 'ungraded',
  reason: "There is no judge. Set a model vendor's API key, or give --judge-url or --grader-cli.",
};

function checkSentence({ text, negate }: CheckOf<'judged'>): PendingCheck {
  const criterion: Criterion = { form: negate ? 'forbidden' : 'required', text };
  return { criteria: [criterion], settle: (votesOn) => majorityOf(votesOn(criterion)) };
}

async function checkCommand({ run, negate }: CheckOf<'command'>, grading: Grading): Promise<Decision> {
  const { code, output } = await grading.runCommand(run);
  const tail = grading.redact(output).trim().slice(-OUTPUT_TAIL);
  if (code === null) throw new Error(`The command did not run to its end. ${tail}`.trim());
  // 126 and 127 mean "cannot be run" and "not found". Neither should pass a check that the command must fail.
  if (negate && (code === 126 || code === 127)) throw new Error(`The command could not be run. ${tail}`.trim());
  return decided((code === 0) !== negate, `It exited with ${code}. ${tail}`.trim());
}

async function checkCustom(
  { name, options }: CheckOf<'custom'>,
  evidence: Evidence,
  grading: Grading,
): Promise<Decision> {
  const custom = Object.hasOwn(grading.custom, name) ? grading.custom[name] : undefined;
  if (!custom && !grading.runModuleCheck) {
    throw new Error(
      `No check named ${name} was passed to evaluate(), and skill-evals.yaml names no \`checks\` module.`,
    );
  }
  const result = await (custom ? custom(evidence, options) : grading.runModuleCheck?.(name, [evidence, options]));
  const { passed, reason } = isObject(result) ? result : {};
  if (typeof passed !== 'boolean' || (reason && typeof reason !== 'string')) {
    throw new Error(`The check ${name} must return { passed: boolean, reason?: string }.`);
  }
  return decided(passed, reason ? String(reason) : undefined);
}

async function runCheck(check: Check, evidence: Evidence, grading: Grading): Promise<Decision | PendingCheck> {
  switch (check.kind) {
    case 'judged':
      return checkSentence(check);
    case 'output':
      return checkText(check, 'The answer', evidence.transcript.answer);
    case 'logs':
      return checkText(check, 'The transcript', logsOf(evidence));
    case 'file':
      return checkFile(check, evidence);
    case 'json':
      return checkJson(check, evidence);
    case 'tool':
      return checkTool(check, evidence.transcript);
    case 'tool-order':
      return checkToolOrder(check, evidence.transcript);
    case 'command':
      return checkCommand(check, grading);
    case 'limit':
      return checkLimit(check, evidence);
    case 'answer':
      return checkAnswer(check, evidence.transcript.answer, grading.exact);
    case 'metric':
      return checkMetric(check, evidence);
    case 'manual':
      return { outcome: 'ungraded', reason: 'Only a person can decide it. Mark it in the report, then run `review`.' };
    case 'custom':
      return checkCustom(check, evidence, grading);
  }
}

function errored(error: unknown, signal: AbortSignal): Decision {
  const endsTrial = error instanceof TrialError && !isLocalFault(error, signal);
  if (endsTrial || error instanceof SetupError || signal.aborted) throw error;
  return { outcome: 'errored', reason: messageOf(error) };
}

function settle(state: Decision | PendingCheck, judged: JudgeResult | undefined): Decision {
  if (!('criteria' in state)) return state;
  if (!judged) return NO_JUDGE;
  const decision = state.settle(judged.votesOn);
  if (judged.caveats.length === 0) return decision;
  return { ...decision, reason: `${decision.reason ?? ''} (${judged.caveats.join(' ')})`.trim() };
}

/**
 * Gives one result for each check, in order. A check that cannot be decided is errored and the others stand.
 * Rejects only when the run is stopping: on abort, at a cap on cost, or with a `SetupError`.
 */
export async function grade(checks: Check[], evidence: Evidence, grading: Grading): Promise<Grades> {
  const attempt = (check: Check): Promise<Decision | PendingCheck> =>
    runCheck(check, evidence, grading).catch((error) => errored(error, grading.signal));

  // Commands come last, since they may change the files that the other checks and the judge look at.
  const states = new Map<Check, Decision | PendingCheck>();
  for (const check of checks) if (check.kind !== 'command') states.set(check, await attempt(check));
  const criteria = [...states.values()].flatMap((state) => ('criteria' in state ? state.criteria : []));
  const judged =
    grading.judge && criteria.length ? await askJudge(grading.judge, criteria, evidence, grading) : undefined;

  const results: Grades['checks'] = [];
  for (const check of checks) {
    const decision = settle(states.get(check) ?? (await attempt(check)), judged);
    // A metric with no bar would have decided nothing, even if it could have been measured.
    const idle = check.kind === 'metric' && !check.bar && decision.value === undefined;
    results.push({ kind: check.kind, text: describeCheck(check), ...decision, ...(idle && { informational: true }) });
  }
  return { checks: results, usage: judged?.usage ?? NO_USAGE };
}
