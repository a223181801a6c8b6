import * as z from 'zod';
import { parseJson } from '../../basics/json.js';
import type { Child } from '../../sandbox/sandbox.js';

const texts = z.record(z.string(), z.string()).default({});
const doneSchema = z.object({
  /** `ctx` as text, for substitution. */
  values: texts,
  /** `ctx` as JSON, for a process that has to replace this one. */
  saved: texts,
  checks: z.boolean().default(false),
  /** What a custom check returned. */
  result: z.unknown().optional(),
});
const askSchema = z.object({
  ask: z.enum(['logs_contains', 'workspace_contains', 'expects', 'expects_not']),
  text: z.string(),
});
const faultSchema = z.object({ error: z.string(), assertion: z.boolean(), line: z.number().nullable() });
/** Each message has the variables that hooks have set so far, since a fault may quote one. */
const withEnv = { env: texts };
const messageSchema = z.union([
  z.object({ done: doneSchema, ...withEnv }),
  askSchema.extend(withEnv),
  faultSchema.extend(withEnv),
]);

export type Ask = z.infer<typeof askSchema>;
type HookMessage = z.infer<typeof messageSchema>;
export type HookResult = Exclude<HookMessage, Ask>;

/** Answers one of `run`'s asserting methods, with the reason if it fails. */
export type Answerer = (ask: Ask, signal: AbortSignal) => Promise<string | undefined>;

/** The connection to one hooks process, for one request at a time. */
export interface Channel {
  alive(): boolean;
  /** Rejects if the process ends first. An abort ends the process, since nothing else interrupts a hook. */
  request(request: object, signal: AbortSignal, answer?: Answerer): Promise<HookResult>;
  stop(): Promise<void>;
}

/** Hooks print to the same stream as their host, so the host's messages start with `mark`. */
export function openChannel(
  child: Child,
  mark: string,
  log: (line: string) => void,
  onVariables?: (env: Record<string, string>) => void,
): Channel {
  let alive = true;
  let deliver: (message: HookMessage) => void = () => {};
  const stop = (): Promise<void> => {
    alive = false;
    return child.stop();
  };
  const listen = async (): Promise<void> => {
    for await (const line of child.lines) {
      const [printed, sent] = line.split(mark);
      if (printed) log(printed);
      const message = sent && messageSchema.safeParse(parseJson(sent)).data;
      if (!message) continue;
      onVariables?.(message.env);
      deliver(message);
    }
  };
  // What a hook started may hold the stream open after the host has gone.
  const ended = Promise.race([listen().catch(stop), child.exited]).then(async () => {
    const { code, signal } = await child.exited;
    await stop();
    return new Error(`Its process ended (${signal ?? `status ${code}`}). ${child.stderrTail().slice(-1_000)}`.trim());
  });
  const exchange = async (sent: object): Promise<HookMessage> => {
    const reply = new Promise<HookMessage>((resolve) => {
      deliver = resolve;
    });
    child.stdin.write(`${JSON.stringify(sent)}\n`);
    const first = await Promise.race([reply, ended]);
    if (first instanceof Error) throw first;
    return first;
  };

  return {
    alive: () => alive,
    stop,
    async request(request, signal, answer) {
      signal.addEventListener('abort', stop);
      try {
        let message = await exchange(request);
        while ('ask' in message) message = await exchange({ failure: await answer?.(message, signal) });
        return message;
      } catch (error) {
        await stop();
        throw error;
      } finally {
        signal.removeEventListener('abort', stop);
      }
    },
  };
}
