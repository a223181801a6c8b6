import type { Step } from '../../agents/transcript.js';
import { callsOf } from '../../agents/transcript.js';
import type { Evidence } from '../../grade/evidence.js';
import { withoutGit } from '../../grade/workspace-file.js';
import type { Case, Suite } from '../../suites/case.js';

/** The `case` that hooks get: its keys as written, with the defaults and the derived keys that AMD's hooks rely on. */
export function caseArgument(testCase: Case, suite: Suite): Record<string, unknown> {
  const skill = suite.skill?.name ?? null;
  const fires = (testCase.trigger?.expect ?? 'fire') === 'fire';
  return {
    skill_should_trigger: fires,
    expected_behavior: [],
    unexpected_behavior: [],
    logs_contain: [],
    files_exist: [],
    workspace: null,
    note: '',
    category: fires ? 'positive' : skill ? 'near_miss' : 'unrelated',
    ...testCase.raw,
    id: testCase.id,
    prompt: testCase.prompt,
    skill,
    expect_skill: fires ? skill : null,
    has_behavior: testCase.checks.length > 0,
  };
}

/** In the shape of Claude Code's events whichever agent ran, since AMD's hooks may parse `run.logs`. */
function eventsOf(step: Step, index: number): object[] {
  const event = (role: string, block: object): object => ({ type: role, message: { role, content: [block] } });
  if (step.kind !== 'tool') return step.kind === 'user' ? [] : [event('assistant', { type: 'text', text: step.text })];
  const id = `call-${index}`;
  return [
    event('assistant', { type: 'tool_use', id, name: step.nativeName, input: step.input }),
    event('user', { type: 'tool_result', tool_use_id: id, content: step.output ?? '', is_error: step.failed ?? false }),
  ];
}

/** The data of the `run` that `check` gets. */
export function runArgument({ transcript, files }: Evidence, judge: string | undefined): Record<string, unknown> {
  const calls = callsOf(transcript.steps);
  const events = [...transcript.steps.flatMap(eventsOf), { type: 'result', result: transcript.answer }];
  return {
    files: withoutGit(files),
    tool_names: calls.map((call) => call.nativeName),
    result_text: transcript.answer,
    command_text: [...calls.map((call) => JSON.stringify(call.input)), ...calls.map((call) => call.output ?? '')].join(
      '\n',
    ),
    logs: events.map((event) => JSON.stringify(event)).join('\n'),
    judge_model: judge ?? null,
  };
}
