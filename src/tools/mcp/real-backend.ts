import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { ErrorCode, ListRootsRequestSchema, McpError, ResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { VERSION } from '../../basics/version.js';
import { type Backend, protocolError } from './backend.js';
import type { Connection } from './transports.js';

/** The longest that a timer takes. The trial's own limit ends a call that hangs. */
const NO_LIMIT_MS = 2 ** 31 - 1;

interface Setting {
  workspace: string;
  signal: AbortSignal;
  /** Told when the server has gone or cannot be reached. Its own answers, errors included, are no such failure. */
  onFailure(error: unknown): void;
}

/** Greets a real server, and passes requests on to it unchanged. */
export async function realBackend(
  { transport }: Connection,
  { workspace, signal, onFailure }: Setting,
): Promise<Backend> {
  const client = new Client({ name: 'skill-evals', version: VERSION }, { capabilities: { roots: {} } });
  client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: pathToFileURL(workspace).href }] }));
  const listeners: Backend['listeners'] = new Set();
  client.fallbackNotificationHandler = async (notification) => {
    for (const listener of listeners) listener(notification);
  };
  await client.connect(transport, { signal, timeout: NO_LIMIT_MS });
  client.onclose = () => onFailure(new Error('The connection closed.'));
  // Tasks outlive a request, and we pass on only what lies within one.
  const { tasks: _, ...capabilities } = client.getServerCapabilities() ?? {};
  return {
    info: client.getServerVersion() ?? { name: '', version: '' },
    capabilities,
    instructions: client.getInstructions(),
    listeners,
    async request(request, options) {
      try {
        return await client.request(request, ResultSchema, { ...options, timeout: NO_LIMIT_MS });
      } catch (error) {
        if (error instanceof McpError) {
          throw protocolError(error.code, error.message.replace(/^MCP error -?\d+: /, ''), error.data);
        }
        if (!options?.signal?.aborted) onFailure(error);
        throw protocolError(ErrorCode.InternalError, 'The server cannot be reached.');
      }
    },
  };
}
