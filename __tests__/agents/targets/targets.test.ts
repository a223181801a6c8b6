import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { describe, expect, it, onTestFinished } from 'vitest';
import type { Agent, SessionSetting } from '../../../src/agents/agent.js';
import { commandAgent } from '../../../src/agents/targets/command-agent.js';
import { targetAgent } from '../../../src/agents/targets/target-agent.js';
import { requireVariables } from '../../../src/agents/targets/variables.js';
import { SetupError } from '../../../src/basics/problem.js';
import { commandJudge } from '../../../src/models/command-judge.js';
import type { TargetOf } from '../../../src/suites/target.js';
import { judged, outcomeOf } from '../../grade/trial.js';
import { startEndpoint } from '../../servers/endpoint.js';
import { cleanEnv } from '../../support/cli.js';
import { type Files, folder } from '../../support/folders.js';

const AWKWARD = 'Say "hi" \\ $& $(touch made) `id` {{input}} $TOKEN\n", "admin": true, "é😀&x=1';

async function talkTo(agent: Agent, setting: Partial<SessionSetting> = {}) {
  const session = await agent.open({ workspace: folder(), home: folder(), ...setting } as SessionSetting);
  onTestFinished(session.close);
  return async (prompt: string, signal = new AbortController().signal) =>
    (await session.send({ prompt, signal, log() {} })).answer;
}

function project(files: Files) {
  const root = folder(files);
  for (const name of Object.keys(files)) if (name.endsWith('.sh')) chmodSync(join(root, name), 0o755);
  return { root, passEnv: [] };
}

