import { randomUUID } from 'node:crypto';
import { SetupError } from '../../basics/problem.js';
import { contextTooSmall } from '../../gateway/self-hosted.js';
import { TrialError } from '../../record/trial.js';
import { addUsage, type Usage } from '../../record/usage.js';
import type { Child } from '../../sandbox/sandbox.js';
import type { Reply, Session, SessionSetting, Turn } from '../agent.js';
import { EventStream } from '../event-stream.js';
import { emptyHome } from '../home.js';
import { asTyped } from '../slash-command.js';
import { mayRunHooks, ownCapOf } from './command.js';
import { type ClaudeEvent, type ResultEvent, readEvent, usageOf } from './events.js';
import { HookFailures } from './hook-failures.js';
import { ModelWaits } from './model-waits.js';
import { HOOKS_STARTED } from './permission-hooks.js';
import { ClaudeTurnReader } from './turn.js';

const ignore = (): void => {};

/** An API failure has `subtype: "success"`, so only `is_error` tells it. */
function failureOf(result: ResultEvent, setting: SessionSetting, usage: Usage, opening: boolean): Error {
  const said = (result.result ?? result.errors?.join(' ') ?? result.subtype).slice(0, 600);
  // With a gateway, the gateway decides whether this is a set-up error, since it sees the whole response.
  if (setting.access?.via === 'direct' && [401, 403, 404].includes(result.api_error_status ?? 0)) {
    return SetupError.of('sign-in', `Claude Code was refused: ${said}`, 'Check the sign-in and the model.');
  }
  // It has been told the size, and sends no request that it finds too long.
  const tokens = setting.selfHosted?.contextTokens?.toLocaleString('en-US');
  if (tokens && opening && usage.output === 0 && said.startsWith('Prompt is too long')) {
    return contextTooSmall(
      `The model's context is too small for Claude Code's first request: it holds ${tokens} tokens.`,
    );
  }
  if (result.subtype === 'error_max_budget_usd')
    return new TrialError('budget', 'The trial reached its cap on cost.', usage);
  return new TrialError(result.subtype === 'success' ? 'model' : 'crash', said, usage);
}

/** Claude Code, serving any number of turns and of conversations. */
export class ClaudeSession implements Session {
  private events: EventStream<ClaudeEvent>;
  /** Claude Code reports the cost of the process so far. */
  private costSoFar = 0;
  /** The id of the conversation's first message. */
  private opening: string | undefined;
  /** A hook has seen this conversation, and may remember it. */
  private hooked = false;
  private hookFailures = new HookFailures();
  private isInTurn = false;

  constructor(
    child: Child,
    private readonly launch: () => Promise<Child>,
    private readonly setting: SessionSetting,
  ) {
    this.events = this.attach(child);
  }

  async send(turn: Turn): Promise<Reply> {
    const uuid = randomUUID();
    this.opening ??= uuid;
    const isOpening = uuid === this.opening;
    const reader = new ClaudeTurnReader(this.setting, turn, isOpening, (message) => this.events.write(message));
    const content = asTyped(turn.prompt, this.setting);
    this.events.write({ type: 'user', uuid, message: { role: 'user', content } });
    const waits = this.setting.access?.via === 'direct' && turn.delays ? new ModelWaits(turn.delays) : undefined;
    const log = (line: string): void => {
      waits?.line(line);
      // The parts of a reply come again as whole messages.
      if (!line.startsWith('{"type":"stream_event"')) turn.log(line);
    };
    // A turn with a workflow has several results, each with the tokens since the one before.
    const results: ResultEvent[] = [];
    const take = (event: ClaudeEvent): ResultEvent | undefined => {
      waits?.event(event);
      if (event.type === 'result') results.push(event);
      this.hooked ||= 'hook_event' in event && event.hook_event !== 'SessionStart';
      this.hookFailures.note(event, reader.turnLog.stopped);
      return reader.take(event);
    };
    this.isInTurn = true;
    const result = await this.events.until(turn.signal, log, take).finally(() => waits?.end(turn.signal.aborted));
    this.isInTurn = false;
    const cost = Math.max(0, result.total_cost_usd - this.costSoFar);
    const usage = results
      .map((each) => usageOf(each, each === result ? cost : 0))
      .reduce((sum, each) => addUsage(sum, each));
    this.costSoFar = result.total_cost_usd;
    if (result.is_error && !reader.turnLog.stopped) throw failureOf(result, this.setting, usage, isOpening);
    if (result.result?.includes('blocked by hook') && usage.output === 0) {
      throw new TrialError('hook', result.result.slice(0, 600), usage);
    }
    return reader.turnLog.reply(this.events.child.stderrTail(), usage);
  }

  /**
   * Rewinds to before the first message. `/clear` would leave a `<command-name>` block in the next request, which the
   * model is told to read as a skill that is already loaded. Where a rewind will not do, a new process takes over.
   */
  async reset(signal: AbortSignal): Promise<void> {
    const { opening } = this;
    this.opening = undefined;
    this.hookFailures.newConversation();
    // With nothing to rewind, the answer shows that the process has started.
    if (!opening) return void (await this.rewind(randomUUID(), signal));
    if (!this.restarts && (await this.rewind(opening, signal))) return;
    await this.close();
    if (this.hooked) await emptyHome(this.setting.home);
    signal.throwIfAborted();
    this.events = this.attach(await this.launch());
    this.hooked = false;
    this.hookFailures = new HookFailures();
    this.costSoFar = 0;
  }

  /** A rewind does not reset the cost so far, and the model is shown that cost. */
  get restarts(): boolean {
    return this.hooked || Boolean(ownCapOf(this.setting));
  }

  async finish(signal: AbortSignal): Promise<void> {
    // It would go on with a turn that waits for an answer.
    if (this.isInTurn || !mayRunHooks(this.setting)) return;
    const { child } = this.events;
    child.stdin.end();
    // Nothing is waited for but the end of its output, which rejects.
    await this.events.until(signal, ignore, (event) => void this.hookFailures.note(event)).catch(ignore);
    this.hookFailures.noteEnd(child.stderrTail());
  }

  failedHooks(): string[] {
    return this.hookFailures.all();
  }

  close(): Promise<void> {
    return this.events.child.stop();
  }

  /**
   * A hook of our own sees the calls that never ask us: those that a plugin's hook grants, which cannot overrule a hook
   * that denies, and those of a forked skill.
   */
  private attach(child: Child): EventStream<ClaudeEvent> {
    const events = new EventStream('Claude Code', child, readEvent);
    const hooks = {
      PreToolUse: [{ hookCallbackIds: ['rule'] }],
      ...(this.setting.mode === 'behavior' && { PermissionRequest: [{ hookCallbackIds: [HOOKS_STARTED] }] }),
    };
    // Otherwise it tells nothing of a subagent that another subagent or a forked skill starts.
    const request = { subtype: 'initialize', hooks, forwardSubagentText: this.setting.mode === 'behavior' };
    if (mayRunHooks(this.setting)) events.write({ type: 'control_request', request_id: 'hooks', request });
    return events;
  }

  /** Says whether it worked. An older version knows no such request. */
  private rewind(uuid: string, signal: AbortSignal): Promise<boolean> {
    const request = { subtype: 'rewind_conversation', target_message_uuid: uuid };
    this.events.write({ type: 'control_request', request_id: uuid, request });
    return this.events.until(signal, ignore, (event) => {
      this.hookFailures.note(event);
      if (event.type !== 'control_response' || event.response?.request_id !== uuid) return undefined;
      return event.response.response?.rewound === true;
    });
  }
}
