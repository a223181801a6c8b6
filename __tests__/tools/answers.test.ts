// Mocks as a suite writes them, asked by real programs and through the SDK's types.
import { execFile } from 'node:child_process';
import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { startGateway } from '../../src/gateway/start.js';
import { settingsSchema } from '../../src/options/schema.js';
import { prepareEnvironment } from '../../src/sandbox/environment.js';
import { redactorOf } from '../../src/secrets/redact.js';
import { Answers } from '../../src/tools/answers.js';
import { commandHandler, writePrograms } from '../../src/tools/commands.js';
import { unmetNeed } from '../../src/tools/declaration.js';
import type { Backend } from '../../src/tools/mcp/backend.js';
import { mockBackend } from '../../src/tools/mcp/mock-backend.js';
import { Recording } from '../../src/tools/mcp/recording.js';
import { lackingServers } from '../../src/tools/wanted-servers.js';
import { loadFile, ONE_CASE } from '../suites/load.js';
import { type Files, folder } from '../support/folders.js';
import { variable } from '../support/mocks.js';

const onPosix = test.skipIf(process.platform === 'win32');

async function read(mocks: unknown, files: Files = {}) {
  const { cases, problems } = await loadFile({ mocks, ...ONE_CASE }, 'evals.json', files);
  return cases[0]?.mocks ?? expect.fail(JSON.stringify(problems));
}

async function shellWith(commands: object, files?: Files) {
  const settings = settingsSchema.parse({ root: '.' });
  const gateway = await startGateway({ credentials: {}, settings, env: {}, onHalt() {}, debug() {} });
  onTestFinished(gateway.close);
  const endpoint = gateway.openEndpoint(commandHandler((await read({ commands }, files)).commands, new Answers()));
  const [firstOnPath, home] = [join(folder({ "it's a/.keep": '' }), "it's a"), folder()];
  await writePrograms(firstOnPath, Object.keys(commands), endpoint.url);
  const launch = { file: 'sh', args: [], cwd: home, home, writable: [], readable: [], firstOnPath };
  const run = (script: string) =>
    new Promise((resolve) => {
      const env = prepareEnvironment(launch, { PATH: process.env.PATH }, []);
      execFile('sh', ['-c', `{ ${script}; } 2>&1`], { env }, (_, stdout) => resolve(stdout));
    });
  return { run, endpoint, home };
}

onPosix('the first answer that matches, and is not used up, is printed', async () => {
  const gh = [
    { args: ['say', 'a b'], stdout: 'One argument' },
    { args: 'say a.\\*', stdout: 'A star' },
    { args: 'say *', stdout: 'Première', times: 1 },
    { args: 'say *', stdout: { ok: true } },
    { args: '', stderr: 'Usage', exit: 2 },
  ];
  const { run } = await shellWith({ gh });
  const printed = await run(`gh say 'a b'; gh say 'a.*'; gh say a b; gh say 'a.\nb'; gh; echo $?; gh 'é b'; echo $?`);
  expect(printed).toBe(
    'One argument\nA star\nPremière\n{"ok":true}\nUsage\n2\nskill-evals: No mock matches this call: gh "é b"\n1\n',
  );
});

onPosix('a pattern may quote an argument that holds a space', async () => {
  const gh = [
    { args: 'api --jq ".a | .b"', stdout: 'Double' },
    { args: "pr --title 'Fix *'", stdout: 'Single' },
  ];
  const { run } = await shellWith({ gh });
  expect(await run(`gh api --jq '.a | .b'; gh pr --title "Fix it"; gh pr --title Fix it`)).toBe(
    'Double\nSingle\nskill-evals: No mock matches this call: gh pr --title Fix it\n',
  );
});

onPosix("options that are meant for the project's Node do not reach a mock", async () => {
  const { run } = await shellWith({ gh: 'Mocked' });
  expect(await run('NODE_OPTIONS="--require ./absent.js" gh')).toBe('Mocked\n');
});

onPosix('a large file comes whole, and a reader may leave early', async () => {
  const { run } = await shellWith({ gh: { file: 'big.bin' } }, { 'big.bin': Buffer.alloc(3_000_000, 0xfe) });
  expect(await run('gh | wc -c | tr -d " "; gh | head -c 2 | od -An -tx1 | tr -d " "')).toBe('3000000\nfefe\n');
});

onPosix('a program that outlives its trial fails, and runs nothing else', async () => {
  const { run, endpoint } = await shellWith({ uname: 'MockOS' });
  endpoint.close();
  expect(await run('uname; echo $?')).toMatch(/^skill-evals: The mock of uname gave no answer.*\n1\n$/);
});

onPosix("a link that a trial leaves in place of a shell's profile is not followed", async () => {
  const { run, home } = await shellWith({ uname: 'MockOS' });
  const target = join(folder(), 'planted');
  symlinkSync(target, join(home, '.profile'));
  expect([await run('uname'), existsSync(target)]).toEqual(['MockOS\n', false]);
});

const ask = (backend: Backend, name: string, args: object) =>
  backend.request({ method: 'tools/call', params: { name, arguments: args } });
