// Runs in the sandbox. Reads a trial from standard input, gives it to a grader as the grader's own tool would, and prints
// the result as a line of JSON. It exits with 1 where the grader could not be run or understood.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';

const [protocol, code] = process.argv.slice(2);
const trial = JSON.parse(readFileSync(0, 'utf8'));
const calls = trial.steps.filter((step) => step.kind === 'tool');

function giveUp(why) {
  console.error(why);
  process.exit(1);
}

function run(command, variables, input) {
  const options = { input, env: { ...process.env, ...variables }, encoding: 'utf8', maxBuffer: 2 ** 24 };
  const { status, stdout, stderr, error } = spawnSync('sh', ['-c', command], options);
  if (status === null || status === 126 || status === 127) giveUp(stderr || error?.message || 'It was killed.');
  return { status, stdout, reason: `It exited with ${status}. ${stdout}${stderr}` };
}

function vallyEvents({ kind, text, name, input, output, failed }, index) {
  if (kind !== 'tool') return [{ type: `${kind}_message`, data: { content: text } }];
  const call = { toolName: name, toolCallId: `call-${index}` };
  return [
    { type: 'tool_call', data: { ...call, arguments: input } },
    { type: 'tool_result', data: { ...call, success: !failed, result: output } },
    ...(name === 'skill' && !failed ? [{ type: 'skill_activation', data: { name: input.skill } }] : []),
  ];
}

function vally() {
  const { prompt, answer, steps, workspace, usage, durationMs } = trial;
  const inputTokens = usage.input + usage.cacheRead + usage.cacheWrite;
  const tokenUsage = { inputTokens, outputTokens: usage.output, totalTokens: inputTokens + usage.output };
  const metrics = {
    tokenUsage,
    toolCallCount: calls.length,
    turnCount: usage.requests,
    wallTimeMs: durationMs,
    errorCount: 0,
  };
  const stimulus = { prompt };
  const trajectory = { stimulus, output: answer, workDir: workspace, events: steps.flatMap(vallyEvents), metrics };
  const file = join(tmpdir(), 'grader-input.json');
  writeFileSync(file, JSON.stringify({ stimulus, trajectory }));
  const { status, stdout, reason } = run(code, { EVALUATE_WORKSPACE: workspace, EVALUATE_GRADER_INPUT: file }, '');
  if (status !== 0 || stdout.trim() === '') return { passed: status === 0, reason };
  const { passed, score, evidence, status: state } = JSON.parse(stdout);
  if (state === 'error' || !(score >= 0 && score <= 1)) giveUp(stdout);
  return { passed, score, reason: evidence };
}

/** What waza's assertions can name. */
function wazaValues() {
  const transcript = trial.steps.map(({ kind, text, name, input }) =>
    kind === 'tool'
      ? { type: 'tool.execution_start', tool_name: name, arguments: input }
      : { type: `${kind}.message`, content: text },
  );
  return {
    output: trial.messages.join('\n'),
    outcome: {},
    transcript,
    tool_calls: calls.map(({ name, input, output, failed }) => ({
      name,
      arguments: input,
      result: { content: output ?? '' },
      success: !failed,
    })),
    errors: transcript.filter(({ content }) => content?.includes('error')),
    duration_ms: Math.round(trial.durationMs),
  };
}

function waza() {
  const values = wazaValues();
  const file = join(tmpdir(), 'grader-input.json');
  writeFileSync(file, JSON.stringify(values));
  const { status, reason } = run(
    code,
    { WAZA_WORKSPACE_DIR: trial.workspace, SKILL_EVALS_VALUES: file },
    values.output,
  );
  return { passed: status === 0, reason };
}

function javascript() {
  const faults = JSON.parse(code).flatMap((assertion) => {
    try {
      return runInNewContext(assertion, { ...wazaValues(), True: true, False: false }) ? [] : `False: ${assertion}`;
    } catch (error) {
      return `${assertion}: ${error}`;
    }
  });
  return { passed: faults.length === 0, reason: faults.join(' ') };
}

try {
  console.log(JSON.stringify({ vally, waza, javascript }[protocol]()));
} catch (error) {
  giveUp(`Its output cannot be read: ${error.message}`);
}
