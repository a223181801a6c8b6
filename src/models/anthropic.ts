import type { ContentBlockParam } from '@anthropic-ai/sdk/resources/messages';
import { isObject } from '../json.js';
import { DEFAULT_MAX_TOKENS, type Protocol } from './protocol.js';

export const askAnthropic: Protocol = async (question, choice, { baseUrl, token, signal }) => {
  const { Anthropic } = await import('@anthropic-ai/sdk');
  // The gateway retries, and nothing in the user's environment may stand in for its token.
  const client = new Anthropic({ baseURL: baseUrl, apiKey: token, authToken: null, maxRetries: 0, logLevel: 'off' });
  const images = (question.images ?? []).flatMap(({ label, mediaType, base64 }): ContentBlockParam[] => [
    { type: 'text', text: label },
    { type: 'image', source: { type: 'base64', media_type: mediaType, data: base64 } },
  ]);
  const { content, stop_reason } = await client.messages.create(
    {
      model: choice.id,
      max_tokens: question.maxTokens ?? DEFAULT_MAX_TOKENS,
      system: question.system,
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
    },
    { signal },
  );
  return {
    text: content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
    calls: content
      .filter((block) => block.type === 'tool_use')
      .map(({ name, input }) => ({ name, input: isObject(input) ? input : {} })),
    cutOff: stop_reason === 'max_tokens' || stop_reason === 'model_context_window_exceeded',
  };
};
