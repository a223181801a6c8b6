import type { Readable } from 'node:stream';
import { readUpTo } from '../basics/http-client.js';
import { TrialError } from '../record/trial.js';

const MAX_BODY_BYTES = 64 * 2 ** 20;

/** Throws past the limit on size. */
export async function readBody(stream: Readable): Promise<Buffer> {
  const body = await readUpTo(stream.iterator({ destroyOnReturn: false }), MAX_BODY_BYTES);
  if (!body) throw new TrialError('model', `A message of more than ${MAX_BODY_BYTES / 2 ** 20} MB was refused.`);
  return body;
}
