import { callsOf } from '../../agents/transcript.js';
import type { Evidence } from '../../grade/evidence.js';
import { eventsOf } from '../../grade/trial-text.js';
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

/** The data of the `run` that `check` gets. AMD's hooks may parse its `logs`. */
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