const textOf = async (result: ReturnType<typeof ask>) => (await result).content?.[0].text;

test("a tool's arguments match as a check's do, exactly, or by a pattern", async () => {
  const find = [
    { args: { filter: { state: 'open' } }, returns: 'Nested' },
    { args: { path: 'docs/a.md' }, returns: 'By its end' },
    { args: { id: 1 }, exact: true, returns: 'Exact' },
    { matches: { 'labels.0': '(?i)^bug' }, returns: { n: 1 } },
  ];
  const answers = new Answers();
  const backend = mockBackend('tracker', (await read({ mcp: { tracker: { find } } })).mcp.tracker, answers, '/w');
  const inputs = [{ filter: { state: 'open', by: 'me' } }, { path: '/w/docs/a.md' }, { id: 1 }, { labels: ['BUG'] }];
  const texts = await Promise.all(inputs.map((input) => textOf(ask(backend, 'find', input))));
  expect(texts).toEqual(['Nested', 'By its end', 'Exact', '{"n":1}']);
  expect(await ask(backend, 'find', { id: 1, more: 2 })).toMatchObject({ isError: true });
  expect(await ask(backend, 'constructor', {})).toMatchObject({ isError: true });
  expect([...answers.unmatched]).toEqual(['mcp__tracker__find {"id":1,"more":2}', 'mcp__tracker__constructor {}']);

  const properties = { filter: { type: 'object' }, path: { type: 'string' }, id: { type: 'number' }, labels: {} };
  expect(await backend.request({ method: 'tools/list' })).toEqual({
    tools: [{ name: 'find', inputSchema: { type: 'object', properties, additionalProperties: true } }],
  });
});

test('a recording gives each call its answers in turn, in another workspace, whatever the tools are called', async () => {
  const said = (text: string, more = {}) => ({ content: [{ type: 'text', text }], ...more });
  const callsIn = (workspace: string): [string, object, object][] => [
    ['tools', {}, said('a')],
    ['tools', { glob: '*' }, said(' 1.10: #no\r\n\ttrue\n\n')],
    ['tools', {}, said('a')],
    ['tools', {}, said('', { isError: true })],
    ['tools', {}, said('{"n":1}', { structuredContent: { n: 1 } })],
    ['answers', { path: `${workspace}/a`, none: null }, said(`In ${workspace}`)],
    ['_returns', {}, { content: [] }],
  ];
  const live = callsIn('/one');
  const results = live.map(([, , result]) => result);
  const server = { info: { name: 'a', version: '1' }, capabilities: {}, request: async () => ({ ...results.shift() }) };
  const recording = new Recording('/one', (text) => text);
  const tools = live.map(([name]) => ({ name, inputSchema: { type: 'object' } }));
  const watched = recording.watch('odd', server, tools);
  expect(recording.text()).toBeUndefined();
  for (const [name, args] of live) await ask(watched, name, args);

  const mocks = await read('mocks.yaml', { 'mocks.yaml': recording.text() ?? '' });
  const replay = mockBackend('odd', mocks.mcp.odd, new Answers(), '/two');
  for (const [name, args, result] of [...callsIn('/two'), live[4]])
    expect(await ask(replay, name, args)).toEqual(result);
  expect(await textOf(ask(replay, 'tools', { glob: 'a' }))).toContain('No mock matches');
  expect(parse(recording.text() ?? '').mcp.odd.tools.tools.answers[0]).toMatchObject({ times: 2, returns: 'a' });
});

/** The mock that a recording of these calls gives. The server answers each with its number. */
async function replayOf(tool: object, calls: object[], redact = (text: string) => text) {
  let count = 0;
  const request = async () => ({ content: [{ type: 'text', text: `Answer ${++count}` }] });
  const recording = new Recording('/one', redact);
  const server = { info: { name: 'a', version: '1' }, capabilities: {}, request };
  const watched = recording.watch('tracker', server, [{ name: 'find', ...tool }]);
  for (const args of calls) await ask(watched, 'find', args);
  const mocks = await read('mocks.yaml', { 'mocks.yaml': recording.text() ?? '' });
  return mockBackend('tracker', mocks.mcp.tracker, new Answers(), '/two');
}

test('a recording lists a tool with the same meaning as its server did', async () => {
  const _meta = { 'anthropic/maxResultSizeChars': 400_000 };
  const written = { type: 'object', properties: { any: true, none: false, id: { default: null } }, required: null };
  const replay = await replayOf({ title: null, inputSchema: written, outputSchema: written, _meta }, [{}]);
  const schema = { type: 'object', properties: { any: {}, none: { not: {} }, id: { default: null } } };
  expect(await replay.request({ method: 'tools/list' })).toEqual({
    tools: [{ name: 'find', inputSchema: schema, outputSchema: schema, _meta }],
  });
});

