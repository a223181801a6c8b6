import * as z from 'zod';
import { SetupError } from '../basics/problem.js';
import type { Child } from '../sandbox/sandbox.js';
import type { Turn } from './agent.js';
import { EventStream } from './event-stream.js';

const messageSchema = z
  .object({
    id: z.union([z.string(), z.number()]).optional(),
    method: z.string().optional(),
    params: z.unknown().optional(),
    result: z.unknown().optional(),
    error: z.object({ message: z.string(), data: z.unknown().optional() }).optional(),
  })
  .refine(({ method, result, error }) => [method, result, error].some((part) => part !== undefined));

/** A request has `id` and `method`, a notification only `method`, and a response only `id`. */
export type RpcMessage = z.infer<typeof messageSchema>;

const METHOD_NOT_FOUND = -32601;

export function protocolError(agent: string, what: string): SetupError {
  return SetupError.of(
    'agent-protocol',
    `${agent} ${what.slice(0, 600)}`,
    'Leave out --agent-version to use the version that skill-evals is tested with, and check --model and --effort.',
  );
}

/** An agent's process that speaks JSON-RPC, one message to a line. */
export class RpcProcess {
  private readonly events: EventStream<RpcMessage>;
  private ids = 0;

  constructor(
    private readonly agent: string,
    readonly child: Child,
  ) {
    this.events = new EventStream(agent, child, (json) => messageSchema.safeParse(json).data);
  }

  /** Sends a request, and returns a function that recognises its response. */
  request(method: string, params: object): (message: RpcMessage) => boolean {
    const id = ++this.ids;
    this.write({ id, method, params });
    return (message) => message.id === id && message.method === undefined;
  }

  notify(method: string, params?: object): void {
    this.write({ method, params });
  }

  /** Answers the agent's request. With no `result` it sends an error, so that the agent does not keep waiting. */
  respond({ id }: RpcMessage, result?: object): void {
    this.write(result ? { id, result } : { id, error: { code: METHOD_NOT_FOUND, message: 'Nobody can answer this.' } });
  }

  until<T>({ signal, log }: Pick<Turn, 'signal' | 'log'>, take: (message: RpcMessage) => T | undefined): Promise<T> {
    return this.events.until(signal, log, take);
  }

  /**
   * A request that involves no model, so that its failure would be every trial's. `trialsOwn` gives the error for a
   * refusal that concerns this trial alone.
   */
  setUp<T>(
    method: string,
    params: object,
    schema: z.ZodType<T>,
    signal: AbortSignal,
    trialsOwn?: (refusal: string) => Error | undefined,
  ): Promise<T> {
    const isResponse = this.request(method, params);
    return this.until({ signal, log: () => {} }, (message) => {
      if (isRequest(message)) this.respond(message);
      if (!isResponse(message)) return undefined;
      if (message.error) {
        const refusal = errorText(message.error);
        throw trialsOwn?.(refusal) ?? protocolError(this.agent, `refused ${method}: ${refusal}`);
      }
      const { data } = schema.safeParse(message.result);
      if (data === undefined) throw protocolError(this.agent, `answered ${method} in a form that we do not know.`);
      return data;
    });
  }

  private write(message: object): void {
    this.events.write({ jsonrpc: '2.0', ...message });
  }
}

export function isRequest({ id, method }: RpcMessage): boolean {
  return id !== undefined && method !== undefined;
}

export function errorText({ message, data }: NonNullable<RpcMessage['error']>): string {
  return (data === undefined ? message : `${message} ${JSON.stringify(data)}`).slice(0, 600);
}
