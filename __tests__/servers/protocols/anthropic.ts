// Anthropic's Messages API, as the scripted model speaks it.
const blocksOf = (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []));
const textOf = (content) =>
  blocksOf(content)
    .map((block) => block.text ?? '')
    .join('\n');
const isTyped = (block) =>
  block.type === 'text' && !/^(<system-reminder>|Base directory for this skill|\[Request interrupted)/.test(block.text);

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
    const { messages } = body;
    const at = messages.findLastIndex((message) => message.role === 'user' && blocksOf(message.content).some(isTyped));
    const all = messages.map((message) => textOf(message.content)).join('\n');
    const listing = /available for use with the Skill tool:\n\n((?:- .*\n?)*)/.exec(all)?.[1] ?? '';
    return {
      prompt: blocksOf(messages[at]?.content).findLast(isTyped)?.text ?? '',
      step: messages.slice(at).filter((message) => message.role === 'assistant').length,
      results: messages
        .flatMap((message) => blocksOf(message.content))
        .filter((block) => block.type === 'tool_result')
        .map((block) => textOf(block.content)),
      skills: Object.fromEntries([...listing.matchAll(/^- (\S+?)(?:: (.*))?$/gm)].map((hit) => [hit[1], hit[2] ?? ''])),
      structured: Boolean(body.output_config?.format),
    };
  },

  error: (status, message) => ({
    type: 'error',
    error: { type: ERROR_TYPES[status] ?? (status < 500 ? 'invalid_request_error' : 'api_error'), message },
  }),

  write(response, reply, { body }) {
    const content = [
      ...(reply.text === undefined ? [] : [{ type: 'text', text: reply.text }]),
      ...(reply.calls ?? []).map((each) => ({ type: 'tool_use', id: `toolu_${++ids}`, ...each })),
    ];
    const stop_reason = reply.cutOff ? 'max_tokens' : reply.calls ? 'tool_use' : 'end_turn';
    const usage = { input_tokens: reply.usage?.input ?? 1000, output_tokens: reply.usage?.output ?? 20 };
    const message = { id: `msg_${++ids}`, type: 'message', role: 'assistant', model: body.model, usage };
    if (!body.stream) {
      if (reply.cut) return void response.destroy();
      response.writeHead(200, { 'content-type': 'application/json' });
      return void response.end(JSON.stringify({ ...message, content, stop_reason }));
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const send = (type, data, then?) =>
      response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`, then);
    const start = { message: { ...message, content: [], usage: { ...usage, output_tokens: 1 } } };
    if (reply.cut) return void send('message_start', start, () => response.destroy());
    send('message_start', start);
    content.forEach((block, index) => {
      const [empty, delta] =
        'text' in block
          ? [{ text: '' }, { type: 'text_delta', text: block.text }]
          : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
      send('content_block_start', { index, content_block: { ...block, ...empty } });
      send('content_block_delta', { index, delta });
      send('content_block_stop', { index });
    });
    send('message_delta', { delta: { stop_reason }, usage: { output_tokens: usage.output_tokens } });
    send('message_stop', {});
    response.end();
  },
};
