import { StringDecoder } from 'node:string_decoder';
import { createParser } from 'eventsource-parser';
import { parseJson, valueAt } from '../basics/json.js';
import type { TokenCounts } from './prices.js';
import { MAX_MODEL_NAME, type VendorApi } from './vendor-apis.js';

/** Most events carry only text, and are not worth parsing. */
const OF_INTEREST = /"(usage|usageMetadata)"\s*:\s*\{|"error"\s*:\s*[{"]|"type"\s*:\s*"(error|response\.failed)"/;
const KEEP_ALIVE = /^\s*\{\s*"type"\s*:\s*"(ping|keepalive)"/;
/** These two patterns cover every vendor's API. */
const TOOL_CALL = /"tool_use"|"tool_calls"\s*:\s*\[|"(function|custom_tool|local_shell)_call"\s*[,}]|"functionCall"/;
const REFUSAL =
  /"(stop_reason|finish_reason|reason|finishReason)"\s*:\s*"(refusal|content_filter|SAFETY|RECITATION|PROHIBITED_CONTENT)"|"blockReason"/;
const CUT_OFF = /"(stop_reason|finish_reason|reason|finishReason)"\s*:\s*"(max_(output_)?tokens|length|MAX_TOKENS)"/;

/** What a reply is billed for. */
export interface BilledUsage {
  tokens: TokenCounts;
  searches: number;
}

function errorIn(event: unknown): unknown {
  const error = valueAt(event, 'error') ?? valueAt(event, '0.error') ?? valueAt(event, 'response.error');
  if (error) return typeof error === 'string' ? { message: error } : error;
  const type = valueAt(event, 'type');
  if (type === 'response.failed') return { message: 'no reason given' };
  return type === 'error' ? event : undefined;
}

/** Reads a reply as it passes, for its count of tokens and for how far it has come. */
export class Meter {
  /** The total so far. */
  counted?: BilledUsage;
  /** As the reply names it. */
  model?: string;
  /** `body` is as it would have come with a status of its own. */
  error?: { message: string; body: string };
  /** Whether any event has come but those that open a stream. */
  hasContent = false;
  /** How many have come, not counting those that only keep the connection open. */
  events = 0;
  calledTool = false;
  refused = false;
  cutOff = false;
  complete = false;
  private readonly counts: Record<string, unknown> = {};
  private readonly decoder = new StringDecoder();
  private readonly parser = createParser({
    onEvent: ({ data }) => this.read(data),
    // Older builds of llama.cpp send an error in a field of that name.
    onError: ({ field, value = '' }) => field === 'error' && this.noteError({ error: parseJson(value) ?? value }),
  });

  constructor(private readonly protocol: VendorApi) {}

  /** Takes the next part of a stream of events. */
  feed(chunk: Buffer): void {
    const text = this.decoder.write(chunk);
    // Google puts an error into a stream as bare JSON, and not as an event.
    if (/^\s*\{\s*"error"/.test(text)) this.noteError(parseJson(text));
    this.parser.feed(text);
  }

  /** Takes a whole reply, or one event. */
  read(json: string): void {
    if (this.error) return;
    const { protocol } = this;
    if (!KEEP_ALIVE.test(json)) this.events++;
    this.complete ||= protocol.lastEvent.test(json);
    this.calledTool ||= TOOL_CALL.test(json);
    this.refused ||= REFUSAL.test(json);
    this.cutOff ||= CUT_OFF.test(json);
    if (this.model && this.hasContent && !OF_INTEREST.test(json)) return;
    const event = parseJson(json);
    const model = protocol.answerer(event);
    if (model && typeof model === 'string') this.model ??= model.slice(0, MAX_MODEL_NAME);
    this.noteError(event);
    this.hasContent ||= !this.error && !protocol.isOpening(event);
    const counts = protocol.counts(event);
    if (!counts) return;
    for (const [name, value] of Object.entries(counts)) if (value) this.counts[name] = value;
    this.counted = { tokens: protocol.tokens(this.counts), searches: protocol.searches(this.counts, event) };
  }

  private noteError(event: unknown): void {
    const error = errorIn(event);
    if (!error) return;
    const message = String(valueAt(error, 'message') ?? 'no reason given').slice(0, 300);
    this.error = { message, body: JSON.stringify({ type: 'error', error }) };
  }
}
