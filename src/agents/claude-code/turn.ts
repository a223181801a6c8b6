import type { SessionSetting, Turn } from '../agent.js';
import { slashCommandOf } from '../slash-command.js';
import { TurnLog } from '../turn-log.js';
import { type ClaudeEvent, type ContentBlock, type ResultEvent, toolCall } from './events.js';

/** What Claude Code answers, without asking the model, when a skill that the prompt calls has an inline command that fails. */
const COMMAND_FAILED = /^Shell command (?:permission check )?failed for pattern /;

/** One turn of the stream-json protocol: keeps its log, and answers its requests for permission. */
export class ClaudeTurnReader {
  readonly turnLog: TurnLog;
  private readonly offered: string[] = [];
  private interruption: 'none' | 'asked' | 'done' = 'none';
  private result: ResultEvent | undefined;
  /** Claude Code starts a call while the model is still writing, and ending the turn then would lose the reply's rest. */
  private writing = false;
  private readonly afterReply: (() => void)[] = [];

  constructor(
    setting: SessionSetting,
    private readonly turn: Turn,
    private readonly write: (message: object) => void,
  ) {
    this.turnLog = new TurnLog(setting, turn, this.offered);
  }

  /** Gives the result once the turn is over and no interruption is pending, since that could hit the next turn. */
  take(event: ClaudeEvent): ResultEvent | undefined {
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
    if (this.turnLog.model) return;
    this.turnLog.model = model;
    this.offered.push(...skills);
    const skill = slashCommandOf(this.turn.prompt);
    if (skill && skills.includes(this.turnLog.installedAs(skill))) this.turnLog.calledByUser(`/${skill}`, skill);
    if (this.turnLog.stopped) this.interrupt();
  }

  private note(block: ContentBlock, from: 'assistant' | 'user', bySubagent: boolean): void {
    if (block.type === 'tool_use') this.turnLog.rule(block.id, [toolCall(block.name, block.input)], bySubagent);
    else if (block.type === 'text' && from === 'assistant' && !bySubagent) {
      if (COMMAND_FAILED.test(block.text))
        this.turnLog.finish(`/${slashCommandOf(this.turn.prompt)}`, block.text, true);
      this.turnLog.say(block.text);
    } else if (block.type === 'tool_result') {
      const { content } = block;
      const parts = typeof content === 'string' ? [content] : content.map((part) => ('text' in part ? part.text : ''));
      this.turnLog.finish(block.tool_use_id, parts.join('\n'), block.is_error ?? false);
      // A call that is refused before it asks for permission leaves no other way to end the turn.
      if (this.turnLog.stopped) this.afterReply.push(() => this.interrupt());
    }
  }

  private permit({ request_id, request }: Extract<ClaudeEvent, { type: 'control_request' }>): void {
    const calls = [toolCall(request.tool_name, request.input)];
    const ruling = this.turnLog.rule(request.tool_use_id || request_id, calls, Boolean(request.agent_id));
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
