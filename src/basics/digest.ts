import { createHash } from 'node:crypto';

export function sha256(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}

/** Of the values as a JSON list. */
export function digestOf(...parts: unknown[]): string {
  return sha256(JSON.stringify(parts));
}
