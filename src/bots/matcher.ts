import type { Step, ToolCall } from '../agents/transcript.js';
import { callsFailure, describeMade, equals, matchCalls } from '../conversation/calls.js';
import { holdsText, judgedDecision, MET, unmet } from '../conversation/script.js';
import { type Decision, quote } from '../grade/decision.js';
import type { Check } from '../suites/check.js';
import type { Expectation, ExpectedCall } from '../suites/conversation.js';
import type { CallSetting } from './call.js';
import type { BotEvent } from './event-queue.js';
import type { Listener } from './listener.js';
import { markerFailure } from './marker.js';
import { HangUp } from './socket.js';

const UNFINISHED = 'The final answer is only a greeting, a filler or a fragment, and the real answer is yet to come';

/** After the judge rejects a reply, how long to wait for a silent bot to add to it. */
const REST_OF_REPLY_MS = 2000;

/** Whether the text of several events is joined until it meets the expectation. Otherwise the first event decides. */
function joinsParts({ event, contains, criterion }: Expectation): boolean {
  if (event === 'user_transcription') return contains !== undefined && !criterion;
  return event.endsWith('response') && (contains !== undefined || criterion !== undefined);
}

const judged = (text: string): Check => ({ kind: 'judged', text, negate: false });

/** Matches one turn's expectations, in order, against what the bot does. */
export class Matcher {
  /** Whether an awaited event never came at all, which leaves nothing to match the rest of the turn against. */
  missedEvent = false;
  readonly #anchor = performance.now();
  /** The events of this turn that have been looked at, and that no expectation has claimed. */
  readonly #unclaimed = new Set<BotEvent>();
  /** Those of them that came too early for the current expectation. */
  #tooEarly = new Set<BotEvent>();
  #lastClaimedAt = 0;

  constructor(
    private readonly listener: Listener,
    private readonly setting: CallSetting,
  ) {}

  match(expectation: Expectation, waitMs: number): Promise<Decision> {
    const deadline = this.#anchor + waitMs;
    this.#tooEarly = new Set(expectation.fromTurnStart ? [] : this.#unclaimed);
    if (expectation.absent) return this.#absent(expectation.event, deadline);
    if (expectation.calls) return this.#calls(expectation, expectation.calls, deadline);
    return this.#text(expectation, deadline);
  }

