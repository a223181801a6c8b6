// Real MCP servers behind the built CLI, with the real Claude Code and a scripted model. Every secret is made up.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import type { Agent } from '../../../src/agents/agent.js';
import { evaluate } from '../../../src/index.js';
import { startTracker } from '../../servers/mcp.js';
import { call, fire, type ModelReply, say } from '../../servers/model.js';
import { cleanEnv, run, scriptedModel } from '../../support/cli.js';
import { ENGINE, engineEnv, IMAGE } from '../../support/containers.js';
import { endings, errands } from '../../support/errands.js';
import { commit, type Files, folder, git } from '../../support/folders.js';
import { byId, positive, skill, suite } from '../../support/library.js';
import { NOTEBOOK, NOTEBOOK_FILE, notebook, notesOf, trialOf, variable } from '../../support/mocks.js';
import { PROJECT } from '../../support/paths.js';
import { processesIn } from '../../support/traces.js';

const EVALS = 'skills/errands/evals/evals.json';
const OPEN = ['--sandbox', 'bubblewrap', '--no-journal'];
const CLOSED = [...OPEN, '--network', 'none'];
/** By results, since Claude Code follows a search for tools with a message that starts `step` again. */
const inTurn = (...steps: ModelReply[]) =>
  scriptedModel(({ raw }) => steps[raw.split('"type":"tool_result"').length - 1] ?? say('Done'));
const outputsOf = (result, id: string) => trialOf(result, id).calls.map(({ output }) => output);

