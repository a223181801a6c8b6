import type { ModelDelays, RequestWatch } from '../../basics/model-delays.js';
import type { ClaudeEvent } from './events.js';

/**
 * With a sign-in no gateway sees the requests, so the waits are read from Claude Code's own output. It is waiting for
 * the model whenever none of its tools is running.
 */
export class ModelWaits {
  private request: RequestWatch | undefined;
  private readonly running = new Set<string>();

  constructor(private readonly delays: ModelDelays) {}

  line(line: string): void {
    if (line.startsWith('{"type":"system","subtype":"api_retry"')) {
      this.request ??= this.delays.watch();
      this.request.failed();
    } else if (line.startsWith('{"type":"stream_event"') && !line.includes('"type":"ping"')) this.request?.heard();
  }

  event(event: ClaudeEvent): void {
    if (event.type === 'assistant' || event.type === 'user') {
      for (const block of event.message.content) {
        if (block.type === 'tool_use') this.running.add(block.id);
        else if (block.type === 'tool_result') this.running.delete(block.tool_use_id);
      }
    } else if (event.type !== 'system' || event.subtype !== 'init') return;
    this.end(false);
    if (this.running.size > 0) return;
    this.request = this.delays.watch();
    this.request.sent();
  }

  end(cutOff: boolean): void {
    this.request?.end(cutOff);
    this.request = undefined;
  }
}
