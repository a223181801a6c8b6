import { ErrorCode, type JSONRPCMessage, JSONRPCMessageSchema } from '@modelcontextprotocol/sdk/types.js';
import { isObject, parseJson } from '../../basics/json.js';

/** The error to give in place of `text`, if that is an answer which the SDK would drop and then wait for without end. */
export function errorForInvalid(text: string): JSONRPCMessage | undefined {
  const sent = parseJson(text);
  if (!isObject(sent) || typeof sent.id !== 'number' || sent.method) return undefined;
  // A server's log may be in JSON too.
  if (!('result' in sent || ('jsonrpc' in sent && 'error' in sent))) return undefined;
  if (JSONRPCMessageSchema.safeParse(sent).success) return undefined;
  const message = "The server's answer is not valid MCP, so it was not read.";
  return { jsonrpc: '2.0', id: sent.id, error: { code: ErrorCode.InternalError, message } };
}

/** Passes a stream of events on unchanged, and tells of each such answer in it. */
export function noticingInvalid(tell: (error: JSONRPCMessage) => void): TransformStream<Uint8Array, Uint8Array> {
  const decoder = new TextDecoder();
  let [line, data] = ['', ''];
  function endLine(): void {
    if (/^\r?$/.test(line)) {
      const error = errorForInvalid(data);
      if (error) tell(error);
      data = '';
    } else if (line.startsWith('data:')) data += `${line.slice('data:'.length)}\n`;
    line = '';
  }
  return new TransformStream({
    transform(chunk, controller) {
      for (const [index, part] of decoder.decode(chunk, { stream: true }).split('\n').entries()) {
        if (index > 0) endLine();
        line += part;
      }
      controller.enqueue(chunk);
    },
  });
}
