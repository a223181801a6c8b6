// The checks that run the repository's own code.
import { isObject, parseJson } from '../basics/json.js';
import type { CheckOf, TextTest } from '../suites/check.js';
import { checkText } from './content.js';
import { type Decision, decided, type Scored } from './decision.js';
import type { CommandResult, Evidence, Grading } from './evidence.js';
import { spell } from './spelling.js';
import { messagesOf } from './trial-text.js';

const OUTPUT_TAIL = 1_000;

/** Throws if the command did not run to its end. */
function tailOf({ code, output }: CommandResult, { redact }: Grading): string {
  const tail = redact(output).trim().slice(-OUTPUT_TAIL);
  if (code === null) throw new Error(`The command did not run to its end. ${tail}`.trim());
  return tail;
}

function streamsOf({ streams }: CommandResult): NonNullable<CommandResult['streams']> {
  if (!streams) throw new Error('The command printed more than 1 MB, which is too much to test.');
  return streams;
}

/** Output is read by lines, so its last line break may or may not have been printed. A match counts either way. */
function checkPrinted(test: TextTest, subject: string, printed: string): Decision {
  const text = printed.replaceAll('\r\n', '\n');
  const whole = checkText(test, subject, text);
  return (whole.outcome === 'passed') !== test.negate ? whole : checkText(test, subject, text.replace(/\n$/, ''));
}

export async function checkCommand(check: CheckOf<'command'>, grading: Grading): Promise<Scored> {
  const { run, negate, exit = 0, stdout = [], stderr = [], seconds } = check;
  const result = await grading.runCommand(run, { seconds });
  const { code } = result;
  const tail = tailOf(result, grading);
  // 126 and 127 mean "cannot be run" and "not found". Neither should pass a check that the command must fail.
  if (negate && (code === 126 || code === 127)) throw new Error(`The command could not be run. ${tail}`.trim());
  const tests = [
    ...stdout.map((test) => checkPrinted(test, 'Its output', streamsOf(result).stdout)),
    ...stderr.map((test) => checkPrinted(test, 'Its standard error', streamsOf(result).stderr)),
  ];
  const missed = tests.filter(({ outcome }) => outcome === 'failed');
  const reason = [`It exited with ${code}.`, missed[0] && grading.redact(missed[0].reason ?? ''), tail];
  const decision = decided((code === exit && missed.length === 0) !== negate, reason.filter(Boolean).join(' '));
  const score = (Number(code === exit) + tests.length - missed.length) / (tests.length + 1);
  return negate ? decision : { ...decision, score };
}

function trialFor({ spelling }: CheckOf<'script'>, evidence: Evidence): object {
  const { prompt, transcript, workspace, usage, durationMs } = evidence;
  const steps = transcript.steps.map((step) => {
    if (step.kind !== 'tool') return step;
    const { names, input } = spell(step, spelling);
    return { ...step, name: names[0], input };
  });
  return { prompt, answer: transcript.answer, messages: messagesOf(transcript), steps, workspace, usage, durationMs };
}

export async function checkScript(check: CheckOf<'script'>, evidence: Evidence, grading: Grading): Promise<Scored> {
  const input = JSON.stringify(trialFor(check, evidence));
  const result = await grading.runCommand(check.run, { seconds: check.seconds, input });
  const tail = tailOf(result, grading);
  const verdict = parseJson(streamsOf(result).stdout.trimEnd().split('\n').at(-1) ?? '');
  const { passed, score, reason = '' } = isObject(verdict) ? verdict : {};
  if (result.code !== 0 || typeof passed !== 'boolean') throw new Error(`The grader gave no result. ${tail}`.trim());
  const decision = decided(passed, grading.redact(String(reason)).trim().slice(-OUTPUT_TAIL));
  return typeof score === 'number' ? { ...decision, score } : decision;
}

export async function checkCustom(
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