test('a recording keeps the names that a variable shares, and no limit that it has redacted', async () => {
  const redact = redactorOf([['PROFILE', 'acme-prod']]);
  const recording = new Recording('/one', redact);
  const request = async () => ({ content: [{ type: 'text', text: 'From acme-prod' }] });
  const properties = { profile: { type: 'string', enum: ['acme-prod', 'b'] }, state: { enum: ['open'] } };
  const tools = [{ name: 'acme-prod_jobs', description: 'Of acme-prod.', inputSchema: { type: 'object', properties } }];
  const server = { info: { name: 'a', version: '1' }, capabilities: {}, instructions: 'Use acme-prod.', request };
  await ask(recording.watch('acme-prod', server, tools), 'acme-prod_jobs', { profile: 'acme-prod' });
  const text = recording.text() ?? '';
  expect(text.match(/acme-prod\S*/g)).toEqual(['acme-prod:', 'acme-prod_jobs:']);
  const mock = (await read('mocks.yaml', { 'mocks.yaml': text })).mcp['acme-prod'];
  expect(mock.tools['acme-prod_jobs'].listing.inputSchema.properties).toEqual({
    ...properties,
    profile: { type: 'string' },
  });
  const replay = mockBackend('acme-prod', mock, new Answers(), '/two');
  expect(await textOf(ask(replay, 'acme-prod_jobs', { profile: 'acme-prod' }))).toBe('From [redacted]');
});

test('a redacted call and its answer still fit the recorded schemas', async () => {
  const site = 'https://acme.example.com';
  const url = { type: 'string', format: 'uri', pattern: '^https:', minLength: 20 };
  const properties = { url, site: { const: site }, state: { enum: ['open'] }, format: { type: 'string' } };
  const schema = { type: 'object', properties };
  const structuredContent = { url: `${site}/7`, site, state: 'open' };
  const request = async () => ({ content: [], structuredContent });
  const recording = new Recording('/one', redactorOf([['SITE', site]]));
  const tools = ['get', 'list'].map((name) => ({ name, inputSchema: schema, outputSchema: schema }));
  const server = { info: { name: 'a', version: '1' }, capabilities: {}, request };
  await ask(recording.watch('tracker', server, tools), 'get', structuredContent);
  const { get, list } = (await read('mocks.yaml', { 'mocks.yaml': recording.text() ?? '' })).mcp.tracker.tools;
  const loose = { type: 'object', properties: { ...properties, url: { type: 'string' }, site: {} } };
  expect([get.listing.inputSchema, get.listing.outputSchema]).toEqual([loose, loose]);
  expect(list.listing.outputSchema.properties.url).toEqual(url);
});

test('a recorded call is answered although its arguments were redacted, and takes no answer from another', async () => {
  const redact = redactorOf([
    ['PROJECT', 'acme/widgets'],
    ['UPSTREAM', 'acme/gadgets'],
  ]);
  const calls = [
    { repo: 'acme/widgets' },
    { repo: 'acme/gadgets' },
    { repo: 'other' },
    { filter: { any: ['(repo:acme/widgets) is:open'] } },
  ];
  const replay = await replayOf({}, calls, redact);
  for (const [index, args] of calls.entries())
    expect(await textOf(ask(replay, 'find', args))).toBe(`Answer ${index + 1}`);
  for (const args of [{ filter: { any: ['(repo:acme/widgets) is:closed'] } }, { repo: 7 }, { repo: 'a', more: 1 }])
    expect(await textOf(ask(replay, 'find', args))).toContain('No mock matches');
});

test("a server counts under its own name, its tools' spelling of it, and its plugin's", () => {
  const servers = [{ name: 'my.db', plugin: 'desk' }, { name: 'a__b' }];
  const had = ['mcp__my.db__find', 'mcp__plugin_desk_my_db__find', 'mcp__a__b__c', 'shell'];
  expect(lackingServers(['my.db', 'plugin:desk:my.db'], had, servers)).toEqual([]);
  expect(lackingServers(['wiki'], ['mcp__my__find', 'mcp__wiki__read'], servers)).toEqual(['wiki', 'my']);
});

test('the answer for a path is not given for a file of that name in another folder', async () => {
  const get = ['package.json', 'api/package.json', '/notes.md'].map((path) => ({ args: { path }, returns: path }));
  const backend = mockBackend('code', (await read({ mcp: { code: { get } } })).mcp.code, new Answers(), '/w');
  const none = expect.stringContaining('No mock matches');
  const expected = {
    './package.json': 'package.json',
    '/elsewhere/package.json': 'package.json',
    'api/package.json': 'api/package.json',
    '/w/api/package.json': 'api/package.json',
    'web/package.json': none,
    '/old/notes.md': none,
  };
  const texts = await Promise.all(Object.keys(expected).map((path) => textOf(ask(backend, 'get', { path }))));
  expect(texts).toEqual(Object.values(expected));
});

test.each([
  ['TOKEN', 'list it under `pass-env`'],
  ['user_config.token', "Declare it under the plugin's `userConfig`"],
])('a server that lacks %s gets a remedy that can be followed', (name, remedy) => {
  const server = { name: 'db', declared: { command: 'db', args: [variable(name)] }, pluginFolder: '/kit' };
  expect(unmetNeed(server, { variables: {}, network: 'none' })).toContain(remedy);
});
