// What a tool answered, without what Gemini CLI puts around it.
import * as z from 'zod';
import { parseJson } from '../../basics/json.js';
import { blockText } from '../server-tools.js';

const answerSchema = z.union([
  z.object({ content: z.array(blockText) }),
  z.object({ error: z.object({ message: z.string() }) }),
]);
const failureSchema = z.tuple([z.object({ functionResponse: z.object({ response: answerSchema }) })]);

/** A server's failed answer is reported as JSON, after the call. */
function failureIn(text: string): string | undefined {
  const json = /^MCP tool '.*? with response: (\[\{"functionResponse":.*)/s.exec(text)?.[1] ?? '';
  const answer = failureSchema.safeParse(parseJson(json)).data?.[0].functionResponse.response;
  if (!answer || 'error' in answer) return answer?.error.message;
  return answer.content.filter((text) => text !== undefined).join('\n');
}

/**
 * Each text block of an answer from outside is wrapped in this tag, and the tag's end is escaped within. A server's
 * answer may start with another kind of block.
 */
function unwrapped(tool: string, text: string): string {
  if (!tool.startsWith('mcp_') && !text.startsWith('<untrusted_context')) return text;
  return text
    .replace(/^<untrusted_context(?: source="[\w-]*")?>\n(.*?)\n<\/untrusted_context>$/gms, '$1')
    .replaceAll('&lt;/untrusted_context&gt;', '</untrusted_context>');
}

export function outputOf(tool: string, { output, error = '' }: { output?: string; error?: string }): string {
  const text = unwrapped(tool, output ?? error);
  return output === undefined ? (failureIn(text) ?? text) : text;
}
