import { callsFailure, claim, describeMade, equals } from '../../conversation/calls.js';
import type { Minutes } from '../../conversation/findings.js';
import { holdsText, judgedDecision, MET, unmet } from '../../conversation/script.js';
import { type Decision, quote } from '../../grade/decision.js';
import type { Check } from '../../suites/check.js';
import type { Expectation, ExpectedCall } from '../../suites/conversation.js';
import type { Step } from '../transcript.js';
import type { BotEvent } from './inbox.js';
import type { Listener } from './listener.js';

const UNFINISHED = 'The final answer is only a greeting, a filler or a fragment, and the real answer is yet to come';

const judged = (text: string): Check => ({ kind: 'judged', text, negate: false });

/** Matches one turn's expectations, in order, against what the bot does. */
export class Matcher {
  /** Whether an awaited event never came at all, which leaves nothing to match the rest of the turn against. */
  starved = false;
  readonly #anchor = performance.now();
  readonly #listener: Listener;
  readonly #minutes: Minutes;
  readonly #signal: AbortSignal;
  /** Call events of this turn that no expectation has claimed. */
  #unclaimed: BotEvent[] = [];

  constructor(listener: Listener, minutes: Minutes, signal: AbortSignal) {
    this.#listener = listener;
    this.#minutes = minutes;
    this.#signal = signal;
  }

  match(expectation: Expectation, waitMs: number): Promise<Decision> {
    const deadline = this.#anchor + waitMs;
    if (expectation.absent) return this.#absent(expectation.event, deadline);
    if (expectation.calls) return this.#calls(expectation, expectation.calls, deadline);
    return this.#text(expectation, deadline);
  }

  /** The next event of this name. Others are dropped on the way, but for calls. */
  async #next(name: string, deadline: number): Promise<BotEvent | undefined> {
    for (;;) {
      const event = await this.#listener.inbox.take(deadline, this.#signal);
      if (event?.call) this.#unclaimed.push(event);
      if (event && event.name !== name) continue;
      await event?.ready;
      return event;
    }
  }

  #timeout(name: string, deadline: number): Decision {
    const { complaint } = this.#listener;
    const what = name.endsWith('response') ? 'The bot did not answer' : `No ${name} came`;
    this.starved = true;
    const reason = `${what} within ${Math.round(deadline - this.#anchor)} ms.`;
    return unmet('timeout', complaint ? `${reason} It reported the error ${quote(complaint)}.` : reason);
  }

  async #absent(name: string, deadline: number): Promise<Decision> {
    const kept = this.#unclaimed.find((each) => each.name === name && each.at <= deadline);
    const event = kept ?? (await this.#listener.inbox.watch(name, deadline, this.#signal));
    if (!event) return MET;
    await event.ready;
    const content = event.call ? describeMade([event.call]) : event.text && quote(event.text);
    return unmet('unexpected_event', `${name} came${content ? `: ${content}` : ''}.`);
  }

  async #calls({ event: name, criterion }: Expectation, expected: ExpectedCall[], deadline: number): Promise<Decision> {
    for (;;) {
      const made = this.#unclaimed.flatMap((each) => (each.name === name && each.at <= deadline && each.call) || []);
      const failure = callsFailure(expected, made, equals);
      if (!failure) {
        const { claimed } = claim(expected, made, equals);
        this.#unclaimed = this.#unclaimed.filter((each) => !claimed.some((call) => call === each.call));
        if (!criterion) return MET;
        const names = expected.map((call) => call.name ?? 'a function').join(' and ');
        const [result] = await this.#minutes.grade([judged(`Of the last call of ${names}: ${criterion}`)]);
        return judgedDecision(result);
      }
      if (await this.#next(name, deadline)) continue;
      // The wait has dropped the turn's other events.
      this.starved = true;
      return { outcome: 'failed', ...failure };
    }
  }

  /** A reply may come in parts, so each part is added and the whole is looked at again. */
  async #text({ event: name, contains, criterion }: Expectation, deadline: number): Promise<Decision> {
    const parts: string[] = [];
    let soFar: Decision | undefined;
    for (let event = await this.#next(name, deadline); event; event = await this.#next(name, deadline)) {
      const part = event.text?.trim();
      if (!part && soFar) continue;
      if (part) parts.push(part);
      const text = parts.join(' ');
      if (contains !== undefined && !holdsText(text, contains))
        soFar = unmet('text_mismatch', `It was ${quote(text)}.`);
      else if (!criterion) return MET;
      else if (!text) soFar = unmet('no_content', 'It had no words to judge.');
      else {
        soFar = await this.#judge(text, criterion);
        if (soFar.failure !== 'judge_continue') return soFar;
      }
    }
    return soFar ?? this.#timeout(name, deadline);
  }

  /** The judge sees the earlier turns, this turn's calls, and of its words only those under judgement. */
  async #judge(text: string, criterion: string): Promise<Decision> {
    const current = new Set(this.#minutes.exchanges.at(-1)?.steps);
    const before = this.#minutes.steps.filter((step) => step.kind === 'tool' || !current.has(step));
    const steps: Step[] = [...before, { kind: 'assistant', text }];
    const checks = [judged(`Of the final answer: ${criterion}`), judged(UNFINISHED)];
    const [verdict, unfinished] = await this.#minutes.grade(checks, steps);
    const decision = judgedDecision(verdict);
    if (decision.outcome !== 'failed' || unfinished?.outcome === 'failed') return decision;
    return unfinished?.outcome === 'passed' ? { ...decision, failure: 'judge_continue' } : judgedDecision(unfinished);
  }
}
