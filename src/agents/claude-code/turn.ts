import type { SessionSetting, Turn } from '../agent.js';
import { slashCommandOf } from '../slash-command.js';
import type { ToolCall } from '../transcript.js';
import { TurnLog } from '../turn-log.js';
import { type ClaudeEvent, type ContentBlock, type ResultEvent, toolCall } from './events.js';
import { PermissionHooks } from './permission-hooks.js';
import { pluginFaults } from './plugin-errors.js';
import { withAnswer } from './question.js';
import { callOfServer, checkConnected } from './servers.js';

/**
 * What Claude Code answers, without asking the model, when the skill or command that the prompt calls has an inline
 * command that fails, or has `user-invocable: false`.
 */
const REFUSALS = [
  /^Shell command (?:permission check )?failed for pattern /,
  /^This skill can only be invoked by Claude, /,
];

const DENIED = 'This call is not available here. Go on without it.';
const HOOK_DENIAL = { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: DENIED };
const HOOK_GRANT = { hookEventName: 'PreToolUse', permissionDecision: 'allow' };

type Message = Extract<ClaudeEvent, { type: 'assistant' | 'user' }>;

/** One turn of the stream-json protocol: keeps its log, and answers its requests for permission. */
export class ClaudeTurnReader {
  readonly turnLog: TurnLog;
  private readonly offered: string[] = [];
  private interruption: 'none' | 'asked' | 'done' = 'none';
  private result: ResultEvent | undefined;
  /** Claude Code starts a call while the model is still writing, and ending the turn then would lose the reply's rest. */
  private writing = false;
  private readonly afterReply: (() => void)[] = [];
  /** They run in the background whatever is set, and the model is asked again when one ends. */
  private readonly workflows = new Set<string>();
  private readonly permissionHooks = new PermissionHooks();

  constructor(
    private readonly setting: SessionSetting,
    private readonly turn: Turn,
    private readonly isOpening: boolean,
    private readonly write: (message: object) => void,
  ) {
    this.turnLog = new TurnLog(setting, turn, this.offered);
  }

  /** Gives the result once the turn is over and no interruption is pending, since that could hit the next turn. */
  take(event: ClaudeEvent): ResultEvent | undefined {
    this.permissionHooks.note(event);
    if ('task_id' in event) {
      if (event.subtype === 'task_notification') this.workflows.delete(event.task_id);
      else if (event.task_type === 'local_workflow') this.workflows.add(event.task_id);
    }
    if (event.type === 'system') this.begin(event);
    else if (event.type === 'control_request') this.permit(event);
    else if (event.type === 'control_response') {
      if (event.response?.request_id !== 'hooks') this.interruption = 'done';
    } else if (event.type === 'result') {
      if (this.workflows.size === 0 || event.is_error || this.turnLog.stopped) this.result = event;
    } else if (event.type === 'stream_event') this.writing = event.event.type === 'message_start';
    else for (const block of event.message.content) this.note(block, event);
    if (!this.writing) for (const act of this.afterReply.splice(0)) act();
    return this.interruption === 'asked' ? undefined : this.result;
  }

  private begin(event: Extract<ClaudeEvent, { type: 'system' }>): void {
    if (this.turnLog.model) return;
    // A skill with `context: fork` that the prompt calls does all its work before `init`.
    if (event.subtype === 'task_started') this.noteSlashCommand(this.setting.skills);
    if (event.subtype !== 'init') return;
    if (this.setting.mode !== 'answer') checkConnected(this.setting.servers ?? [], event.mcp_servers);
    this.turnLog.model = event.model;
    if (this.isOpening) this.turnLog.faults.push(...pluginFaults(this.setting.plugins ?? [], event.plugin_errors));
    this.offered.push(...event.skills);
    this.noteSlashCommand(event.skills.map((name) => this.turnLog.installedAs(name)));
  }

  private noteSlashCommand(skills: string[]): void {
    const skill = slashCommandOf(this.turn.prompt);
    if (skill && skills.includes(this.turnLog.installedAs(skill))) this.turnLog.calledByUser(`/${skill}`, skill);
    if (this.turnLog.stopped) this.interrupt();
  }

  private noteRefusal(text: string): void {
    const name = slashCommandOf(this.turn.prompt);
    if (!name || !REFUSALS.some((refusal) => refusal.test(text))) return;
    const nativeName = `/${name}`;
    // In routing a logged call counts as firing.
    if (this.setting.mode === 'behavior')
      this.turnLog.rule(nativeName, [{ name: 'skill', nativeName, input: { name, byUser: true } }]);
    this.turnLog.finish(nativeName, text, true);
  }

  private callOf(name: string, input: Record<string, unknown>, serversName?: string): ToolCall {
    return callOfServer(this.setting.servers ?? [], name, input, serversName) ?? toolCall(name, input);
  }

  private note(block: ContentBlock, { type: from, parent_tool_use_id, tool_use_meta }: Message): void {
    const bySubagent = Boolean(parent_tool_use_id);
    if (block.type === 'tool_use') {
      const serversName = tool_use_meta.find(({ id }) => id === block.id)?.tool_name;
      this.turnLog.rule(block.id, [this.callOf(block.name, block.input, serversName)], bySubagent);
    } else if (block.type === 'text' && from === 'assistant' && !bySubagent) {
      this.noteRefusal(block.text);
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
    const respond = (response: object): void =>
      this.write({ type: 'control_response', response: { subtype: 'success', request_id, response } });
    if ('hooksStartedFor' in request) {
      respond({});
      this.permissionHooks.haveStarted(request.hooksStartedFor);
      return;
    }
    const byHook = 'byHook' in request;
    if (byHook && this.setting.mode === 'behavior') {
      // Such a forked skill never asks for permission, and is denied whatever would need it. Its calls are told later.
      respond(this.turnLog.model ? {} : { hookSpecificOutput: HOOK_GRANT });
      return;
    }
    const calls = [this.callOf(request.tool_name, request.input)];
    const id = request.tool_use_id || request_id;
    const ruling = this.turnLog.rule(id, calls, Boolean(request.agent_id));
    if (ruling === 'allow' && !byHook && calls[0]?.name === 'ask') {
      void this.turnLog.answerTo(id).then((answer) => {
        this.turnLog.finish(id, answer, false);
        respond({ behavior: 'allow', updatedInput: withAnswer(request.input, answer) });
      });
    } else if (ruling === 'allow') {
      const grant = (): void => respond(byHook ? {} : { behavior: 'allow', updatedInput: request.input });
      if (this.setting.mode === 'behavior') this.permissionHooks.afterThem(id, grant);
      else grant();
    } else if (ruling === 'deny')
      respond(byHook ? { hookSpecificOutput: HOOK_DENIAL } : { behavior: 'deny', message: DENIED });
    else if (byHook) {
      this.afterReply.push(() => {
        this.interrupt();
        respond({ hookSpecificOutput: HOOK_DENIAL });
      });
    } else {
      if (this.interruption === 'none') this.interruption = 'done';
      this.afterReply.push(() => respond({ behavior: 'deny', message: DENIED, interrupt: true }));
    }
  }

  private interrupt(): void {
    if (this.interruption !== 'none') return;
    this.interruption = 'asked';
    this.write({ type: 'control_request', request_id: 'interrupt', request: { subtype: 'interrupt' } });
  }
}
