import type { Session } from '../agents/agent.js';
import { withoutThoughts } from '../basics/model-text.js';
import { NO_USAGE } from '../record/usage.js';
import type { Answer, Model, Question } from './model.js';
import { askWithPromptedTools } from './prompted-tools.js';
import { awaitAnswer, systemWithSchema } from './protocol.js';

/** Opens a session in `answer` mode with this system prompt. Its `close` also removes its folders. */
export type OpenSession = (system: string) => Promise<Session>;

function promptOf({ messages }: Question): string {
  if (messages.length === 1 && messages[0]) return messages[0].text;
  const lines = messages.map((message) => JSON.stringify(message));
  return [
    'This is the conversation so far. You are the assistant: reply with the text of your next message.',
    ...lines,
  ].join('\n');
}

async function askOnce(open: OpenSession, question: Question, signal: AbortSignal): Promise<Answer> {
  const session = await open(systemWithSchema(question));
  try {
    const { answer, usage } = await session.send({ prompt: promptOf(question), signal, log: () => {} });
    return {
      text: withoutThoughts(answer),
      calls: [],
      cutOff: false,
      usage: usage ?? { ...NO_USAGE, requests: 1, costUsd: null },
    };
  } finally {
    await session.close();
  }
}

/** A model behind an agent or a command. It has no structured output or tools, so both are asked for in the prompt. */
export function agentModel(id: string, open: OpenSession): Model {
  return {
    id,
    ask: (question, outer) =>
      awaitAnswer(id, outer, (signal) => askWithPromptedTools(question, (plain) => askOnce(open, plain, signal))),
  };
}
