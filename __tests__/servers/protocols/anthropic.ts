// Anthropic's Messages API, as the scripted model speaks it.
import { setTimeout as sleep } from 'node:timers/promises';
import { conversation, sendJson, startStream, type Utterance, usageOf } from './exchange.js';

const blocksOf = (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []));
const textsOf = (content): string[] => blocksOf(content).flatMap((block) => block.text ?? []);

function utterancesOf({ role, content }): Utterance[] {
  if (role === 'assistant') return [{ from: 'model', parts: [] }];
  const results = blocksOf(content).filter((block) => block.type === 'tool_result');
  return [
    ...results.map((block) => ({ from: 'result', parts: textsOf(block.content) })),
    { from: role === 'user' ? 'user' : 'system', parts: textsOf(content) },
  ];
}

const ERROR_TYPES = {
  401: 'authentication_error',
  404: 'not_found_error',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};
let ids = 0;

export const anthropic = {
  serves: (url) => /\/v1\/messages(\?|$)/.test(url),

  read(body) {
    const said = [{ from: 'system', parts: textsOf(body.system) }, ...body.messages.flatMap(utterancesOf)];
    return { ...conversation(said, body.tools ?? []), structured: Boolean(body.output_config?.format) };
  },

  error: (status, message) => ({
    type: 'error',
    error: { type: ERROR_TYPES[status] ?? (status < 500 ? 'invalid_request_error' : 'api_error'), message },
  }),

  async write(response, reply, { body }) {
    const content = [
      ...(reply.text === undefined ? [] : [{ type: 'text', text: reply.text }]),
      ...(reply.calls ?? []).map((each) => ({ type: 'tool_use', id: `toolu_${++ids}`, ...each })),
    ];
    const stop_reason = reply.endsWith ?? (reply.cutOff ? 'max_tokens' : reply.calls ? 'tool_use' : 'end_turn');
    // The category decides whether there is a model to fall back to.
    const stop_details = stop_reason === 'refusal' ? { type: 'refusal', category: 'cyber', explanation: null } : null;
    const usage = { input_tokens: usageOf(reply).input, output_tokens: usageOf(reply).output };
    const message = { id: `msg_${++ids}`, type: 'message', role: 'assistant', model: body.model, usage };
    if (!body.stream) return sendJson(response, reply, { ...message, content, stop_reason, stop_details });
    const start = { ...message, content: [], usage: { ...usage, output_tokens: 1 } };
    const write = startStream(response, reply, { type: 'message_start', message: start });
    if (!write) return;
    const send = (type, data) => write({ type, ...data });
    content.forEach((block, index) => {
      const [empty, delta] =
        'text' in block
          ? [{ text: '' }, { type: 'text_delta', text: block.text }]
          : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
      send('content_block_start', { index, content_block: { ...block, ...empty } });
      send('content_block_delta', { index, delta });
      send('content_block_stop', { index });
    });
    if (reply.countAfterMs) await sleep(reply.countAfterMs);
    send('message_delta', { delta: { stop_reason, stop_details }, usage: { output_tokens: usage.output_tokens } });
    send('message_stop', {});
    response.end();
  },
};
