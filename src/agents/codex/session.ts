import * as z from 'zod';
import { TrialError } from '../../record/trial.js';
import type { Child } from '../../sandbox/sandbox.js';
import type { Reply, Session, SessionSetting, Turn } from '../agent.js';
import { errorText, protocolError, RpcProcess } from '../rpc.js';
import { declaredNameOf, installedAs } from '../skill-names.js';
import { serverFailure } from './servers.js';
import { CodexTurnReader } from './turn.js';

const threadSchema = z.object({ thread: z.object({ id: z.string() }), model: z.string() });
type Thread = z.infer<typeof threadSchema>;

function threadOptions({ mode, workspace, system }: SessionSetting): object {
  return {
    cwd: workspace,
    // A subagent inherits the conversation from the thread's file, and cannot start without it.
    ephemeral: mode !== 'behavior',
    experimentalRawEvents: true,
    baseInstructions: system,
    // Our sandbox takes the place of Codex's own. `untrusted` makes it ask before every command and patch.
    sandbox: 'danger-full-access',
    approvalPolicy: mode === 'behavior' ? 'never' : 'untrusted',
    ...(mode === 'answer' && { environments: [] }),
  };
}

/** Codex has no slash commands for skills. It loads one that is mentioned as `$name`, by the name in its frontmatter. */
function asMention(prompt: string, setting: SessionSetting): string {
  return prompt.replace(/^\s*[/$](\S+)/, (typed, name: string) => {
    const skill = installedAs(name, setting);
    return setting.skills.includes(skill) ? `$${declaredNameOf(skill, setting)}` : typed;
  });
}

/** One `codex app-server` process. Each conversation is a new thread in it. */
export class CodexSession implements Session {
  private readonly rpc: RpcProcess;
  private current: Thread | undefined;

  constructor(
    child: Child,
    private readonly setting: SessionSetting,
  ) {
    this.rpc = new RpcProcess('Codex', child);
  }

  async send(turn: Turn): Promise<Reply> {
    const { thread, model } = this.current ?? (await this.begin(turn.signal));
    const reader = new CodexTurnReader(this.rpc, thread.id, this.setting, turn);
    const input = [{ type: 'text', text: asMention(turn.prompt, this.setting) }];
    const isResponse = this.rpc.request('turn/start', { threadId: thread.id, input });
    const { status, error } = await this.rpc.until(turn, (message) => {
      if (isResponse(message) && message.error) throw new TrialError('crash', `Codex: ${errorText(message.error)}`);
      return reader.take(message);
    });
    if (status !== 'completed' && !reader.turnLog.stopped) {
      throw new TrialError('model', `Codex failed: ${error?.message.slice(0, 600) ?? `its turn was ${status}.`}`);
    }
    if (!reader.understood) throw protocolError('Codex', 'finished a turn with no event that we know.');
    return { ...reader.turnLog.reply(this.rpc.child.stderrTail()), model };
  }

  async reset(signal: AbortSignal): Promise<void> {
    await this.begin(signal);
  }

  close(): Promise<void> {
    return this.rpc.child.stop();
  }

  private async begin(signal: AbortSignal): Promise<Thread> {
    if (this.current) {
      await this.rpc.setUp('thread/unsubscribe', { threadId: this.current.thread.id }, z.unknown(), signal);
    } else {
      const hello = { clientInfo: { name: 'skill-evals', version: '1' }, capabilities: { experimentalApi: true } };
      await this.rpc.setUp('initialize', hello, z.unknown(), signal);
      this.rpc.notify('initialized');
    }
    this.current = await this.rpc.setUp(
      'thread/start',
      threadOptions(this.setting),
      threadSchema,
      signal,
      serverFailure,
    );
    return this.current;
  }
}
