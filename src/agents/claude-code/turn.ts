import type { SessionSetting, Turn } from '../agent.js';
import { slashCommandOf } from '../slash-command.js';
import { Ledger } from '../turn-log.js';
import { type Block, type ClaudeEvent, type Result, toolCall } from './events.js';

/** One turn of the stream-json protocol: keeps its ledger, and answers its requests for permission. */
export class Exchange {
  readonly ledger: Ledger;
  private readonly offered: string[] = [];
  private interruption: 'none' | 'asked' | 'done' = 'none';
  private result: Result | undefined;
  /** Claude Code starts a call while the model is still writing, and ending the turn then would lose the reply's rest. */
  private writing = false;
  private readonly afterReply: (() => void)[] = [];

  constructor(
    setting: SessionSetting,
    private readonly turn: Turn,
    private readonly write: (message: object) => void,
  ) {
    this.ledger = new Ledger(setting, turn, this.offered);
  }

  /** Gives the result once the turn is over, and no interruption is on its way that could hit the next one. */
  take(event: ClaudeEvent): Result | undefined {
    if (event.type === 'system') this.begin(event.model, event.skills);
    else if (event.type === 'control_request') this.permit(event);
    else if (event.type === 'control_response') this.interruption = 'done';
    else if (event.type === 'result') this.result = event;
    else if (event.type === 'stream_event') this.writing = event.event.type === 'message_start';
    else for (const block of event.message.content) this.note(block, event.type, Boolean(event.parent_tool_use_id));
    if (!this.writing) for (const act of this.afterReply.splice(0)) act();
    return this.interruption === 'asked' ? undefined : this.result;
  }

  private begin(model: string, skills: string[]): void {
    if (this.ledger.model) return;
    this.ledger.model = model;
    this.offered.push(...skills);
    const skill = slashCommandOf(this.turn.prompt);
    if (skill && skills.includes(skill)) this.ledger.calledByUser(`/${skill}`, skill);
    if (this.ledger.stopped) this.interrupt();
  }

  private note(block: Block, from: 'assistant' | 'user', bySubagent: boolean): void {
    if (block.type === 'tool_use') this.ledger.rule(block.id, [toolCall(block.name, block.input)], bySubagent);
    else if (block.type === 'text' && from === 'assistant' && !bySubagent) this.ledger.say(block.text);
    else if (block.type === 'tool_result') {
      const { content } = block;
      const parts = typeof content === 'string' ? [content] : content.map((part) => ('text' in part ? part.text : ''));
      this.ledger.finish(block.tool_use_id, parts.join('\n'), block.is_error ?? false);
      // A call that is refused before it asks for permission leaves no other way to end the turn.
      if (this.ledger.stopped) this.afterReply.push(() => this.interrupt());
    }
  }

  private permit({ request_id, request }: Extract<ClaudeEvent, { type: 'control_request' }>): void {
    const calls = [toolCall(request.tool_name, request.input)];
    const ruling = this.ledger.rule(request.tool_use_id || request_id, calls, Boolean(request.agent_id));
    const interrupt = ruling === 'stop';
    const response =
      ruling === 'allow'
        ? { behavior: 'allow', updatedInput: request.input }
        : { behavior: 'deny', message: 'This call is not available here. Go on without it.', interrupt };
    if (interrupt && this.interruption === 'none') this.interruption = 'done';
    const answer = (): void =>
      this.write({ type: 'control_response', response: { subtype: 'success', request_id, response } });
    if (interrupt) this.afterReply.push(answer);
    else answer();
  }

  private interrupt(): void {
    if (this.interruption !== 'none') return;
    this.interruption = 'asked';
    this.write({ type: 'control_request', request_id: 'interrupt', request: { subtype: 'interrupt' } });
  }
}
