import type { ClaudeEvent } from './events.js';

/** The name of our own `PermissionRequest` hook. It is called once the others have started, and decides nothing. */
export const HOOKS_STARTED = 'started';
/** A hook may itself wait for a person, and a request may run no hooks at all. */
const MAX_WAIT_MS = 5_000;

/**
 * Claude Code asks us for permission while it runs the `PermissionRequest` hooks, and takes the first answer. A person is
 * slower than a hook, so our grant waits for them. If one of them decides, the grant is ignored.
 */
export class PermissionHooks {
  private readonly running = new Set<string>();
  /** The ids of the calls whose hooks have started. */
  private readonly started = new Set<string>();
  private readonly waiting = new Map<string, () => void>();

  note(event: ClaudeEvent): void {
    if (event.type !== 'system' || !('hook_event' in event) || event.hook_event !== 'PermissionRequest') return;
    if (event.subtype === 'hook_started') this.running.add(event.hook_id);
    else this.running.delete(event.hook_id);
    this.release();
  }

  haveStarted(call: string): void {
    this.started.add(call);
    this.release();
  }

  afterThem(call: string, grant: () => void): void {
    this.waiting.set(call, grant);
    setTimeout(() => {
      if (!this.waiting.has(call)) return;
      this.running.clear();
      this.haveStarted(call);
    }, MAX_WAIT_MS).unref();
    this.release();
  }

  private release(): void {
    if (this.running.size > 0) return;
    for (const [call, grant] of this.waiting) {
      if (!this.started.has(call)) continue;
      this.waiting.delete(call);
      grant();
    }
  }
}
