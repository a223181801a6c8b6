import type { Ruling, SessionSetting, Turn } from '../agent.js';
import type { Step, ToolCall } from '../transcript.js';
import { type Block, type ClaudeEvent, type Result, toolCall } from './events.js';

type ToolStep = Extract<Step, { kind: 'tool' }>;

/** The skill that a prompt calls by name. Claude Code loads it with no tool call. */
export function slashCommandOf(prompt: string): string | undefined {
  return /^\s*\/(\S+)/.exec(prompt)?.[1];
}

/** One turn of the stream-json protocol: builds its steps, and answers its requests for permission. */
export class Exchange {
  readonly steps: Step[] = [];
  model: string | undefined;
  /** The supervisor has made its decision, so the error that ends the turn is ours. */
  stopped = false;
  private readonly calls = new Map<string, { step: ToolStep; ruling: Ruling }>();
  private bundled: string[] = [];
  private interruption: 'none' | 'asked' | 'done' = 'none';
  private result: Result | undefined;

  constructor(
    private readonly setting: SessionSetting,
    private readonly turn: Turn,
    private readonly write: (message: object) => void,
  ) {}

  /** Gives the result once the turn is over, and no interruption is on its way that could hit the next one. */
  take(event: ClaudeEvent): Result | undefined {
    if (event.type === 'system') this.begin(event.model, event.skills);
    else if (event.type === 'control_request') this.permit(event);
    else if (event.type === 'control_response') this.interruption = 'done';
    else if (event.type === 'result') this.result = event;
    else for (const block of event.message.content) this.note(block, event.type === 'assistant');
    return this.interruption === 'asked' ? undefined : this.result;
  }

  private begin(model: string, skills: string[]): void {
    if (this.model) return;
    this.model = model;
    if (this.setting.bundledSkills) this.bundled = skills.filter((name) => !this.setting.skills.includes(name));
    const skill = slashCommandOf(this.turn.prompt);
    if (!skill || !skills.includes(skill)) return;
    const call = { name: 'skill', nativeName: `/${skill}`, input: { name: skill, byUser: true } };
    if (this.rule(call.nativeName, call) === 'stop') this.interrupt();
  }

  private rule(id: string, call: ToolCall): Ruling {
    const known = this.calls.get(id);
    if (known) return known.ruling;
    if (this.stopped) return 'stop';
    if (call.name === 'skill' && this.bundled.includes(String(call.input.name))) call.input.bundled = true;
    const step: ToolStep = { kind: 'tool', ...call };
    const ruling = this.turn.supervise?.(call) ?? (this.setting.mode === 'behavior' ? 'allow' : 'deny');
    this.steps.push(step);
    this.calls.set(id, { step, ruling });
    this.stopped = ruling === 'stop';
    return ruling;
  }

  private note(block: Block, fromAssistant: boolean): void {
    if (block.type === 'tool_use') this.rule(block.id, toolCall(block.name, block.input));
    else if (block.type === 'text' && fromAssistant) this.steps.push({ kind: 'assistant', text: block.text });
    else if (block.type === 'tool_result') {
      const call = this.calls.get(block.tool_use_id);
      // A call that is refused before it asks for permission leaves no other way to end the turn.
      if (this.stopped) this.interrupt();
      if (!call || call.ruling === 'stop') return;
      const { content } = block;
      call.step.output =
        typeof content === 'string' ? content : content.map((part) => ('text' in part ? part.text : '')).join('\n');
      if (block.is_error) call.step.failed = true;
    }
  }

  private permit({ request_id, request }: Extract<ClaudeEvent, { type: 'control_request' }>): void {
    const ruling = this.rule(request.tool_use_id || request_id, toolCall(request.tool_name, request.input));
    const response =
      ruling === 'allow' && !this.stopped
        ? { behavior: 'allow', updatedInput: request.input }
        : { behavior: 'deny', message: 'This call is not available here. Go on without it.', interrupt: this.stopped };
    if (this.stopped && this.interruption === 'none') this.interruption = 'done';
    this.write({ type: 'control_response', response: { subtype: 'success', request_id, response } });
  }

  private interrupt(): void {
    if (this.interruption !== 'none') return;
    this.interruption = 'asked';
    this.write({ type: 'control_request', request_id: 'interrupt', request: { subtype: 'interrupt' } });
  }
}
