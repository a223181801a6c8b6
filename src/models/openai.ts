import * as z from 'zod';
import { isObject, parseJson } from '../json.js';
import { DEFAULT_MAX_TOKENS, type Protocol, post, systemWithSchema } from './protocol.js';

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

/** Chat Completions, since that is what the compatible servers speak. */
export const askOpenAi: Protocol = async (question, choice, route) => {
  const { schema, tools } = question;
  const images = (question.images ?? []).flatMap(({ label, mediaType, base64 }) => [
    { type: 'text', text: label },
    { type: 'image_url', image_url: { url: `data:${mediaType};base64,${base64}` } },
  ]);
  const messages = question.messages.map(({ role, text }, index) => ({
    role,
    content: index === 0 && images.length > 0 ? [...images, { type: 'text', text }] : text,
  }));
  const headers = { authorization: `Bearer ${route.token}` };
  const body = await post(route, '/v1/chat/completions', headers, {
    model: choice.id,
    messages: [{ role: 'system', content: systemWithSchema(question) }, ...messages],
    // Other servers disagree on this key's name, and refuse a number past their model's context.
    max_completion_tokens: choice.upstream ? undefined : (question.maxTokens ?? DEFAULT_MAX_TOKENS),
    tools: tools?.map((tool) => ({ type: 'function', function: tool })),
    response_format: schema && { type: 'json_schema', json_schema: { name: 'reply', strict: true, schema } },
    ...choice.extra,
  });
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
