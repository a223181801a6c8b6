import type { Session } from '../agents/agent.js';
import { embeddedJson } from '../grade/json.js';
import { isObject } from '../json.js';
import { NO_USAGE } from '../record/usage.js';
import type { Answer, Model, Question } from './model.js';
import { awaitAnswer, systemWithSchema } from './protocol.js';

/** Opens a session in `answer` mode with this system prompt. Its `close` also removes its folders. */
export type OpenSession = (system: string) => Promise<Session>;

function systemOf(question: Question): string {
  const tools = (question.tools ?? []).map((tool) => JSON.stringify(tool));
  const calling = 'To call one of these functions, reply with only {"call": "<name>", "input": {<parameters>}}:';
  return [systemWithSchema(question), ...(tools.length ? ['', calling, ...tools] : [])].join('\n');
}

function promptOf({ messages }: Question): string {
  if (messages.length === 1 && messages[0]) return messages[0].text;
  const lines = messages.map((message) => JSON.stringify(message));
  return [
    'This is the conversation so far. You are the assistant: reply with the text of your next message.',
    ...lines,
  ].join('\n');
}

function callsIn(text: string, { tools = [] }: Question): Answer['calls'] {
  return embeddedJson(text).flatMap(({ value }) => {
    if (!isObject(value)) return [];
    const tool = tools.find(({ name }) => name === value.call);
    return tool ? [{ name: tool.name, input: isObject(value.input) ? value.input : {} }] : [];
  });
}

/** A model behind an agent or a command. It has no structured output or tools, so both are asked for in words. */
export function agentModel(id: string, open: OpenSession): Model {
  return {
    id,
    ask: (question, outer) =>
      awaitAnswer(id, outer, async (signal) => {
        const session = await open(systemOf(question));
        try {
          const { answer, usage } = await session.send({ prompt: promptOf(question), signal, log: () => {} });
          const calls = callsIn(answer, question);
          const unknown = { ...NO_USAGE, requests: 1, costUsd: null };
          return { text: calls.length ? '' : answer, calls, cutOff: false, usage: usage ?? unknown };
        } finally {
          await session.close();
        }
      }),
  };
}
