import { z } from 'zod';
import { isObject, parseJson } from '../grade/json.js';
import { DEFAULT_MAX_TOKENS, type Protocol, post, StatusError, systemWithSchema } from './protocol.js';

const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({
    content: z.string().nullish(),
    refusal: z.string().nullish(),
    tool_calls: z.array(z.object({ function: z.object({ name: z.string(), arguments: z.string() }) })).nullish(),
  }),
});
const completionSchema = z.object({ choices: z.tuple([choiceSchema], choiceSchema) });

/** Local reasoning models put their thoughts before the answer. */
const THOUGHTS = /^\s*<think>[\s\S]*?(<\/think>\s*|$)/;

function refusesSchema(error: unknown): boolean {
  const refused = error instanceof StatusError && (error.status === 400 || error.status === 422);
  return refused && /response_format|json_schema|structured/i.test(error.message);
}

/** Chat Completions, since that is what the compatible servers speak. */
export const askOpenAi: Protocol = async (question, choice, route) => {
  const { schema, messages, tools } = question;
  const send = (format?: object): Promise<unknown> =>
    post(
      route,
      '/v1/chat/completions',
      { authorization: `Bearer ${route.token}` },
      {
        model: choice.id,
        messages: [
          { role: 'system', content: systemWithSchema(question) },
          ...messages.map(({ role, text }) => ({ role, content: text })),
        ],
        // Other servers disagree on this key's name, and refuse a number past their model's context.
        max_completion_tokens: choice.upstream ? undefined : (question.maxTokens ?? DEFAULT_MAX_TOKENS),
        tools: tools?.map((tool) => ({ type: 'function', function: tool })),
        response_format: format,
        ...choice.extra,
      },
    );
  const format = schema && { type: 'json_schema', json_schema: { name: 'reply', strict: true, schema } };
  const body = await send(format).catch((error) => (format && refusesSchema(error) ? send() : Promise.reject(error)));
  const [{ message, finish_reason }] = completionSchema.parse(body).choices;
  return {
    text: (message.content ?? message.refusal ?? '').replace(THOUGHTS, ''),
    calls: (message.tool_calls ?? []).map((call) => {
      const input = parseJson(call.function.arguments);
      return { name: call.function.name, input: isObject(input) ? input : {} };
    }),
    cutOff: finish_reason === 'length',
  };
};
