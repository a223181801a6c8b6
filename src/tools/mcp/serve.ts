import { randomUUID } from 'node:crypto';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import type { Notification, Progress } from '@modelcontextprotocol/sdk/types.js';
import type { Handler } from '../../gateway/endpoints.js';
import type { Backend } from './backend.js';

/** A kept routing workspace serves one process after another, and few say when they leave. */
const MAX_SESSIONS = 256;

function serverFor(backend: Backend): Server {
  const { info, capabilities, instructions } = backend;
  const server = new Server(info, { capabilities, instructions });
  server.fallbackRequestHandler = ({ method, params }, { signal, sendNotification }) => {
    const progressToken = params?._meta?.progressToken;
    const onprogress = (progress: Progress): void => {
      if (progressToken === undefined) return;
      sendNotification({ method: 'notifications/progress', params: { ...progress, progressToken } }).catch(() => {});
    };
    const answer = backend.request({ method, params }, { signal, onprogress }, server.getClientVersion()?.name);
    // Codex and Copilot CLI ask even a server that has no tools for them, and take its refusal for a failed start.
    return method === 'tools/list' && !capabilities.tools ? answer.catch(() => ({ tools: [] })) : answer;
  };
  const tell = (notification: Notification): void => void server.notification(notification).catch(() => {});
  server.oninitialized = () => backend.listeners?.add(tell);
  server.onclose = () => backend.listeners?.delete(tell);
  return server;
}

/** Speaks Streamable HTTP for a backend, to any number of clients. */
export function serveMcp(backend: Backend): Handler {
  const sessions = new Map<string, StreamableHTTPServerTransport>();
  function keep(id: string, transport: StreamableHTTPServerTransport): void {
    sessions.set(id, transport);
    const [oldest] = sessions;
    if (oldest && sessions.size > MAX_SESSIONS && sessions.delete(oldest[0])) void oldest[1].close();
  }
  async function newSession(): Promise<StreamableHTTPServerTransport> {
    const transport: StreamableHTTPServerTransport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => keep(id, transport),
      onsessionclosed: (id) => void sessions.delete(id),
    });
    await serverFor(backend).connect(transport);
    return transport;
  }
  return async (incoming, response) => {
    const id = incoming.headers['mcp-session-id'];
    const transport = id === undefined ? await newSession() : sessions.get(String(id));
    if (transport) await transport.handleRequest(incoming, response);
    else response.writeHead(404).end();
  };
}