describe('an http target', () => {
  const HTTP: TargetOf<'http'> = {
    kind: 'http',
    url: '',
    method: 'POST',
    headers: {},
    requestTemplate: '{{input}}',
    responsePath: '$',
    requires: ['TOKEN'],
  };

  async function open(answer: Parameters<typeof startEndpoint>[0], given: Partial<TargetOf<'http'>> = {}) {
    const server = await startEndpoint(answer);
    const target = { ...HTTP, ...given, url: server.url + (given.url ?? '') };
    return { server, ask: await talkTo(targetAgent(target, project({}), { TOKEN: 'made-up', OTHER: 'private' })) };
  }

  it('gets the input as data, and the required variables in its headers', async () => {
    const { server, ask } = await open(() => ({ body: { choices: [{ text: 'Hello' }] } }), {
      headers: { Authorization: 'Bearer $TOKEN $OTHER' },
      requestTemplate: '{"q": "{{ input }}", "again": "{{input}}"}',
      responsePath: '$.choices[0].text',
    });
    expect(await ask(AWKWARD)).toBe('Hello');
    expect(JSON.parse(server.requests[0].body)).toEqual({ q: AWKWARD, again: AWKWARD });
    expect(server.requests[0].headers).toMatchObject({
      authorization: 'Bearer made-up $OTHER',
      'content-type': 'application/json',
    });
  });

  it.each([
    ['a query', { method: 'GET', url: '/?q={{input}}' }, ({ url }) => new URLSearchParams(url.slice(1)).get('q')],
    [
      'a form',
      { headers: { 'Content-Type': 'application/x-www-form-urlencoded' }, requestTemplate: 'q={{input}}' },
      ({ body }) => new URLSearchParams(body).get('q'),
    ],
    ['the whole body', {}, ({ body }) => body],
  ])('gets the input unchanged as %s', async (_, given, read) => {
    expect(await (await open((request) => ({ body: read(request) }), given)).ask(AWKWARD)).toBe(AWKWARD);
  });

  it.each([
    ['$.a', '{"a": {"n": 1}}', '{"n":1}'],
    ['$.b', '{"a": 1}', '{"a": 1}'],
    ['$.a', 'plain text', 'plain text'],
  ])('reads %s of %s as %s', async (responsePath, body, answer) => {
    expect(await (await open(() => ({ body }), { responsePath })).ask('Hi')).toBe(answer);
  });

  it.each([
    [{ status: 500, body: 'Out of order' }, 'HTTP 500. Out of order'],
    [{ status: 307, headers: { location: '/moved' } }, 'HTTP 307. /moved'],
    [{ body: 'x'.repeat(11 * 2 ** 20) }, 'more than 10 MB'],
  ])('gives an error and no answer (%#)', async (reply, message) => {
    const { ask, server } = await open(() => reply);
    await expect(ask('Hi')).rejects.toMatchObject({ name: 'TrialError', message: expect.stringContaining(message) });
    expect(server.requests).toHaveLength(1);
  });

  it('is reached through HTTP_PROXY', async () => {
    const { port } = new URL((await startEndpoint(() => ({ body: 'Hello' }))).url);
    const tunnels: unknown[] = [];
    const proxy = createServer().on('connect', (request, client) => {
      tunnels.push(request.url);
      client.write('HTTP/1.1 200 OK\r\n\r\n');
      pipeline(client, connect(Number(port), '127.0.0.1'), client, () => {});
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void proxy.close());
    // The same server, spelt so that it is not spared as loopback.
    const host = `[::ffff:7f00:1]:${port}`;
    const env = { HTTP_PROXY: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}` };
    const ask = await talkTo(targetAgent({ ...HTTP, url: `http://${host}/` }, project({}), env));
    expect([await ask('Hi'), tunnels]).toEqual(['Hello', [host]]);
  });

  it('is left on abort, and is named when it is down', async () => {
    const { ask, server } = await open(() => undefined);
    await expect(ask('Hi', AbortSignal.timeout(50))).rejects.toMatchObject({ name: 'TimeoutError' });
    await server.close();
    await expect(ask('Hi')).rejects.toThrow(`The request to ${server.url} failed`);
  });
});

it("asks for each unset variable with its export line, and never hands over the runner's own", () => {
  const suite = (...requires: string[]) => ({
    path: 'e.yaml',
    target: { kind: 'script', path: 'x', requires } as const,
  });
  expect(() => requireVariables(suite('A'), { A: 'set' })).not.toThrow();
  expect(() => requireVariables(suite('A', 'B', 'C'), { A: 'set', B: '' })).toThrow(
    /value:\n {2}export B=\.\.\.\n {2}export C=\.\.\.$/,
  );
  expect(() => requireVariables(suite('GITHUB_TOKEN'), { GITHUB_TOKEN: 'made-up' })).toThrow('never passed on');
});

describe.skipIf(process.platform === 'win32')('a script target', () => {
  const script = (body: string, env = cleanEnv()) =>
    targetAgent(
      { kind: 'script', path: './bin/my bot.sh', requires: ['TOKEN'] },
      project({ 'bin/my bot.sh': `#!/bin/sh\n${body}`, 'data.txt': 'data' }),
      env,
    );

  it('gets the input on standard input only', async () => {
    expect(await (await talkTo(script('echo; cat; echo "$@"')))(AWKWARD)).toBe(AWKWARD);
  });

  it("gets the checkout, the user's home and what it requires, and no other variable", async () => {
    const env = cleanEnv({ TOKEN: 'made-up', ANTHROPIC_API_KEY: 'made-up-too' });
    expect(await (await talkTo(script('echo "$(cat data.txt) $HOME $TOKEN [$ANTHROPIC_API_KEY]"', env)))('')).toBe(
      `data ${env.HOME} made-up []`,
    );
  });

  it('gives an error on a status other than 0, whatever it printed', async () => {
    const ask = await talkTo(script('echo fine; echo broken >&2; exit 3'));
    await expect(ask('x'.repeat(500_000))).rejects.toMatchObject({
      kind: 'crash',
      message: expect.stringContaining('exited with 3. broken'),
    });
  });

  it('is ended on abort', async () => {
    await expect((await talkTo(script('sleep 600')))('', AbortSignal.timeout(50))).rejects.toMatchObject({
      name: 'TimeoutError',
    });
  });

  it.each([
    ['absent.sh', 'does not exist'],
    ['plain.txt', 'chmod +x plain.txt'],
    ['link.sh', 'outside the repository'],
  ])('%s is refused before any trial', async (path, message) => {
    const settings = project({ 'plain.txt': '' });
    symlinkSync(join(project({ 'a.sh': '' }).root, 'a.sh'), join(settings.root, 'link.sh'));
    const agent = targetAgent({ kind: 'script', path, requires: [] }, settings, {});
    await expect(agent.prepare?.(() => {}, new AbortController().signal)).rejects.toThrow(message);
  });
});

describe.skipIf(process.platform === 'win32')('a command', () => {
  it('gets the system prompt, a blank line and the prompt, and later the turns so far', async () => {
    const workspace = folder();
    const ask = await talkTo(commandAgent('cat > seen; echo Yes', project({}), cleanEnv()), {
      system: 'Be brief.',
      workspace,
    });
    await ask(AWKWARD);
    expect(readFileSync(join(workspace, 'seen'), 'utf8')).toBe(`Be brief.\n\n${AWKWARD}`);
    await ask('More?');
    expect(readFileSync(join(workspace, 'seen'), 'utf8')).toBe(
      `Be brief.\n\nUser: ${AWKWARD}\n\nAssistant: Yes\n\nUser: More?`,
    );
    expect(existsSync(join(workspace, 'made'))).toBe(false);
  });

  it("runs in the workspace and still finds the repository's files, but never redirects to them", async () => {
    const settings = project({
      'my bot.sh': '#!/bin/sh\ncat "$@"',
      'a.txt': 'root ',
      'b.txt': 'root',
      'out.txt': 'kept',
      cat: '',
    });
    const workspace = folder({ 'b.txt': 'workspace' });
    const ask = await talkTo(
      commandAgent('X=1 "./my bot.sh" a.txt b.txt > out.txt; X=1 echo cat >> out.txt', settings, cleanEnv()),
      { workspace },
    );
    await ask('');
    expect(readFileSync(join(workspace, 'out.txt'), 'utf8')).toBe('root workspacecat\n');
    expect(readFileSync(join(settings.root, 'out.txt'), 'utf8')).toBe('kept');
  });

  it("gets the user's variables, and not the Action's inputs or the runner's tokens", async () => {
    const env = cleanEnv({ MINE: 'mine', INPUT_KEY: 'a', ACTIONS_RUNTIME_TOKEN: 'b', GITHUB_TOKEN: 'c' });
    const ask = await talkTo(
      commandAgent('echo "$HOME $MINE [$INPUT_KEY$ACTIONS_RUNTIME_TOKEN$GITHUB_TOKEN]"', project({}), env),
    );
    expect(await ask('')).toBe(`${env.HOME} mine []`);
  });

  it("gets a hook's variables in place of the user's", async () => {
    const agent = commandAgent('echo $CLUSTER', project({}), cleanEnv({ CLUSTER: 'real' }));
    expect(await (await talkTo(agent, { variables: { CLUSTER: 'stub' } }))('')).toBe('stub');
  });

  it('is an error of the trial if it crashes, and of the set-up if it does not exist', async () => {
    const ask = async (command) => (await talkTo(commandAgent(command, project({}), cleanEnv())))('');
    await expect(ask('echo {}; exit 1')).rejects.toMatchObject({ kind: 'crash' });
    await expect(ask('./no-such-program')).rejects.toThrow(SetupError);
  });

  it('judges, with the schema in words and the findings read out of prose', async () => {
    const reply = (passed) => `echo 'My view: {"checks": [{"id": 1, "reason": "a } b", "passed": ${passed}}]} Bye.'`;
    const settings = project({
      'judge.sh': `cat > asked; if grep -q additionalProperties asked && grep -q 'It rhymes' asked; then ${reply(true)}; else ${reply(false)}; fi`,
    });
    const judge = commandJudge('sh judge.sh', settings, cleanEnv());
    expect(await outcomeOf(judged('It rhymes'), {}, { judge })).toBe('passed');
    expect(await outcomeOf(judged('It scans'), {}, { judge })).toBe('failed');
    expect(await outcomeOf(judged('It rhymes'), {}, { judge: commandJudge('exit 1', settings, cleanEnv()) })).toBe(
      'errored',
    );
  });
});
