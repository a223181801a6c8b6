// Google's Gemini API, as the scripted model speaks it.
import { conversation, sendJson, startStream, type Utterance, usageOf } from './exchange.js';

const STATUSES = { 401: 'UNAUTHENTICATED', 403: 'PERMISSION_DENIED', 404: 'NOT_FOUND', 429: 'RESOURCE_EXHAUSTED' };
const textsOf = (content): string[] => (content?.parts ?? []).flatMap((part) => part.text ?? []);

function utterancesOf(content): Utterance[] {
  if (content.role === 'model') return [{ from: 'model', parts: [] }];
  const results = content.parts.flatMap((part) => part.functionResponse?.response ?? []);
  return [
    ...results.map((result) => {
      const text = result.output ?? result.error ?? result.content ?? result;
      return { from: 'result', parts: [typeof text === 'string' ? text : JSON.stringify(text)] };
    }),
    { from: 'user', parts: textsOf(content) },
  ];
}

export const google = {
  serves: (url) => /\/models\/[^/]+:(generateContent|streamGenerateContent)(\?|$)/.test(url),

  read(body) {
    const said = [{ from: 'system', parts: textsOf(body.systemInstruction) }, ...body.contents.flatMap(utterancesOf)];
    const tools = (body.tools ?? []).flatMap((tool) => tool.functionDeclarations ?? []);
    return { ...conversation(said, tools), structured: body.generationConfig?.responseMimeType === 'application/json' };
  },

  error: (code, message) => ({
    error: { code, message, status: STATUSES[code] ?? (code < 500 ? 'INVALID_ARGUMENT' : 'INTERNAL') },
  }),

  write(response, reply, { url }) {
    const parts = [
      ...(reply.text === undefined ? [] : [{ text: reply.text }]),
      ...(reply.calls ?? []).map((each) => ({ functionCall: { name: each.name, args: each.input } })),
    ];
    const { input, output } = usageOf(reply);
    const modelVersion = /\/models\/([^/]+):/.exec(url)?.[1];
    const finishReason = reply.endsWith ?? (reply.cutOff ? 'MAX_TOKENS' : 'STOP');
    const whole = {
      ...(finishReason === 'BLOCKED'
        ? { promptFeedback: { blockReason: 'PROHIBITED_CONTENT' } }
        : { candidates: [{ index: 0, content: { role: 'model', parts }, finishReason }] }),
      usageMetadata: { promptTokenCount: input, candidatesTokenCount: output, totalTokenCount: input + output },
      modelVersion,
    };
    if (!url.includes(':streamGenerateContent')) return sendJson(response, reply, whole);
    // Each chunk of a real stream repeats the counts so far.
    const send = startStream(response, reply, {
      candidates: [{ index: 0, content: { role: 'model', parts: [{ text: '' }] } }],
      usageMetadata: { promptTokenCount: input, totalTokenCount: input },
      modelVersion,
    });
    if (!send) return;
    send(whole);
    response.end();
  },
};
