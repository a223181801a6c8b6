// OpenAI's Chat Completions API, as the scripted model speaks it.
import { conversation, sendJson, startStream, type Utterance, usageOf } from './exchange.js';

export const partsOf = (content): string[] =>
  typeof content === 'string' ? [content] : (content ?? []).map((part) => part.text ?? '');

const ERROR_CODES = { 401: 'invalid_api_key', 404: 'model_not_found', 429: 'rate_limit_exceeded' };
let ids = 0;

export const openaiChat = {
  serves: (url) => /\/chat\/completions(\?|$)/.test(url),

  read(body) {
    const roles = { user: 'user', assistant: 'model', tool: 'result' };
    const said: Utterance[] = body.messages.map((message) => ({
      from: roles[message.role] ?? 'system',
      parts: partsOf(message.content),
    }));
    const tools = (body.tools ?? []).map((tool) => tool.function ?? tool.custom ?? tool);
    return { ...conversation(said, tools), structured: /^json/.test(body.response_format?.type ?? '') };
  },

  error: (status, message) => ({
    error: {
      message,
      type: status < 500 ? 'invalid_request_error' : 'server_error',
      param: null,
      code: ERROR_CODES[status] ?? null,
    },
  }),

  write(response, reply, { body }) {
    const tool_calls = reply.calls?.map((each, index) => ({
      index,
      id: `call_${++ids}`,
      type: 'function',
      function: { name: each.name, arguments: JSON.stringify(each.input) },
    }));
    const message = { role: 'assistant', content: reply.text ?? null, tool_calls };
    const finish_reason = reply.cutOff ? 'length' : reply.calls ? 'tool_calls' : 'stop';
    const { input, output } = usageOf(reply);
    const usage = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
    const head = { id: `chatcmpl-${++ids}`, created: 1, model: body.model };
    if (!body.stream) {
      const choices = [{ index: 0, message, finish_reason }];
      return sendJson(response, reply, { ...head, object: 'chat.completion', choices, usage });
    }
    const chunk = (rest) => ({ ...head, object: 'chat.completion.chunk', ...rest });
    const delta = (delta, finish_reason = null) => chunk({ choices: [{ index: 0, delta, finish_reason }] });
    const send = startStream(response, reply, delta({ role: 'assistant', content: '' }));
    if (!send) return;
    send(delta(message));
    send(delta({}, finish_reason));
    // The real API leaves usage out of a stream unless it is asked for.
    if (body.stream_options?.include_usage) send(chunk({ choices: [], usage }));
    response.end('data: [DONE]\n\n');
  },
};
