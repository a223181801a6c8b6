import type { IncomingMessage } from 'node:http';
import { TrialError } from '../record/trial.js';

const MAX_BODY_BYTES = 64 * 2 ** 20;

/** Throws past the limit on size. */
export async function readBody(message: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of message.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    if (bytes > MAX_BODY_BYTES)
      throw new TrialError('model', `A message of more than ${MAX_BODY_BYTES / 2 ** 20} MB was refused.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
