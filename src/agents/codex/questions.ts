import * as z from 'zod';
import { parseJson } from '../../basics/json.js';
import type { Turn } from '../agent.js';
import type { RpcMessage } from '../rpc.js';
import type { TurnLog } from '../turn-log.js';
import type { RawItem } from './events.js';

const NATIVE_NAME = 'request_user_input_async';
const inputSchema = z.object({
  questions: z.array(z.object({ title: z.string(), options: z.array(z.string()).nullish() })).min(1),
});

type IsResponse = (message: RpcMessage) => boolean;

/**
 * Codex does not wait for the answer to a question, which reaches it later as a message. The fixed answer is sent at
 * once. A user's is sent only when the model sleeps, so that all it does before counts as done without the answer. If
 * the turn ends first, the next prompt is the answer.
 */
export class CodexQuestions {
  private readonly open: string[] = [];
  private readonly sent: { id: string; answer: string; isResponse: IsResponse }[] = [];

  constructor(
    private readonly turnLog: TurnLog,
    private readonly turn: Turn,
    private readonly steer: (text: string) => IsResponse,
  ) {}

  /** Logs the call if it is a question, and says so. */
  note({ call_id: id, name, arguments: source }: Extract<RawItem, { type: 'function_call' }>): boolean {
    if (name === 'sleep') this.answer();
    const { data: input } = inputSchema.safeParse(parseJson(source));
    if (name !== NATIVE_NAME || !input) return false;
    const question = input.questions
      .map(({ title, options }) => [title, ...(options ?? []).map((option) => `- ${option}`)].join('\n'))
      .join('\n\n');
    const ruling = this.turnLog.rule(id, [{ name: 'ask', nativeName: name, input: { ...input, question } }]);
    if (ruling === 'allow') this.open.push(id);
    if (!this.turn.answer) this.answer();
    return true;
  }

  /** An answer is logged once Codex has taken it. */
  take(message: RpcMessage): void {
    const taken = this.sent.find(({ isResponse }) => isResponse(message) && !message.error);
    if (taken) this.turnLog.finish(taken.id, taken.answer, false);
  }

  /** One message answers all that are open. */
  private answer(): void {
    const id = this.open.splice(0).at(-1);
    if (id === undefined) return;
    void this.turnLog.answerTo(id).then((answer) => this.sent.push({ id, answer, isResponse: this.steer(answer) }));
  }
}
