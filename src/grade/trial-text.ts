import { callsOf, type Step, type Transcript } from '../agents/transcript.js';
import type { CheckOf, TrialText } from '../suites/check.js';
import { checkText } from './content.js';
import { type Decision, decided } from './decision.js';
import type { Evidence, Grading } from './evidence.js';
import { spell } from './spelling.js';

/** How each text starts a sentence. */
export const SUBJECTS: Record<TrialText, string> = {
  messages: 'A message of the agent',
  'joined-messages': 'What the agent said',
  diff: "The workspace's diff",
  created: 'The list of new files',
  trace: 'The trace',
  'server-calls': 'The list of MCP calls',
};

/** Some agents give only an answer. */
export function messagesOf({ steps, answer }: Transcript): string[] {
  const messages = steps.flatMap((step) => (step.kind === 'assistant' ? step.text : []));
  return messages.length === 0 && answer ? [answer] : messages;
}

/** A step in the shape of Claude Code's events, whichever agent ran. */
export function eventsOf(step: Step, index: number): object[] {
  const event = (role: string, block: object): object => ({ type: role, message: { role, content: [block] } });
  if (step.kind !== 'tool') return step.kind === 'user' ? [] : [event('assistant', { type: 'text', text: step.text })];
  const id = `call-${index}`;
  return [
    event('assistant', { type: 'tool_use', id, name: step.nativeName, input: step.input }),
    event('user', { type: 'tool_result', tool_use_id: id, content: step.output ?? '', is_error: step.failed ?? false }),
  ];
}

function asClaudeCode(step: Step): Step {
  if (step.kind !== 'tool') return step;
  const { names, input } = spell(step, 'claude-code');
  return { ...step, nativeName: names[0] ?? step.nativeName, input };
}

function serverCallsOf(steps: Step[]): object[] {
  return callsOf(steps)
    .filter(({ name }) => name.startsWith('mcp__'))
    .map((call) => {
      const { names, input } = spell(call, 'claude-code');
      return { tool: names[0], input, output: call.output ?? '', verdict: call.failed ? 'error' : 'ok' };
    });
}

function textsOf(of: TrialText, { transcript, created, changed }: Evidence, { diff }: Grading): string[] {
  const lines = (values: object[]): string[] => [values.map((value) => JSON.stringify(value)).join('\n')];
  switch (of) {
    case 'messages':
      return messagesOf(transcript);
    case 'joined-messages':
      return [messagesOf(transcript).join('\n')];
    case 'created':
      return [(created ?? changed).join('\n')];
    case 'trace':
      return lines(transcript.steps.map(asClaudeCode).flatMap(eventsOf));
    case 'server-calls':
      return lines(serverCallsOf(transcript.steps));
    case 'diff':
      if (diff === undefined) throw new Error("The workspace's diff was not kept.");
      return [diff];
  }
}

/** Of several texts, one match passes a "must" check, and one match fails a "must not" check. */
export function checkTrialText(check: CheckOf<'text'>, evidence: Evidence, grading: Grading): Decision {
  const decisions = textsOf(check.of, evidence, grading).map((text) => checkText(check, SUBJECTS[check.of], text));
  const telling = decisions.find(({ outcome }) => (outcome === 'passed') !== check.negate);
  return telling ?? decisions.at(-1) ?? decided(false, 'The agent said nothing.');
}
