import { isDeepStrictEqual } from 'node:util';
import { embeddedJson } from '../basics/embedded-json.js';
import { isObject } from '../basics/json.js';
import type { Answer, Question } from './model.js';

const HOW_TO_CALL = 'To call one of these functions, reply with only {"call": "<name>", "input": {<parameters>}}:';

/** For a model that takes no function tools: describes them in the system prompt, and reads calls from the text. */
export async function askWithPromptedTools<T extends Pick<Answer, 'text' | 'calls'>>(
  { tools, ...question }: Question,
  ask: (question: Question) => Promise<T>,
): Promise<T> {
  if (!tools?.length) return ask(question);
  const system = [question.system, '', HOW_TO_CALL, ...tools.map((tool) => JSON.stringify(tool))].join('\n');
  const answer = await ask({ ...question, system });
  // A call that the model only repeats from what it was told is not its own.
  const told = question.messages.flatMap(({ role, text }) => (role === 'user' ? embeddedJson(text) : []));
  const calls = embeddedJson(answer.text).flatMap(({ value }) => {
    if (!isObject(value) || told.some((each) => isDeepStrictEqual(each.value, value))) return [];
    const tool = tools.find(({ name }) => name === value.call);
    return tool ? [{ name: tool.name, input: isObject(value.input) ? value.input : {} }] : [];
  });
  return calls.length ? { ...answer, text: '', calls } : answer;
}
