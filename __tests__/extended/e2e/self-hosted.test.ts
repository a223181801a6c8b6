// The built CLI and the real Claude Code, on a scripted model that presents itself as a self-hosted server.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { isJudging, judge } from '../../servers/judge.js';
import { call, say } from '../../servers/model.js';
import { anonymous, isToolCheck, llamaCpp, ollama, selfHosted, vllm } from '../../servers/self-hosted.js';
import { cli, run } from '../../support/cli.js';
import { folder } from '../../support/folders.js';
import { byDescription, negative, positive, skill, suite } from '../../support/library.js';

test('a slow server with no key is the agent, the user and the judge, one request at a time and for nothing', async () => {
  let [atOnce, most, slowed] = [0, 0, false];
  const server = await selfHosted(llamaCpp(), async (request) => {
    most = Math.max(most, ++atOnce);
    const playsUser = request.raw.includes('A clerk') && !isJudging(request);
    // Longer than the conversation may last.
    if (playsUser && !slowed) slowed = await sleep(11_000, true);
    await sleep(50);
    atOnce--;
    if (isJudging(request)) return judge(request);
    if (!playsUser) return byDescription(request);
    return request.raw.includes('Done.')
      ? call('end_call', { success: true, reason: 'Filled.' })
      : say('Fill this pdf');
  });
  const talk = { id: 'talk', persona: 'A clerk', goal: 'A filled form', success: 'It helps', max_duration_s: 10 };
  const root = folder(skill('pdf', suite(positive('fill', 'Fill this pdf'), negative('poem'), talk)));

  const { status, record, stderr } = await run(root, ['--jobs', '3'], server.keyless);
  expect(status, stderr).toBe(0);
  expect(record.cases.map(({ outcome }) => outcome)).toEqual(['passed', 'passed', 'passed']);
  expect(record.columns).toMatchObject([{ model: 'tiny.gguf', judge: 'tiny.gguf' }]);
  expect(record.usage.costUsd).toBe(0);
  expect(most).toBe(1);
  expect(server.requests.filter(isToolCheck)).toHaveLength(1);
  expect(new Set(server.requests.map(({ body }) => body.model))).toEqual(new Set(['tiny.gguf']));
  expect(server.requests.filter(({ headers }) => headers.authorization ?? headers['x-api-key'])).toEqual([]);
});

const refusing = (message: string) => () => ({ status: 400, message });
const FAULTS = {
  "llama.cpp's small context": [
    llamaCpp({ context: 4096 }),
    byDescription,
    true,
    /context of 4,096 tokens.*llama-server -c/s,
  ],
  "vLLM's small context": [
    vllm({ context: 8192, id: 'tiny' }),
    byDescription,
    true,
    /context of 8,192 tokens.*--max-model-len/s,
  ],
  "Ollama's small context": [
    ollama({ context: 4096 }),
    byDescription,
    true,
    /context of 4,096.*OLLAMA_CONTEXT_LENGTH/s,
  ],
  'a model that never calls a tool': [
    llamaCpp(),
    () => say('It is noon.'),
    false,
    /made no tool call.*trained for tool calls/s,
  ],
  'a model that takes no tools': [
    ollama(),
    refusing('tiny does not support tools'),
    false,
    /takes no tools.*ollama show/s,
  ],
} as const;

test.for(Object.keys(FAULTS))('%s is one set-up error before any trial, which doctor finds too', async (name) => {
  const [pages, script, callsTools, words] = FAULTS[name];
  const server = await selfHosted(pages, script, { callsTools });
  // Cases in which nothing should fire are the ones that such a model would pass.
  const root = folder(skill('pdf', suite(negative('poem'), negative('song'))));

  const { status, stderr } = await run(root, ['--model', 'tiny'], server.keyless);
  expect([status, stderr.match(/^error:/gm)?.length]).toEqual([2, 1]);
  expect(stderr).toMatch(words);
  expect(server.requests.every(isToolCheck)).toBe(true);
  expect(await cli(root, ['doctor', '--model', 'tiny'], server.keyless)).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(words),
  });
});

test('doctor tries a long prompt on a server that does not give the size of its context', async () => {
  let limit = 10_000;
  const overflow = { status: 400, message: "This model's maximum context length is 2048 tokens." };
  const script = ({ raw }) => (raw.length > limit ? overflow : call('get_time', { city: 'Paris' }));
  const server = await selfHosted(anonymous(), script, { callsTools: false });
  const doctor = async () => JSON.parse((await cli(folder(), ['doctor', '--json'], server.keyless)).stdout);

  expect(await doctor()).toMatchObject({ ready: false, servers: [{ detail: expect.stringContaining('too small') }] });
  limit = Infinity;
  expect(await doctor()).toMatchObject({ ready: true, servers: [{ usable: true }] });
});

