import type { ClaudeEvent } from './events.js';

const SHOWN_CHARS = 200;
/** With status 2 a hook refuses something on purpose, except at these events, where there is nothing to refuse. */
const CANNOT_BLOCK = new Set(['Setup', 'SessionStart', 'SubagentStart', 'Notification']);
/** No event tells of this one. */
const AT_THE_END = /^SessionEnd hook \[.*\] failed: (.*)/gm;

const lastWords = (text: string): string => text.trim().replace(/\s+/g, ' ').slice(-SHOWN_CHARS);

/** The hooks that failed in one process. Claude Code goes on without them, and does not tell the model. */
export class HookFailures {
  /** What a start hook left undone is missing from every conversation of the process. */
  private readonly atStart = new Set<string>();
  private readonly later = new Set<string>();

  /** `interrupted` says that we are ending the turn, which cancels its hooks. */
  note(event: ClaudeEvent, interrupted = false): void {
    if (event.type !== 'system' || event.subtype !== 'hook_response' || event.outcome === 'success') return;
    const { hook_event: name, exit_code: code, outcome, stderr, output } = event;
    if (outcome === 'cancelled' ? interrupted : code === 2 && !CANNOT_BLOCK.has(name)) return;
    const how = outcome === 'cancelled' ? 'ran out of time' : code ? `exited with ${code}` : 'failed';
    const words = lastWords(stderr || output);
    (name === 'SessionStart' ? this.atStart : this.later).add(`A ${name} hook ${how}${words ? `: ${words}` : '.'}`);
  }

  noteEnd(stderr: string): void {
    for (const [, words = ''] of stderr.matchAll(AT_THE_END))
      this.later.add(`A SessionEnd hook failed: ${lastWords(words)}`);
  }

  newConversation(): void {
    this.later.clear();
  }

  all(): string[] {
    return [...this.atStart, ...this.later];
  }
}
