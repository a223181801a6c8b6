// OpenAI's Responses API, as the scripted model speaks it.
import { conversation, sendJson, startStream, type Utterance, usageOf } from './exchange.js';
import { openaiChat, partsOf } from './openai-chat.js';

let ids = 0;

function utteranceOf(item): Utterance {
  if (item.type?.endsWith('_call_output')) return { from: 'result', parts: partsOf(item.output) };
  if (item.type?.endsWith('_call') || item.role === 'assistant') return { from: 'model', parts: [] };
  return { from: item.role === 'user' ? 'user' : 'system', parts: partsOf(item.content) };
}

/** A call whose input is a string goes to a free-form tool, such as Codex's `apply_patch`. */
function itemOfCall({ name, input }) {
  const [tool, namespace] = name.split('.').reverse();
  const call = { id: `fc_${++ids}`, call_id: `call_${ids}`, name: tool, namespace, status: 'completed' };
  return typeof input === 'string'
    ? { ...call, type: 'custom_tool_call', input }
    : { ...call, type: 'function_call', arguments: JSON.stringify(input) };
}

function itemOfText(text) {
  const content = [{ type: 'output_text', text, annotations: [] }];
  return { id: `msg_${++ids}`, type: 'message', role: 'assistant', status: 'completed', content };
}

function streamItem(send, item, output_index) {
  const at = { item_id: item.id, output_index };
  const empty = { message: { content: [] }, function_call: { arguments: '' }, custom_tool_call: { input: '' } };
  send('output_item.added', { output_index, item: { ...item, ...empty[item.type], status: 'in_progress' } });
  if (item.type === 'message') {
    const [part] = item.content;
    send('content_part.added', { ...at, content_index: 0, part: { ...part, text: '' } });
    send('output_text.delta', { ...at, content_index: 0, delta: part.text });
    send('output_text.done', { ...at, content_index: 0, text: part.text });
    send('content_part.done', { ...at, content_index: 0, part });
  } else if (item.type === 'function_call') {
    send('function_call_arguments.delta', { ...at, delta: item.arguments });
    send('function_call_arguments.done', { ...at, arguments: item.arguments });
  }
  send('output_item.done', { output_index, item });
}

export const openaiResponses = {
  serves: (url) => /\/responses(\?|$)/.test(url),

  read(body) {
    const items = typeof body.input === 'string' ? [{ role: 'user', content: body.input }] : body.input;
    const said: Utterance[] = [{ from: 'system', parts: [body.instructions ?? ''] }, ...items.map(utteranceOf)];
    // Codex lists its tools in an item, by namespace.
    const tools = [body, ...items].flatMap((each) => each.tools ?? []).flatMap((tool) => tool.tools ?? tool);
    return { ...conversation(said, tools), structured: /^json/.test(body.text?.format?.type ?? '') };
  },

  error: openaiChat.error,

  write(response, reply, { body }) {
    const output = [
      ...(reply.text === undefined ? [] : [itemOfText(reply.text)]),
      ...(reply.calls ?? []).map(itemOfCall),
    ];
    const counts = usageOf(reply);
    const head = { id: `resp_${++ids}`, object: 'response', created_at: 1, model: body.model };
    const whole = {
      ...head,
      status: reply.cutOff ? 'incomplete' : 'completed',
      incomplete_details: reply.cutOff ? { reason: 'max_output_tokens' } : null,
      output,
      usage: {
        input_tokens: counts.input,
        input_tokens_details: { cached_tokens: 0 },
        output_tokens: counts.output,
        output_tokens_details: { reasoning_tokens: 0 },
        total_tokens: counts.input + counts.output,
      },
    };
    if (!body.stream) return sendJson(response, reply, whole);
    let sequence = 0;
    const event = (type, data) => ({ type: `response.${type}`, sequence_number: sequence++, ...data });
    const created = event('created', { response: { ...head, status: 'in_progress', output: [] } });
    const write = startStream(response, reply, created);
    if (!write) return;
    const send = (type, data) => write(event(type, data));
    for (const [index, item] of output.entries()) streamItem(send, item, index);
    send(whole.status, { response: whole });
    response.end();
  },
};