test('the record names the judge that answered, and not the one that was asked for', async () => {
  const server = await selfHosted({}, (request) => {
    const message = { content: judge(request).text };
    return { body: { model: 'tiny', choices: [{ message, finish_reason: 'stop' }] } };
  });
  const root = folder(skill('pdf', suite({ id: 'polite', prompt: 'Hello', assertions: ['It is polite.'] })));
  const { record } = await run(root, ['--cli', 'cat', '--judge-url', `${server.url}/v1`, '--judge-model', 'big']);
  expect(record).toMatchObject({ verdict: 'pass', columns: [{ judge: 'tiny' }] });
});

test.for(['agent', 'judge'])("`max-cost` stops a vendor's model as the %s behind a proxy with no key", async (role) => {
  const model = 'claude-sonnet-5-5';
  const usage = { input: 1e6, output: 1e5 };
  const server = await selfHosted(anonymous([model]), (request) => ({
    ...(isJudging(request) ? judge(request) : say('No.')),
    usage,
  }));
  const cases = ['a', 'b', 'c'].map((id) =>
    role === 'agent' ? negative(id) : { id, prompt: id, assertions: ['It is polite.'] },
  );
  const flags =
    role === 'agent' ? ['--model', model] : ['--cli', 'cat', '--judge-url', server.url, '--judge-model', model];
  const root = folder(skill('pdf', suite(...cases)));
  const { record } = await run(root, [...flags, '--max-cost', '0.5', '--jobs', '1'], server.keyless);
  expect(record.verdict).toBe('inconclusive');
  expect(record.usage.costUsd).toBeGreaterThan(0.5);
  expect(server.requests).toHaveLength(1);
  expect(server.requests.filter(({ headers }) => headers.authorization ?? headers['x-api-key'])).toEqual([]);
});

test('doctor asks for no key that is not needed, and checks the names of the model and the judge', async () => {
  const { keyless, url } = await selfHosted(ollama(), byDescription);
  const doctor = (flags: string[], env = {}) => cli(folder(), ['doctor', ...flags], env);

  const healthy = await doctor(['--model', 'Tiny', '--judge-model', 'BIG:70b'], keyless);
  expect(healthy.status).toBe(0);
  expect(healthy.stdout).toMatch(/ok {2}anthropic +None is needed.*context of 32,768.*asked for big:70b/s);
  expect(healthy.stdout).not.toMatch(/Set ANTHROPIC_API_KEY|may still be refused/);

  const unlisted = { status: 2, stdout: expect.stringMatching(/no {2}judge .*does not list nope.*\n.*tiny:latest/) };
  expect(await doctor(['--model', 'tiny', '--judge-model', 'nope'], keyless)).toMatchObject(unlisted);
  expect(await doctor(['--judge-url', url, '--judge-model', 'openai:nope'])).toMatchObject(unlisted);
  expect((await doctor([], { ...keyless, ANTHROPIC_AUTH_TOKEN: 'ollama' })).stdout).toContain('name its model');
  expect((await doctor([], { ANTHROPIC_BASE_URL: new URL(url).host })).stdout).toContain('with http:// or https://');
});

const judgedSkill = (files = {}) =>
  folder({
    ...skill('pdf', suite(...['a', 'b'].map((id) => ({ id, prompt: `Hello ${id}`, assertions: ['It is polite.'] })))),
    ...files,
  });
const judgeAt = ({ url }) => ['--judge-url', `${url}/v1`, '--judge-model', 'tiny'];
const overflowing = (tokens: number) =>
  refusing(`request (9000 tokens) exceeds the available context size (${tokens} tokens)`);

test.for([llamaCpp({ context: 512 }), anonymous()])(
  "a judge's tiny context is one set-up error, which doctor finds too (%#)",
  async (pages) => {
    const server = await selfHosted(pages, overflowing(512));
    const words = /context of 512 tokens.*llama-server -c/s;
    const { status, stderr } = await run(judgedSkill(), ['--cli', 'cat', ...judgeAt(server)]);
    expect([status, stderr.match(/^error:/gm)?.length]).toEqual([2, 1]);
    expect(stderr).toMatch(words);
    expect(await cli(folder(), ['doctor', ...judgeAt(server)])).toMatchObject({
      status: 2,
      stdout: expect.stringMatching(words),
    });
  },
);

