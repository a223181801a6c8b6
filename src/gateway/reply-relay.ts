import { once } from 'node:events';
import type { HttpResponse } from '../basics/http-client.js';
import type { RequestWatch } from '../basics/model-delays.js';
import { TrialError } from '../record/trial.js';
import { readBody } from './body.js';
import type { Exchange } from './exchange.js';
import { type Failure, failureInReply } from './failure.js';
import { Meter } from './meter.js';
import { VENDOR_APIS } from './vendor-apis.js';

const RETURNED = /^(content-type|(x-)?request-id|x-codex-.*)$/;
/** After this long a stream's keep-alive events are passed on, so that the client does not time out. */
const BUFFER_MS = 15_000;

/**
 * Passes one reply with status 200 on to the client. A stream is buffered until it has some content, so that
 * a failure at its start costs nothing and can be tried again like any other.
 */
export class ReplyRelay {
  private readonly meter: Meter;
  private readonly buffered: Buffer[] = [];
  private begun = false;

  constructor(
    private readonly reply: HttpResponse,
    private readonly exchange: Exchange,
    private readonly watch: RequestWatch,
  ) {
    this.meter = new Meter(VENDOR_APIS[exchange.upstream.vendor]);
  }

  /** Gives the failure that the reply held, if any. The client has then had either none of the reply or all of it. */
  async run(): Promise<Failure | undefined> {
    if (String(this.reply.headers['content-type']).includes('text/event-stream')) return this.stream();
    // A plain reply is read whole first, so that one that breaks off can be asked for again.
    const whole = await readBody(this.reply.body);
    this.meter.read(whole.toString());
    if (this.meter.error) return this.failure();
    this.exchange.client.response.end(this.take(whole));
    return undefined;
  }

  private async stream(): Promise<Failure | undefined> {
    const { meter } = this;
    const { client } = this.exchange;
    const { response } = client;
    const started = performance.now();
    try {
      for await (const chunk of this.reply.body) {
        const before = meter.events;
        meter.feed(chunk);
        if (meter.events > before) this.watch.heard();
        if (meter.error && !meter.hasContent && !this.begun) return this.failure();
        if (!this.begun && !meter.hasContent && performance.now() - started < BUFFER_MS) this.buffered.push(chunk);
        else if (!this.write(this.take(chunk))) await once(response, 'drain', { signal: client.gone }).catch(() => {});
        if (meter.error) break;
      }
      const rest = this.take();
      this.noteEnd('it has no last event');
      response.end(rest);
    } catch (error) {
      const rest = this.take();
      this.exchange.upstream.throwIfFinal(error);
      this.noteEnd('the connection was lost');
      response.write(rest);
      response.socket?.destroySoon();
    }
    return this.failure();
  }

  private write(bytes: Buffer): boolean {
    const { response } = this.exchange.client;
    return response.destroyed || response.write(bytes);
  }

  /** Counts what has come before it is passed on, so that the counts are complete when the client has its last byte. */
  private take(...chunks: Buffer[]): Buffer {
    const { meter } = this;
    const { client, traffic, charge, main } = this.exchange;
    if (!this.begun) this.begin();
    if (meter.counted) charge?.count(meter.counted, meter.model);
    if (meter.error) {
      charge?.markFailed();
      this.breakOff(meter.error.message);
    }
    if (main) {
      traffic.reported ??= meter.model;
      traffic.unanswered ||= meter.refused;
      traffic.refused = meter.refused || undefined;
      this.noteUnusable();
    }
    client.sawToolCall = meter.calledTool;
    return Buffer.concat([...this.buffered.splice(0), ...chunks]);
  }

  private begin(): void {
    const { client, upstream, traffic, rejections, charge, model, main, thread } = this.exchange;
    this.begun = true;
    if (thread) traffic.failed.answered(thread);
    if (charge) {
      charge.accept();
      traffic.broken = undefined;
      upstream.noteAnswer(model);
      this.exchange.onAnswer();
    }
    if (main) {
      traffic.unanswered = false;
      rejections.answered(model);
    }
    const headers = Object.entries(this.reply.headers).filter(([name]) => RETURNED.test(name));
    client.response.writeHead(200, Object.fromEntries(headers));
  }

  /** Agents carry on after these replies as if they were results. */
  private noteUnusable(): void {
    const { meter } = this;
    const { traffic, upstream, model } = this.exchange;
    if (meter.cutOff && !meter.calledTool) {
      const limit = upstream.slots ? ", an eighth of the server's context" : '';
      traffic.broken ??= new TrialError('model', `The model's reply was cut off at its limit on tokens${limit}.`);
    }
    const first = meter.model && upstream.otherAnswerer(model, meter.model);
    if (first) {
      const message = `${upstream.url.host} answered with ${meter.model}, where the run's other results are from ${first}.`;
      traffic.error ??= new TrialError('model', message);
    }
  }

  private noteEnd(why: string): void {
    if (!this.meter.complete && !this.meter.error) this.breakOff(why);
  }

  private breakOff(why: string): void {
    const { client, traffic, upstream, main, thread } = this.exchange;
    if (client.gone.aborted) return;
    traffic.broken = new TrialError('model', `The model's reply broke off: ${upstream.withoutKey(why)}.`);
    traffic.unanswered ||= main;
    if (thread) traffic.failed.add(thread, traffic.broken);
    this.watch.failed();
  }

  private failure(): Failure | undefined {
    const { error } = this.meter;
    return error && failureInReply(this.exchange.upstream.withoutKey(error.body));
  }
}
