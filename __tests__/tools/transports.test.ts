import { createServer, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { realBackend } from '../../src/tools/mcp/real-backend.js';
import { overHttp, overStdio } from '../../src/tools/mcp/transports.js';
import { open, shell } from '../sandbox/setting.js';
import { folder } from '../support/folders.js';
import { NOTEBOOK } from '../support/mocks.js';

const CALL = { method: 'tools/call', params: { name: 'find' } };
const RESUMABLE = 'id: 1\nretry: 10\ndata:\n\n';
const opened = (response: ServerResponse) => response.writeHead(200, { 'content-type': 'text/event-stream' });
const event = (id: number, result: object) => `data: ${JSON.stringify({ jsonrpc: '2.0', id, result })}\n\n`;
const cut = (stream: ServerResponse, sent = ':\n\n') =>
  stream.write(sent, () => setTimeout(() => stream.destroy(), 50));

interface Conduct {
  type?: 'sse';
  /** Given the stream on which the answer is due. */
  onCall(stream: ServerResponse, answer: string): unknown;
  onResume?(response: ServerResponse, answer: string): unknown;
}

async function connect({ type, onCall, onResume }: Conduct) {
  let shared: ServerResponse | undefined;
  let answer = '';
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') {
      if (onResume && request.headers['last-event-id']) return onResume(response, answer);
      if (!type) return response.writeHead(405).end();
      shared = opened(response);
      return shared.write('event: endpoint\ndata: /messages\n\n');
    }
    const { id, method, params } = JSON.parse(await text(request));
    if (shared || id === undefined) response.writeHead(202).end();
    if (id === undefined) return;
    const stream = shared ?? opened(response);
    answer = event(id, { content: [] });
    if (method !== 'initialize') return onCall(stream, answer);
    const serverInfo = { name: 'tracker', version: '1' };
    stream.write(event(id, { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo }));
    if (!shared) stream.end();
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const connection = overHttp({ type, url: `http://127.0.0.1:${(server.address() as { port: number }).port}` }, {});
  onTestFinished(async () => {
    await connection.close();
    server.close().closeAllConnections();
  });
  const failures: unknown[] = [];
  const setting = { workspace: '/', signal: new AbortController().signal, onFailure: (error) => failures.push(error) };
  return { backend: await realBackend(connection, setting), connection, failures };
}

test.each<[string, Conduct]>([
  ['breaks', { onCall: (stream) => cut(stream) }],
  ['ends', { onCall: (stream) => stream.end() }],
  ['breaks under SSE', { type: 'sse', onCall: (stream) => cut(stream) }],
  ['may not be resumed', { onCall: (stream) => cut(stream, RESUMABLE) }],
  ['cannot be resumed', { onCall: (stream) => cut(stream, RESUMABLE), onResume: (response) => response.destroy() }],
  ['is resumed in vain', { onCall: (stream) => stream.end(RESUMABLE), onResume: (response) => opened(response).end() }],
])('a server has failed if a stream %s before its answer', { timeout: 5_000 }, async (_, conduct) => {
  const { backend, connection, failures } = await connect(conduct);
  await expect(backend.request(CALL)).rejects.toThrow('Connection closed');
  expect(failures).toHaveLength(1);
  expect(connection.lastWords()).toBe('It broke off before it had answered.');
});

test.each<[string, Conduct]>([
  ['ends with its answer', { onCall: (stream, answer) => stream.end(answer) }],
  ['breaks after its answer', { onCall: cut }],
  ['is resumed', { onCall: (stream) => cut(stream, RESUMABLE), onResume: (to, answer) => opened(to).end(answer) }],
])('a server has not failed if a stream %s', async (_, conduct) => {
  const { backend, failures } = await connect(conduct);
  expect(await backend.request(CALL)).toEqual({ content: [] });
  await sleep(200);
  expect(failures).toEqual([]);
});

test('a server need not answer a call that was cancelled', async () => {
  const stop = new AbortController();
  const { backend, failures } = await connect({
    onCall(stream) {
      stop.abort();
      stream.end();
    },
  });
  await expect(backend.request(CALL, { signal: stop.signal })).rejects.toThrow();
  await sleep(200);
  expect(failures).toEqual([]);
});

test.each([undefined, 'sse'] as const)('an invalid answer on a stream fails its call alone (%s)', async (type) => {
  let calls = 0;
  const onCall: Conduct['onCall'] = async (stream, answer) => {
    const sent = calls++ === 0 ? answer.replace('"result"', '"error":null,"result"') : answer;
    stream.write(sent.slice(0, 20));
    await sleep(20);
    stream.write(sent.slice(20));
  };
  const { backend, failures } = await connect({ type, onCall });
  await expect(backend.request(CALL, { signal: AbortSignal.timeout(3_000) })).rejects.toThrow('not valid MCP');
  expect([await backend.request(CALL), failures]).toEqual([{ content: [] }, []]);
});

test('an invalid answer on standard output fails its call alone', async () => {
  const cwd = folder({ 'server.mjs': NOTEBOOK.replace('TOOLS = {', 'TOOLS = { find: () => ({ _meta: null }),') });
  const { child } = shell(await open({ sandbox: 'none' }), '', { cwd, file: process.execPath, args: ['server.mjs'] });
  const setting = { workspace: cwd, signal: new AbortController().signal, onFailure: () => {} };
  const backend = await realBackend(overStdio(child), setting);
  await expect(backend.request(CALL, { signal: AbortSignal.timeout(3_000) })).rejects.toThrow('not valid MCP');
  const listed = await backend.request({ method: 'tools/call', params: { name: 'list' } });
  expect(listed.content).toEqual([{ type: 'text', text: 'Notes: ' }]);
});
