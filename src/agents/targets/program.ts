import { TrialError } from '../../record/trial.js';
import { runToEnd } from '../../sandbox/run-to-end.js';
import type { Launch, Sandbox } from '../../sandbox/sandbox.js';
import type { Reply, Turn } from '../agent.js';

export const MAX_ANSWER_MB = 10;
const STDERR_SHOWN = 500;

export function replyOf(answer: string): Reply {
  return { steps: [{ kind: 'assistant', text: answer }], answer };
}

export function tooLong(subject: string): TrialError {
  return new TrialError('crash', `${subject} answered with more than ${MAX_ANSWER_MB} MB.`);
}

/** A program that ended with another status than 0. */
export class ExitError extends TrialError {
  readonly code: number | null;

  constructor(code: number | null, message: string) {
    super('crash', message);
    this.code = code;
  }
}

/** Gives a program the turn's prompt on standard input, and takes its output as the answer. */
export async function askProgram(subject: string, host: Sandbox, launch: Launch, turn: Turn): Promise<Reply> {
  turn.signal.throwIfAborted();
  const child = host.launch(launch);
  let output = '';
  const { code, signal } = await runToEnd(child, turn.prompt, turn.signal, (line) => {
    turn.log(line);
    output += `${line}\n`;
    if (output.length > MAX_ANSWER_MB * 2 ** 20) throw tooLong(subject);
  });
  const stderrTail = child.stderrTail();
  if (code === 0) return { ...replyOf(output.trim()), stderrTail };
  const how = code === null ? (signal ? `was ended by ${signal}` : 'could not start') : `exited with ${code}`;
  throw new ExitError(code, `${subject} ${how}. ${(stderrTail || output).trim().slice(-STDERR_SHOWN)}`.trim());
}
