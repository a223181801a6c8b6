import type { Step } from '../../src/agents/transcript.js';
import type { Evidence, Grading } from '../../src/grade/evidence.js';
import { grade } from '../../src/grade/grade.js';
import type { Question } from '../../src/models/model.js';
import { NO_USAGE } from '../../src/record/usage.js';
import type { Check } from '../../src/suites/check.js';
import type { ModelReply } from '../servers/model.js';
import { type Files, folder } from '../support/folders.js';

export type Happened = Partial<Evidence> & { answer?: string; steps?: Step[]; made?: Files; seeded?: Files };

export function evidenceWith({
  answer = 'Done.',
  steps = [],
  made = {},
  seeded = {},
  ...rest
}: Happened = {}): Evidence {
  return {
    prompt: 'Do the job.',
    transcript: { steps: [...steps, { kind: 'assistant', text: answer }], answer },
    workspace: folder({ ...seeded, ...made }),
    files: Object.keys({ ...seeded, ...made }),
    changed: Object.keys(made),
    deleted: [],
    skillTexts: [],
    usage: NO_USAGE,
    durationMs: 1500,
    ...rest,
  };
}

export const gradingWith = (given: Partial<Grading> = {}): Grading => ({
  votes: 1,
  exact: false,
  custom: {},
  runCommand: () => Promise.reject(new Error('No command was expected.')),
  redact: (text) => text,
  signal: new AbortController().signal,
  ...given,
});

/** A judge in this process. `script` is also given the number of the request, from 0. */
export function judgeModel(script: (request: { prompt: string }, index: number) => ModelReply) {
  const asked: (Question & { prompt: string })[] = [];
  return {
    id: 'scripted',
    asked,
    async ask(question: Question) {
      const request = { ...question, prompt: question.messages[0].text };
      const { text = '', cutOff = false } = script(request, asked.push(request) - 1);
      return { text, cutOff, calls: [], imagesShown: question.images, usage: { ...NO_USAGE, requests: 1, input: 100 } };
    },
  };
}

export const tool = (name: string, nativeName: string, input: Record<string, unknown>, output = ''): Step => ({
  kind: 'tool',
  name,
  nativeName,
  input,
  output,
});
export const shell = (command: string, output = '') => tool('shell', 'Bash', { command }, output);
export const judged = (text: string, negate = false): Check => ({ kind: 'judged', text, negate });

export async function gradeOne(check: Check, happened: Happened = {}, grading: Partial<Grading> = {}) {
  return (await grade([check], evidenceWith(happened), gradingWith(grading))).checks[0];
}

export const outcomeOf = async (...given: Parameters<typeof gradeOne>) => (await gradeOne(...given)).outcome;
