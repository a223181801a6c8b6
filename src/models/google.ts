import * as z from 'zod';
import { type AskVendor, DEFAULT_MAX_TOKENS, post, unusableReply } from './protocol.js';

const partSchema = z.object({
  text: z.string().optional(),
  thought: z.boolean().optional(),
  functionCall: z.object({ name: z.string(), args: z.record(z.string(), z.unknown()).default({}) }).optional(),
});
const candidateSchema = z.object({
  content: z.object({ parts: z.array(partSchema).optional() }).optional(),
  finishReason: z.string().optional(),
  finishMessage: z.string().optional(),
});
const responseSchema = z.object({
  candidates: z.array(candidateSchema).default([]),
  promptFeedback: z.object({ blockReason: z.string().optional() }).optional(),
});

export const askGoogle: AskVendor = async (question, choice, route) => {
  const functionDeclarations = question.tools?.map(({ name, description, parameters }) => ({
    name,
    description,
    parametersJsonSchema: parameters,
  }));
  // Gemini lists no GIF among its image formats.
  const imagesShown = (question.images ?? []).filter(({ mediaType }) => mediaType !== 'image/gif');
  const images = imagesShown.flatMap(({ label, mediaType, base64 }) => [
    { text: label },
    { inlineData: { mimeType: mediaType, data: base64 } },
  ]);
  const model = encodeURIComponent(choice.id.replace(/^models\//, ''));
  const body = await post(route, `/v1beta/models/${model}:generateContent`, {
    systemInstruction: { parts: [{ text: question.system }] },
    contents: question.messages.map(({ role, text }, index) => ({
      role: role === 'user' ? 'user' : 'model',
      parts: [...(index ? [] : images), { text }],
    })),
    tools: functionDeclarations && [{ functionDeclarations }],
    generationConfig: {
      maxOutputTokens: question.maxTokens ?? DEFAULT_MAX_TOKENS,
      ...(question.schema && { responseMimeType: 'application/json', responseJsonSchema: question.schema }),
    },
    ...choice.extra,
  });
  const { candidates, promptFeedback } = responseSchema.parse(body);
  const [candidate] = candidates;
  if (!candidate) throw new Error(`The prompt was blocked (${promptFeedback?.blockReason ?? 'no reason given'}).`);
  const { finishReason = 'STOP', finishMessage } = candidate;
  // Every other reason is a filter or a malformed reply, and the list of them grows.
  if (finishReason !== 'STOP' && finishReason !== 'MAX_TOKENS') throw unusableReply(finishReason, finishMessage);
  const parts = (candidate.content?.parts ?? []).filter((part) => !part.thought);
  return {
    text: parts.map((part) => part.text ?? '').join(''),
    calls: parts.flatMap(({ functionCall: call }) => (call ? [{ name: call.name, input: call.args }] : [])),
    cutOff: finishReason === 'MAX_TOKENS',
    imagesShown,
  };
};