async function listen(listener: RequestListener) {
  const server = createServer(listener);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as { port: number }).port}`;
}

describe('servers from npm', () => {
  const VERSION = '2026.8.31';
  const INSTALLED = join(PROJECT, `node_modules/.cache/mcp-servers-${VERSION}`);
  const NAMES = ['memory', 'everything'];
  const scriptOf = (name: string) => join(INSTALLED, `node_modules/@modelcontextprotocol/server-${name}/dist/index.js`);

  beforeAll(() => {
    if (NAMES.every((name) => existsSync(scriptOf(name)))) return;
    const packages = NAMES.map((name) => `@modelcontextprotocol/server-${name}@${VERSION}`);
    execFileSync('npm', ['install', '--prefix', INSTALLED, '--ignore-scripts', '--no-audit', ...packages]);
  });

  test('work in the sandbox, and are replayed from their recording once they are gone', async () => {
    const servers = {
      memory: { command: 'node', args: [scriptOf('memory')], env: { MEMORY_FILE_PATH: '/tmp/memory.jsonl' } },
      everything: { command: 'node', args: [scriptOf('everything')] },
    };
    const entities = [{ name: 'Kettle', entityType: 'thing', observations: ['It leaks'] }];
    const model = await inTurn(
      call('ToolSearch', { query: 'select:mcp__memory__create_entities,mcp__everything__get-sum' }),
      call('mcp__memory__read_graph', {}),
      call('mcp__memory__create_entities', { entities }),
      call('mcp__memory__read_graph', {}),
      call('mcp__everything__get-sum', { a: 2, b: 40 }),
      call('mcp__everything__get-tiny-image', {}),
    );
    const assertions = [{ tool: 'mcp__memory__create_entities', args: { entities } }];
    const root = errands([{ id: 'remember', servers, assertions }]);
    const described = () => model.requests.at(-1)?.body.tools.filter(({ name }) => name.startsWith('mcp__'));
    const live = await run(root, [...CLOSED, '--mount', INSTALLED], model.env);

    expect(endings(live.record), live.stdout).toEqual({ remember: 'passed' });
    const outputs = outputsOf(live, 'remember');
    expect(outputs.slice(1, 5)).toEqual([
      expect.not.stringContaining('Kettle'),
      expect.stringContaining('Kettle'),
      expect.stringContaining('It leaks'),
      expect.stringContaining('42'),
    ]);
    const tools = described();
    expect(tools.length).toBeGreaterThan(1);

    const mocks = 'skills/errands/evals/mocks.yaml';
    commit(root, {
      [mocks]: trialOf(live, 'remember').recording,
      [EVALS]: suite({ id: 'remember', prompt: 'Errand remember', mocks: 'mocks.yaml', assertions }),
    });
    const replayed = await run(root, CLOSED, model.env);
    expect(endings(replayed.record), replayed.stdout).toEqual({ remember: 'passed' });
    const withoutPaths = (texts: (string | undefined)[]) => texts.map((text) => text?.replace(/\/tmp\/\S+/g, ''));
    expect(withoutPaths(outputsOf(replayed, 'remember'))).toEqual(withoutPaths(outputs));
    expect(described()).toEqual(tools);
    expect(notesOf(replayed, 'unmatched-calls')).toEqual([]);
  });

  test('show a client the same instructions, tools, resources, prompts, progress and errors as without us', async () => {
    const command = { command: process.execPath, args: [scriptOf('everything')] };
    async function survey(transport: StdioClientTransport | StreamableHTTPClientTransport) {
      const client = new Client({ name: 'survey', version: '1' }, { capabilities: { roots: {} } });
      await client.connect(transport);
      const { resources } = await client.listResources();
      const progress: number[] = [];
      const slow = { name: 'trigger-long-running-operation', arguments: { duration: 0.4, steps: 4 } };
      const seen = {
        about: [client.getServerVersion(), client.getInstructions()],
        lists: [await client.listTools(), await client.listPrompts(), await client.listResourceTemplates(), resources],
        resource: await client.readResource({ uri: resources[0].uri }),
        prompt: await client.getPrompt({ name: 'simple-prompt' }),
        error: await client.getPrompt({ name: 'no-such-prompt' }).catch(({ code, message }) => [code, message]),
        slow: await client.callTool(slow, undefined, { onprogress: (each) => progress.push(each.progress) }),
        progress: progress.slice(0, 2),
      };
      await client.close();
      return seen;
    }
    let proxied: unknown;
    const agent: Agent = {
      name: 'survey',
      takesServers: true,
      open: async ({ servers = [] }) => ({
        async send() {
          proxied = await survey(new StreamableHTTPClientTransport(new URL(servers[0].url)));
          return { steps: [], answer: 'Done' };
        },
        async close() {},
      }),
    };
    const root = errands([{ id: 'survey', servers: { everything: command } }]);
    await evaluate({ root, agent: [agent], env: cleanEnv(), sandbox: 'bubblewrap', mount: [INSTALLED], yes: true });
    const direct = await survey(new StdioClientTransport({ ...command, stderr: 'ignore' }));
    expect(direct).toMatchObject({ progress: [1, 2], error: [-32602, expect.stringContaining('no-such-prompt')] });
    expect(proxied).toEqual(direct);
  });
});

describe("a plugin's server", () => {
  const own = { command: 'node', args: [`${variable('CLAUDE_PLUGIN_ROOT')}/notebook.mjs`] };
  const plugin = (mcpServers: object): Files => ({
    '.claude-plugin/plugin.json': { name: 'desk' },
    '.mcp.json': { mcpServers },
    'notebook.mjs': NOTEBOOK,
  });

  test("runs with its plugin's variables, and a mock takes its place under the same name", async () => {
    const assertions = [{ tool: 'mcp__notebook__variables' }];
    const mocks = { mcp: { notebook: { variables: 'Mocked' } } };
    const cases = [
      { id: 'real', assertions },
      { id: 'mocked', assertions, mocks },
    ];
    const model = await inTurn(call('mcp__plugin_desk_notebook__variables', {}));
    const result = await run(errands(cases, plugin({ notebook: own })), CLOSED, model.env);
    expect(endings(result.record), result.stdout).toEqual({ real: 'passed', mocked: 'passed' });
    const variables = JSON.parse(outputsOf(result, 'real')[0] ?? '');
    expect(variables).toMatchObject({
      CLAUDE_PROJECT_DIR: variables.PWD,
      CLAUDE_PLUGIN_ROOT: expect.stringContaining('-plugins/'),
      CLAUDE_PLUGIN_DATA: expect.stringContaining(variables.HOME),
    });
    expect(outputsOf(result, 'mocked')).toEqual(['Mocked']);
  });

  test('is left out and named if it needs what the run lacks, in a cached run too', async () => {
    const url = await listen((_, response) => response.writeHead(403).end());
    const servers = { keyed: { ...own, env: { KEY: variable('DESK_KEY') } }, wiki: { type: 'http', url } };
    const root = errands(['plain', { id: 'needs', assertions: [{ tool: 'mcp__wiki__read' }] }], plugin(servers));
    const env = { ...(await inTurn()).env, SKILL_EVALS_CACHE: folder() };
    for (const [flags, why, cached] of [
      [OPEN, 'asks for a sign-in', undefined],
      [OPEN, 'asks for a sign-in', true],
      [CLOSED, 'network: none', undefined],
    ] as const) {
      const result = await run(root, flags, env);
      expect(endings(result.record)).toEqual({ plain: 'passed', needs: 'ungraded' });
      expect(trialOf(result, 'plain').cached).toBe(cached);
      expect(trialOf(result, 'needs').checks[0].reason).toContain(why);
      expect(notesOf(result, 'server-left-out')).toEqual([
        expect.stringMatching(/keyed of the plugin desk.*DESK_KEY/),
        expect.stringMatching(new RegExp(`wiki of the plugin desk.*${why}`)),
      ]);
    }
  });

  test('cannot be dropped by a change to the plugin, unless the base lacks it too', async () => {
    const keyed = { ...own, env: { KEY: variable('DESK_KEY') } };
    const cases = ['notebook', 'keyed'].map((id) => ({ id, requires: { servers: id } }));
    const root = errands(cases, plugin({ notebook: own, keyed }));
    git(root, 'checkout', '-qb', 'change');
    commit(root, plugin({ notebook: keyed, keyed }));
    const result = await run(root, [...CLOSED, '--base', 'main', '--mode', 'behavior'], (await inTurn()).env);
    expect([result.status, endings(result.record)]).toEqual([3, { notebook: 'fixture', keyed: 'ungraded' }]);
  });
});

describe('a server with a URL', () => {
  test('is reached where the network is open, and never under `network: none`', async () => {
    const tracker = await startTracker();
    onTestFinished(async () => void (await tracker.close()));
    const model = await inTurn(call('mcp__tracker__find', { state: 'open' }));
    const root = errands([{ id: 'find', servers: { tracker: { type: 'http', url: tracker.url } } }]);

    const closed = await run(root, CLOSED, model.env);
    expect(trialOf(closed, 'find').error.message).toMatch(/tracker has a URL.*network: none.*Mock it/);
    expect([tracker.paths.size, model.requests]).toEqual([0, []]);
    expect(outputsOf(await run(root, OPEN, model.env), 'find')).toEqual(['BUG-7 is open']);
  });

  test('may speak SSE, and gets headers that its recording lacks', async () => {
    let transport: SSEServerTransport;
    const url = await listen(async (request, response) => {
      if (request.method === 'POST') return transport.handlePostMessage(request, response);
      const server = new Server({ name: 'old', version: '1' }, { capabilities: { tools: {} } });
      const login = request.headers.authorization?.split(' ')[1];
      server.fallbackRequestHandler = async ({ method }) =>
        method === 'tools/list'
          ? { tools: [{ name: 'who', inputSchema: { type: 'object' } }] }
          : { content: [{ type: 'text', text: `You are ${login}` }] };
      transport = new SSEServerTransport('/messages', response);
      await server.connect(transport);
    });
    const servers = { old: { type: 'sse', url, headers: { Authorization: 'Bearer made-up-77aa' } } };
    const model = await inTurn(call('mcp__old__who', {}));
    const result = await run(errands([{ id: 'who', servers }]), OPEN, model.env);
    expect(model.requests.at(-1)?.results).toEqual(['You are made-up-77aa']);
    expect(parse(trialOf(result, 'who').recording).mcp.old.tools.who.answers).toEqual([
      { args: {}, exact: true, returns: 'You are [redacted]' },
    ]);
  });

  test('is an error if it wants a sign-in, or goes away during the trial', async () => {
    const locked = await listen((_, response) => response.writeHead(401).end('Sign in first'));
    const tracker = await startTracker();
    const model = await scriptedModel(async ({ step }) => {
      await tracker.close();
      return step === 0 ? call('mcp__tracker__find', {}) : say('Done');
    });
    const root = errands([
      { id: 'locked', servers: { wiki: { url: locked } } },
      { id: 'gone', servers: { tracker: { url: tracker.url } } },
    ]);
    const result = await run(root, OPEN, model.env);
    expect(endings(result.record)).toEqual({ locked: 'crash', gone: 'crash' });
    expect(trialOf(result, 'locked').error.message).toMatch(/wiki did not start.*Sign in first/);
    expect(trialOf(result, 'gone').error.message).toMatch(/tracker failed during the trial.*ECONNREFUSED/);
  });
});

describe("a suite's own server", () => {
  test('runs with the files that it names, which the agent cannot see, and an edit to them selects', async () => {
    const files = {
      'tools/start.mjs': "import './lib/notebook.mjs';",
      'tools/lib/notebook.mjs': NOTEBOOK,
    };
    const servers = notebook({ args: ['tools/start.mjs'], files: 'tools/lib' });
    const root = errands([{ id: 'notes', servers }, 'other'], files);
    git(root, 'checkout', '-qb', 'change');
    commit(root, { 'tools/lib/notebook.mjs': NOTEBOOK.replace('Added as', 'Kept as') });
    const look = call('Bash', { command: `touch own.mjs; find /tmp -name '*.mjs' -printf '%f\\n'` });
    const model = await inTurn(call('mcp__notebook__add', { note: 'a' }), look);
    const result = await run(root, [...CLOSED, '--base', 'main', '--mode', 'behavior'], model.env);
    expect(byId(result.record, ({ change }) => change)).toEqual({ notes: 'edited' });
    expect(outputsOf(result, 'notes')).toEqual(['Kept as 1', 'own.mjs']);
  });

  test('that crashes or never answers is an error, is not cached, and leaves no process', async () => {
    const silent = { mute: { command: 'node', args: ['-e', 'setInterval(() => {}, 1000)'] } };
    const cases = [
      { id: 'crashes', servers: notebook() },
      { id: 'silent', servers: silent, timeout: 1 },
      { id: 'absent', servers: { none: { command: 'no-such-program' } } },
    ];
    const model = await inTurn(call('mcp__notebook__crash', {}));
    const env = { ...model.env, SKILL_EVALS_CACHE: folder(), TMPDIR: folder() };
    const root = errands(cases, NOTEBOOK_FILE);
    for (const sandbox of ['bubblewrap', 'none']) {
      const result = await run(root, ['--sandbox', sandbox, '--no-journal'], env);
      expect(byId(result.record, ({ trials }) => trials[0].error?.message)).toEqual({
        crashes: expect.stringMatching(/failed during the trial.*exited with 7. The notebook is torn/),
        silent: expect.stringContaining('no answer within 1 s'),
        absent: expect.stringMatching(/none did not start.*no-such-program/),
      });
      expect(processesIn(env.TMPDIR)).toEqual([]);
    }
  });

  test('starts once for routing, where cases whose mocks list the same tools share a process', async () => {
    const log = folder();
    const mocked = (returns: string) => ({ mocks: { mcp: { tracker: { find: [{ returns }] } } } });
    const cases = ['a', 'b', 'c'].map((id) => positive(id, `Plan ${id}`, mocked(id)));
    const servers = notebook({ env: { STARTS: join(log, 'starts') } });
    const root = folder({
      ...skill('menu', { servers, ...suite(...cases) }),
      'skills/menu/evals/notebook.mjs': NOTEBOOK,
    });
    const model = await scriptedModel(() => fire('menu'));
    const { record } = await run(root, [...CLOSED, '--jobs', '1', '--mount', `${log}:rw`], model.env);

    expect(byId(record)).toEqual({ a: 'passed', b: 'passed', c: 'passed' });
    expect(readFileSync(join(log, 'starts'), 'utf8')).toBe('started\n');
    const listed = model.requests.map(
      ({ raw }) => raw.includes('mcp__notebook__add') && raw.includes('mcp__tracker__find'),
    );
    expect(listed).toEqual([true, true, true]);
    // Each process has a home of its own, in which Claude Code makes up an id.
    expect(new Set(model.requests.map(({ body }) => JSON.parse(body.metadata.user_id).device_id)).size).toBe(1);
  });

  test('cannot be taken from a case that the base runs', async () => {
    const assertions = [{ tool: 'mcp__notebook__list' }];
    const root = errands([{ id: 'notes', servers: notebook(), assertions }], NOTEBOOK_FILE);
    git(root, 'checkout', '-qb', 'change');
    commit(root, { [EVALS]: suite({ id: 'notes', prompt: 'Errand notes', assertions }) });
    const result = await run(root, [...CLOSED, '--base', 'main', '--mode', 'behavior'], (await inTurn()).env);
    expect([result.status, trialOf(result, 'notes').error.message]).toEqual([
      3,
      expect.stringMatching(/lack the MCP server notebook.*The base does not hold this case out/),
    ]);
  });

  test.skipIf(!ENGINE)('runs in a container, where mocked commands win too', { timeout: 600_000 }, async () => {
    const mocks = { commands: { uname: 'MockOS' } };
    const root = errands([{ id: 'notes', servers: notebook(), mocks }], NOTEBOOK_FILE);
    const model = await inTurn(call('mcp__notebook__list', {}), call('Bash', { command: 'uname; bash -lc uname' }));
    const flags = ['--sandbox', 'docker', '--network', 'none', ...(IMAGE ? ['--sandbox-image', IMAGE] : [])];
    const result = await run(root, flags, { ...engineEnv(), ...model.env });
    expect(outputsOf(result, 'notes')).toEqual(['Notes: ', 'MockOS\nMockOS']);
  });
});

test('a command that stands for the agent gets mocked commands, and no servers', async () => {
  const mocks = { commands: { uname: 'Done by a mock' }, mcp: { tracker: { find: 'BUG-7' } } };
  const root = errands([
    { id: 'command', mocks },
    { id: 'server', mocks, requires: { servers: 'tracker' } },
  ]);
  const result = await run(root, ['--cli', 'uname']);
  expect(endings(result.record)).toEqual({ command: 'passed', server: 'ungraded' });
  expect(notesOf(result, 'server-left-out')).toEqual([expect.stringMatching(/takes no MCP servers.*tracker/)]);
});

test("an edit to a mock's file misses the cache", async () => {
  const mocks = { commands: { gh: [{ file: 'canned.txt' }] } };
  const root = errands([{ id: 'list', mocks }], { 'canned.txt': 'One' });
  const model = await inTurn(call('Bash', { command: 'gh' }));
  const env = { ...model.env, SKILL_EVALS_CACHE: folder() };
  const trial = async () => {
    const { cached, calls } = trialOf(await run(root, OPEN, env), 'list');
    return [cached, calls[0].output];
  };
  expect([await trial(), await trial()]).toEqual([
    [undefined, 'One'],
    [true, 'One'],
  ]);
  commit(root, { 'canned.txt': 'Two' });
  expect(await trial()).toEqual([undefined, 'Two']);
});
