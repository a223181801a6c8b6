import * as z from 'zod';
import { isObject, parseJson } from '../basics/json.js';
import { withoutThoughts } from '../basics/model-text.js';
import { messageOf } from '../basics/problem.js';
import { askWithPromptedTools } from './prompted-tools.js';
import { type AskVendor, DEFAULT_MAX_TOKENS, post, systemWithSchema, unusableReply } from './protocol.js';

const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({
    content: z.string().nullish(),
    refusal: z.string().nullish(),
    tool_calls: z.array(z.object({ function: z.object({ name: z.string(), arguments: z.string() }) })).nullish(),
  }),
});
const completionSchema = z.object({ choices: z.tuple([choiceSchema], choiceSchema) });

const REFUSES_TOOLS = /^4(00|22) .*(tool|function)/is;
const REFUSES_LIMIT = /^4(00|22) .*(max_(completion_|new_)?tokens|maximum context length)/is;

const complete: AskVendor = async (question, choice, route) => {
  const { tools, maxTokens = DEFAULT_MAX_TOKENS } = question;
  const schema = question.schema && ((choice.upstream && question.boundedSchema) || question.schema);
  const images = (question.images ?? []).flatMap(({ label, mediaType, base64 }) => [
    { type: 'text', text: label },
    { type: 'image_url', image_url: { url: `data:${mediaType};base64,${base64}` } },
  ]);
  const messages = question.messages.map(({ role, text }, index) => ({
    role,
    content: index === 0 && images.length > 0 ? [...images, { type: 'text', text }] : text,
  }));
  const send = (limit: object): Promise<unknown> =>
    post(route, '/v1/chat/completions', {
      model: choice.id,
      messages: [{ role: 'system', content: systemWithSchema(question) }, ...messages],
      ...limit,
      tools: tools?.map((tool) => ({ type: 'function', function: tool })),
      response_format: schema && { type: 'json_schema', json_schema: { name: 'reply', strict: true, schema } },
      ...choice.extra,
    });
  // Other servers know the limit by its older name. One that refuses it, as past its model's context, sets its own.
  const body = await send({ [choice.upstream ? 'max_tokens' : 'max_completion_tokens']: maxTokens }).catch((error) => {
    if (REFUSES_LIMIT.test(messageOf(error))) return send({});
    throw error;
  });
  const [{ message, finish_reason }] = completionSchema.parse(body).choices;
  if (message.refusal) throw unusableReply('refusal', message.refusal);
  if (finish_reason === 'content_filter' || finish_reason === 'error') throw unusableReply(finish_reason);
  return {
    text: withoutThoughts(message.content ?? ''),
    calls: (message.tool_calls ?? []).map((call) => {
      const input = parseJson(call.function.arguments);
      return { name: call.function.name, input: isObject(input) ? input : {} };
    }),
    cutOff: finish_reason === 'length',
    imagesShown: question.images,
  };
};

/**
 * Chat Completions, since that is what the compatible servers speak. There OpenAI's own models, from GPT-5.6, take no
 * function tools while they reason, so they get them in the prompt. So does any other model that refuses them.
 */
export const askOpenAi: AskVendor = (question, choice, route) => {
  const prompted = (): ReturnType<AskVendor> =>
    askWithPromptedTools(question, (plain) => complete(plain, choice, route));
  if (!choice.upstream) return prompted();
  return complete(question, choice, route).catch((error: unknown) => {
    if (question.tools && REFUSES_TOOLS.test(messageOf(error))) return prompted();
    throw error;
  });
};