  #candidates(name: string, deadline: number): BotEvent[] {
    return [...this.#unclaimed].filter(
      (each) => each.name === name && each.at <= deadline && !this.#tooEarly.has(each),
    );
  }

  /** Waits for one more event of this name. False at the deadline. */
  async #arrives(name: string, deadline: number): Promise<boolean> {
    for (;;) {
      const event = await this.listener.events.take(deadline, this.setting.signal);
      if (!event) return false;
      this.#unclaimed.add(event);
      if (event.name === name) return true;
    }
  }

  #matchCalls(event: BotEvent): void {
    this.#unclaimed.delete(event);
    this.#lastClaimedAt = Math.max(this.#lastClaimedAt, event.at);
  }

  async #next(name: string, deadline: number): Promise<BotEvent | undefined> {
    if (this.#candidates(name, deadline).length === 0) await this.#arrives(name, deadline);
    const [event] = this.#candidates(name, deadline);
    if (event) this.#matchCalls(event);
    await event?.ready;
    return event;
  }

  /** Fails an expectation whose event never came. Waiting for it has skipped the turn's other events. */
  #missing(name: string, failure: string, reason: string): Decision {
    const { lastError } = this.listener;
    const early = [...this.#tooEarly].some((each) => each.name === name);
    this.missedEvent = true;
    const notes = [
      early && 'One came while an earlier expectation was waiting: `check_from: turn_start` would look at it.',
      lastError && `It reported the error ${quote(lastError)}.`,
    ];
    return unmet(failure, [reason, ...notes].filter(Boolean).join(' '));
  }

  async #absent(name: string, deadline: number): Promise<Decision> {
    const { lastSeen } = this.listener.events;
    const matchedAt = this.#lastClaimedAt;
    // The sound of a reply that has already been matched is no second reply.
    const isNew = (): boolean =>
      ['llm_started', 'bot_started_speaking'].some((n) => (lastSeen.get(n) ?? 0) > matchedAt);
    // A call that nothing expected was still made, although it came while an earlier expectation was waiting.
    let event = [...this.#tooEarly].find((each) => each.call && each.name === name && each.at <= deadline);
    while (!event) {
      event = await this.#next(name, deadline);
      if (!event) return MET;
      if (name === 'response' && !isNew()) event = undefined;
    }
    const content = event.call ? describeMade([event.call]) : event.text && quote(event.text);
    return unmet('unexpected_event', `${name} came${content ? `: ${content}` : ''}.`);
  }

  async #calls({ event: name, criterion }: Expectation, expected: ExpectedCall[], deadline: number): Promise<Decision> {
    for (;;) {
      const events = this.#candidates(name, deadline);
      const made = events.flatMap((each) => each.call ?? []);
      const failure = callsFailure(expected, made, equals);
      if (!failure) {
        const { matched } = matchCalls(expected, made, equals);
        for (const event of events) if (event.call && matched.includes(event.call)) this.#matchCalls(event);
        return criterion ? this.#judgeCalls(matched, criterion) : MET;
      }
      if (!(await this.#arrives(name, deadline))) return this.#missing(name, failure.failure, failure.reason);
    }
  }

  /** The judge sees the conversation up to each call. */
  async #judgeCalls(calls: ToolCall[], criterion: string): Promise<Decision> {
    const { steps } = this.setting.log;
    let decision = MET;
    for (const call of calls) {
      const end = steps.findIndex((step) => step.kind === 'tool' && step === call) + 1 || steps.length;
      const check = judged(`Of the last call of ${call.name}: ${criterion}`);
      decision = judgedDecision((await this.setting.log.grade([check], steps.slice(0, end)))[0]);
      if (decision.outcome !== 'passed') break;
    }
    return decision;
  }

  /** A reply may come in parts, so each part is added and the whole is looked at again. */
  async #text(expectation: Expectation, deadline: number): Promise<Decision> {
    const { event: name, contains, excludes, marker, criterion } = expectation;
    const parts: string[] = [];
    let soFar: Decision | undefined;
    for (let event = await this.#next(name, deadline); event; event = await this.#rest(name, deadline, soFar)) {
      const part = event.text?.trim();
      if (!part && soFar) continue;
      if (part) parts.push(part);
      const text = parts.join(' ');
      if (excludes !== undefined && holdsText(text, excludes)) return unmet('text_present', `It was ${quote(text)}.`);
      const wrongMarker = marker && event.marker && markerFailure(marker, event.marker);
      if (wrongMarker) return wrongMarker;
      if (contains !== undefined && !holdsText(text, contains))
        soFar = unmet('text_mismatch', `It was ${quote(text)}.`);
      else if (!criterion) return MET;
      else soFar = text ? await this.#judge(text, criterion) : unmet('no_content', 'It had no words to judge.');
      if (soFar.outcome !== 'failed' || !joinsParts(expectation)) return soFar;
    }
    const what = name.endsWith('response') ? 'The bot did not answer' : `No ${name} came`;
    return soFar ?? this.#missing(name, 'timeout', `${what} within ${Math.round(deadline - this.#anchor)} ms.`);
  }

  /** The next part of a reply that has not met its expectation so far. */
  async #rest(name: string, deadline: number, soFar: Decision | undefined): Promise<BotEvent | undefined> {
    if (soFar?.failure !== 'judge_no') return this.#next(name, deadline);
    try {
      const event = await this.#next(name, Math.min(deadline, performance.now() + REST_OF_REPLY_MS));
      return event ?? (this.listener.speaking ? await this.#next(name, deadline) : undefined);
    } catch (error) {
      // A bot that answered wrongly and then left has failed.
      if (error instanceof HangUp) return undefined;
      throw error;
    }
  }

  /** The judge sees the earlier turns, this turn's calls, and only the part of the reply that is being checked. */
  async #judge(text: string, criterion: string): Promise<Decision> {
    const { log, conversation } = this.setting;
    const { allowContinue = true } = conversation.bot.judge;
    const current = new Set(log.exchanges.at(-1)?.steps);
    const before = log.steps.filter((step) => step.kind === 'tool' || !current.has(step));
    const steps: Step[] = [...before, { kind: 'assistant', text }];
    const checks = [judged(`Of the final answer: ${criterion}`), ...(allowContinue ? [judged(UNFINISHED)] : [])];
    const [verdict, unfinished] = await log.grade(checks, steps);
    const decision = judgedDecision(verdict);
    if (decision.outcome !== 'failed' || !allowContinue || unfinished?.outcome === 'failed') return decision;
    return unfinished?.outcome === 'passed' ? { ...decision, failure: 'judge_continue' } : judgedDecision(unfinished);
  }
}
