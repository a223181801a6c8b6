import { StringDecoder } from 'node:string_decoder';
import { createParser } from 'eventsource-parser';
import { parseJson, valueAt } from '../../json.js';
import type { Tokens } from '../prices.js';
import { MAX_MODEL_NAME, type Protocol } from './protocols.js';

/** Most events carry only text, and are not worth parsing. */
const OF_INTEREST = /"(usage|usageMetadata|error)"\s*:\s*\{|"type"\s*:\s*"error"/;

/** Reads a reply as it passes, for its count of tokens and for how a stream ends. */
export class Meter {
  error?: string;
  complete = false;
  /** As the reply names it. */
  model?: string;
  private readonly counts: Record<string, unknown> = {};
  private readonly decoder = new StringDecoder();
  private readonly parser = createParser({ onEvent: ({ data }) => this.read(data) });

  /** `onCount` gets the reply's total so far. */
  constructor(
    private readonly protocol: Protocol,
    private readonly onCount: (tokens: Tokens) => void,
  ) {}

  /** Takes the next part of a stream of events. */
  feed(chunk: Buffer): void {
    this.parser.feed(this.decoder.write(chunk));
  }

  /** Takes a whole reply, or one event. */
  read(json: string): void {
    this.complete ||= this.protocol.lastEvent.test(json);
    if (this.model && !OF_INTEREST.test(json)) return;
    const event = parseJson(json);
    const model = this.protocol.answerer(event);
    if (model && typeof model === 'string') this.model = model.slice(0, MAX_MODEL_NAME);
    const error =
      valueAt(event, 'type') === 'error'
        ? (valueAt(event, 'error') ?? event)
        : (valueAt(event, 'error') ?? valueAt(event, 'response.error'));
    if (error) this.error = String(valueAt(error, 'message') ?? 'no reason given').slice(0, 300);
    const counts = this.protocol.counts(event);
    if (!counts) return;
    for (const [name, value] of Object.entries(counts)) if (value) this.counts[name] = value;
    this.onCount(this.protocol.tokens(this.counts));
  }
}
