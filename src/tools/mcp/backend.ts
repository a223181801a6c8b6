import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type {
  Implementation,
  Notification,
  Request,
  Result,
  ServerCapabilities,
} from '@modelcontextprotocol/sdk/types.js';
import { isObject } from '../../basics/json.js';

/** What stands behind the address that an agent connects to: a mock, a real server, or a real server's lists. */
export interface Backend {
  info: Implementation;
  capabilities: ServerCapabilities;
  instructions?: string;
  /** A rejection goes to the agent as an error of the protocol, with its `code`. `client` is the name of who asks. */
  request(request: Request, options?: Pick<RequestOptions, 'signal' | 'onprogress'>, client?: string): Promise<Result>;
  /** Those who are told of its notifications. */
  listeners?: Set<(notification: Notification) => void>;
}

/** As `McpError`, whose message would repeat the code each time that it is passed on. */
export function protocolError(code: number, message: string, data?: unknown): Error {
  return Object.assign(new Error(message), { code, data });
}

export function errorResult(text: string): Result {
  return { content: [{ type: 'text', text }], isError: true };
}

/** Gemini CLI adds `wait_for_previous` to every tool, to order its own calls, and passes it on to the server. */
export function toolsOwn(args: unknown): unknown {
  if (!isObject(args)) return args;
  const { wait_for_previous: _, ...own } = args;
  return own;
}