test("a transcript that overflows the judge's context costs only its trial", async () => {
  const server = await selfHosted(llamaCpp({ context: 4096 }), (request) =>
    request.raw.includes('Hello a') ? overflowing(4096)() : judge(request),
  );
  const { record } = await run(judgedSkill(), ['--cli', 'cat', ...judgeAt(server)]);
  expect(record.cases.map(({ outcome }) => outcome)).toEqual(['errored', 'passed']);
});

test('a judge is charged at the price under the name that it was asked by', async () => {
  const server = await selfHosted(ollama(), (request) => ({ ...judge(request), usage: { input: 1000, output: 0 } }));
  const root = judgedSkill({ 'skill-evals.yaml': 'prices:\n  tiny: {input: 1000, output: 0}\n' });
  const { record } = await run(root, ['--cli', 'cat', ...judgeAt(server)]);
  expect(record).toMatchObject({ columns: [{ judge: 'tiny:latest' }], usage: { costUsd: 2 } });
});

/** Anthropic's protocol names the model of the request's body in its reply. */
const answeringAs = (name: () => string) => (request) => {
  request.body.model = name();
  return say('No.');
};

test('cached trials are run again once another model answers, and fresh ones are not', async () => {
  let name = 'model-a';
  const server = await selfHosted(
    anonymous(),
    answeringAs(() => name),
  );
  const root = folder(skill('pdf', suite(negative('poem'), negative('song'))));
  const env = { ...server.keyless, SKILL_EVALS_CACHE: folder() };
  const cachedIn = ({ cases }) => cases.map(({ trials }) => trials.map(({ cached }) => Boolean(cached)));
  await run(root, ['--only', 'poem'], env);

  name = 'model-b';
  const { record, stdout } = await run(root, [], env);
  expect([record.columns[0].model, cachedIn(record)]).toEqual(['model-b', [[false], [false]]]);
  expect(stdout).toContain('Cached trials from model-a are not used');
  expect(server.requests.filter((request) => !isToolCheck(request))).toHaveLength(3);

  const { record: again } = await run(root, [], env);
  expect([again.columns[0].model, cachedIn(again)]).toEqual(['model-b', [[true], [true]]]);
});

test.each([
  [llamaCpp(), [], 'tiny.gguf', null],
  [ollama(), ['--model', 'tiny'], 'tiny:latest', 'tiny'],
])('an empty shard, which asks no server, merges with the others (%#)', async (pages, flags, model, asked) => {
  const server = await selfHosted(
    pages,
    answeringAs(() => model),
  );
  const root = folder(skill('pdf', suite(negative('poem'))));
  const [first, second, output] = [folder(), folder(), folder()];
  await cli(root, ['run', '--yes', '--shard', '1/2', '--output', first, ...flags], server.keyless);
  await cli(root, ['run', '--yes', '--shard', '2/2', '--output', second, ...flags], server.keyless);
  const { status, stderr } = await cli(root, ['merge', first, second, '--output', output]);
  expect(status, stderr).toBe(0);
  const { columns } = JSON.parse(readFileSync(join(output, 'run.json'), 'utf8'));
  expect(columns).toMatchObject([{ model, asked: [asked, null, null] }]);
});

test('a cache that holds two models is not taken for one', async () => {
  let name = 'model-a';
  const server = await selfHosted(
    anonymous(),
    answeringAs(() => name),
  );
  const root = folder(skill('pdf', suite(negative('poem'), negative('song'))));
  const env = { ...server.keyless, SKILL_EVALS_CACHE: folder() };
  await run(root, ['--only', 'poem'], env);
  name = 'model-b';
  await run(root, ['--only', 'song'], env);
  const { record } = await run(root, [], env);
  expect([record.columns[0].model, record.cases[0].trials[0].cached ?? false]).toEqual(['model-b', false]);
});

test("a server that a placeholder key made pass for the vendor's proxy is named, with the remedy", async () => {
  const server = await selfHosted(
    llamaCpp(),
    answeringAs(() => 'tiny.gguf'),
    { callsTools: false },
  );
  const { record, stdout, stderr } = await run(folder(skill('pdf', suite(negative('poem')))), [], server.env);
  expect(record.notes.map(({ code }) => code)).toContain('unchecked-server');
  expect(stdout + stderr).toMatch(/--model\s+tiny\.gguf/);
});
