import * as z from 'zod';
import { isObject } from '../basics/json.js';
import { withoutThoughts } from '../basics/model-text.js';
import { type AskVendor, DEFAULT_MAX_TOKENS, post, systemWithSchema, unusableReply } from './protocol.js';

const messageSchema = z.object({
  content: z.array(
    z.object({
      type: z.string(),
      text: z.string().optional(),
      name: z.string().optional(),
      input: z.unknown().optional(),
    }),
  ),
  stop_reason: z.string().nullish(),
  stop_details: z.object({ category: z.string().nullish(), explanation: z.string().nullish() }).nullish(),
});

export const askAnthropic: AskVendor = async (question, choice, route) => {
  const images = (question.images ?? []).flatMap(({ label, mediaType, base64 }) => [
    { type: 'text', text: label },
    { type: 'image', source: { type: 'base64', media_type: mediaType, data: base64 } },
  ]);
  const body = await post(route, '/v1/messages', {
    model: choice.id,
    max_tokens: question.maxTokens ?? DEFAULT_MAX_TOKENS,
    // Another server may ignore `output_config`.
    system: choice.upstream ? systemWithSchema(question) : question.system,
    messages: question.messages.map(({ role, text }, index) => ({
      role,
      content: [...(index ? [] : images), { type: 'text', text }],
    })),
    tools: question.tools?.map(({ name, description, parameters }) => ({
      name,
      description,
      input_schema: { ...parameters, type: 'object' },
    })),
    output_config: question.schema && { format: { type: 'json_schema', schema: question.schema } },
    ...choice.extra,
  });
  const { content, stop_reason, stop_details } = messageSchema.parse(body);
  if (stop_reason === 'refusal' || stop_reason === 'schema_enforcement_failed') {
    throw unusableReply(stop_reason, stop_details?.explanation ?? stop_details?.category);
  }
  return {
    text: withoutThoughts(content.map(({ type, text = '' }) => (type === 'text' ? text : '')).join('')),
    calls: content
      .filter(({ type }) => type === 'tool_use')
      .map(({ name = '', input }) => ({ name, input: isObject(input) ? input : {} })),
    cutOff: stop_reason === 'max_tokens' || stop_reason === 'model_context_window_exceeded',
    imagesShown: question.images,
  };
};
