import { SetupError } from '../../problem.js';
import { TrialError } from '../../record/trial.js';
import type { Usage } from '../../record/usage.js';
import type { Child } from '../../sandbox/sandbox.js';
import type { Reply, Session, SessionSetting, Turn } from '../agent.js';
import { EventStream } from '../event-stream.js';
import { asTyped } from '../slash-command.js';
import { type ClaudeEvent, type Result, readEvent, usageOf } from './events.js';
import { Exchange } from './exchange.js';

/** An API failure has `subtype: "success"`, so only `is_error` tells it. */
function failureOf(result: Result, setting: SessionSetting, usage: Usage): Error {
  const said = (result.result ?? result.errors?.join(' ') ?? result.subtype).slice(0, 600);
  // The gateway makes this call itself, with more to go on.
  if (setting.access?.via === 'direct' && [401, 403, 404].includes(result.api_error_status ?? 0)) {
    return SetupError.of('sign-in', `Claude Code was refused: ${said}`, 'Check the sign-in and the model.');
  }
  if (result.subtype === 'error_max_budget_usd')
    return new TrialError('budget', 'The trial reached its cap on cost.', usage);
  return new TrialError(result.subtype === 'success' ? 'model' : 'crash', said, usage);
}

/** One Claude Code process, which serves any number of turns and, through `/clear`, of conversations. */
export class ClaudeSession implements Session {
  private readonly events: EventStream<ClaudeEvent>;
  /** Claude Code reports the cost of the conversation so far. */
  private costSoFar = 0;

  constructor(
    child: Child,
    private readonly setting: SessionSetting,
  ) {
    this.events = new EventStream('Claude Code', child, readEvent);
  }

  async send(turn: Turn): Promise<Reply> {
    const exchange = new Exchange(this.setting, turn, (message) => this.events.write(message));
    this.type(asTyped(turn.prompt, this.setting.skills));
    const result = await this.events.until(turn.signal, turn.log, (event) => exchange.take(event));
    const usage = usageOf(result, Math.max(0, result.total_cost_usd - this.costSoFar));
    this.costSoFar = result.total_cost_usd;
    if (result.is_error && !exchange.ledger.stopped) throw failureOf(result, this.setting, usage);
    return { ...exchange.ledger.reply(this.events.child.stderrTail()), usage };
  }

  async reset(signal: AbortSignal): Promise<void> {
    this.type('/clear');
    this.costSoFar = 0;
    const ignore = (): void => {};
    await this.events.until(signal, ignore, (event) => event.type === 'result' || undefined);
  }

  close(): Promise<void> {
    return this.events.child.stop();
  }

  private type(content: string): void {
    this.events.write({ type: 'user', message: { role: 'user', content } });
  }
}
