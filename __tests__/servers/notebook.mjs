// An MCP server on standard input and output that imports nothing, so a test can put it in a repository.
import { readFileSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const text = (value) => ({ content: [{ type: 'text', text: String(value) }] });
const notes = [];
const TOOLS = {
  add: ({ note }) => text(`Added as ${notes.push(note)}`),
  list: () => text(`Notes: ${notes.join(', ')}`),
  read: ({ path }) => text(`${path} holds ${readFileSync(path, 'utf8')}`),
  variables: () => text(JSON.stringify(process.env)),
  crash: () => process.exit(console.error('The notebook is torn.') ?? 7),
};
const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'notebook', version: '1' },
    instructions: 'Keep notes short.',
  }),
  'tools/list': () => ({
    tools: Object.keys(TOOLS).map((name) => ({
      name,
      description: `The ${name} tool.`,
      inputSchema: { type: 'object' },
    })),
  }),
  'tools/call': ({ name, arguments: args }) => TOOLS[name](args),
};

console.log('A greeting that is no message');
if (process.env.STARTS) writeFileSync(process.env.STARTS, 'started\n', { flag: 'a' });
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  try {
    console.log(JSON.stringify({ jsonrpc: '2.0', id, result: METHODS[method](params) }));
  } catch (error) {
    console.log(JSON.stringify({ jsonrpc: '2.0', id, error: { code: -32602, message: error.message } }));
  }
}
