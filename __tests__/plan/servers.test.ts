import { describe, expect, test } from 'vitest';
import { SetupError } from '../../src/basics/problem.js';
import { requireSetup } from '../../src/evaluate/before-spending.js';
import { withPreparation } from '../../src/evaluate/prepare.js';
import { MADE_UP_KEY, say } from '../servers/model.js';
import { anonymous, llamaCpp, ollama, selfHosted, vllm } from '../servers/self-hosted.js';
import { folder } from '../support/folders.js';
import { positive, skill, suite } from '../support/library.js';

const server = (pages: object) => selfHosted(pages, () => say('Unasked.'));

function plan(env: Record<string, string>, options = {}, ci = {}) {
  const root = folder(skill('pdf', suite(positive('fill', 'Fill this pdf', { assertions: ['It is polite.'] }))));
  return withPreparation({ root, env: { HOME: folder(), ...env }, ...options }, ci, async (preparation) => {
    const { plan, forecast, settings, stopped, cache } = preparation;
    const refusal = await requireSetup(preparation).catch((error) => error);
    const problems = refusal instanceof SetupError ? refusal.problems : [];
    const key = await cache.keyOf({ planned: plan.cases[0], position: { arm: 'head', stage: 'planned', index: 0 } });
    return { ...plan.columns[0], columns: plan.columns, forecast, jobs: settings.jobs, stopped, problems, key };
  });
}

describe('a base URL with no key', () => {
  test('is a free server whose one model is the agent and the judge, with a job for each slot', async () => {
    const { keyless, url, requests } = await server(llamaCpp({ slots: 3 }));
    expect(await plan(keyless)).toMatchObject({
      model: 'tiny.gguf',
      judge: { vendor: 'openai', id: 'tiny.gguf', upstream: { baseUrl: `${url}/v1`, selfHosted: { slots: 3 } } },
      forecast: { costUsd: 0, columns: ['claude-code / tiny.gguf'] },
      jobs: 3,
      problems: [],
    });
    expect(requests).toEqual([]);
  });

  test.for(['', '/', '/v1', '/v1/'])('may end in "%s"', async (ending) => {
    const { url } = await server(vllm());
    expect(await plan({ ANTHROPIC_BASE_URL: url + ending })).toMatchObject({ model: 'org/tiny', jobs: 1 });
  });

  test('costs what `prices` says', async () => {
    const { keyless } = await server(llamaCpp());
    const { forecast } = await plan(keyless, { prices: { 'tiny.gguf': { input: 1, output: 1 } } });
    expect(forecast.costUsd).toBeCloseTo(forecast.tokens / 1e6);
  });

  test.for([llamaCpp(), ollama()])('costs what `prices` says of the name that it was asked by (%#)', async (pages) => {
    const { keyless } = await server(pages);
    const { forecast } = await plan(keyless, { model: 'tiny', prices: { tiny: { input: 1, output: 1 } } });
    expect(forecast.costUsd).toBeCloseTo(forecast.tokens / 1e6, 6);
  });

  test('is never credited with the name that it was asked by, where it answers to any', async () => {
    const { keyless } = await server(llamaCpp());
    expect(await plan(keyless, { model: 'claude-opus-5-6' })).toMatchObject({
      model: 'tiny.gguf',
      forecast: { costUsd: 0 },
    });
  });

  test('must be told which of several models to use', async () => {
    const { keyless } = await server(ollama());
    expect((await plan(keyless)).problems).toMatchObject([
      { code: 'no-model', message: expect.stringContaining('tiny:latest, big:70b') },
    ]);
    expect(await plan(keyless, { model: 'tiny', judgeModel: 'big:70b' })).toMatchObject({
      model: 'tiny:latest',
      judge: { id: 'big:70b' },
    });
  });

  test('is a server that lists nothing only if an open model is named', async () => {
    const { keyless } = await server({});
    expect((await plan(keyless)).problems).toMatchObject([{ code: 'no-key' }]);
    expect((await plan(keyless, { model: 'sonnet' })).problems).toMatchObject([{ code: 'no-key' }]);
    expect(await plan(keyless, { model: 'tiny' })).toMatchObject({
      problems: [],
      judge: { vendor: 'anthropic', id: 'tiny' },
    });
  });

  test('where nothing answers stops a run, and not its plan', async () => {
    const { keyless, close } = await server(llamaCpp());
    await close();
    expect((await plan(keyless)).problems).toMatchObject([{ code: 'no-server' }]);
  });

  test("where nothing answers is a missing key in a fork's run", async () => {
    const { keyless, close } = await server(llamaCpp());
    await close();
    const { stopped } = await plan(keyless, {}, { withoutKey: 'A fork.', secretsWithheld: true });
    expect(stopped).toEqual({ cause: 'no-key', message: 'A fork.' });
  });

  test('for Chat Completions serves the agents that speak it, and tells the others so', async () => {
    const env = { OPENAI_BASE_URL: `${(await server(vllm())).url}/v1` };
    expect(await plan(env, { agent: 'opencode' })).toMatchObject({ vendor: 'openai', model: 'org/tiny', problems: [] });
    expect((await plan(env)).problems[0].remedy).toContain('--agent opencode');
  });

  test("does not displace another vendor's key, unless its model is asked for", async () => {
    const env = { ...(await server(vllm())).keyless, OPENAI_API_KEY: MADE_UP_KEY };
    expect((await plan(env, { agent: 'opencode' })).vendor).toBe('openai');
    expect((await plan(env, { agent: 'opencode', model: 'org/tiny' })).vendor).toBe('anthropic');
  });

  test('shares no cached result with other weights of the same name', async () => {
    const keys = [];
    for (const size of [1, 1, 2]) keys.push((await plan((await server(llamaCpp({ size }))).keyless)).key);
    expect(keys[1]).toBe(keys[0]);
    expect(keys[2]).not.toBe(keys[0]);
  });
});

test('a base URL with a key is free only if it says that it is a model server', async () => {
  const costAt = async (pages: object) => (await plan((await server(pages)).env, { model: 'tiny' })).forecast.costUsd;
  expect(await costAt(ollama())).toBe(0);
  expect(await costAt(anonymous())).toBeNull();
});

test('a judge at `judge-url` is self-hosted beside a vendor, and named as its server names it', async () => {
  const judgeUrl = `${(await server(llamaCpp())).url}/v1`;
  const column = await plan({ ANTHROPIC_API_KEY: MADE_UP_KEY }, { judgeUrl, judgeModel: 'any' });
  expect(column).toMatchObject({
    selfHosted: undefined,
    judge: { id: 'tiny.gguf', upstream: { selfHosted: { slots: 1 } } },
  });
});

describe('a proxy with no key', () => {
  const SONNET = 'claude-sonnet-5-5';

  test.for([
    { model: SONNET },
    { model: 'sonnet' },
    { model: ['tiny', SONNET] },
    { model: 'tiny', judgeModel: SONNET },
    {},
  ])("is planned as one with a key is, for a vendor's model (%j)", async (options) => {
    const { keyless, env } = await server(anonymous([SONNET, 'tiny']));
    const { forecast, judge } = await plan(env, options);
    expect(forecast.costUsd).not.toBe(0);
    expect(await plan(keyless, options)).toMatchObject({ forecast, judge, jobs: undefined, problems: [] });
  });

  test("is not free for an agent that would take its only model, whatever the judge's name", async () => {
    const { keyless } = await server(anonymous([SONNET]));
    expect(await plan(keyless, { judgeModel: 'tiny' })).toMatchObject({ selfHosted: undefined, problems: [] });
  });

  test.for([{}, { judgeModel: 'openai:gpt-6.1-sol' }])('is free for open weights (%j)', async (options) => {
    const { keyless } = await server(anonymous([SONNET, 'tiny']));
    expect((await plan(keyless, { model: 'tiny', ...options })).selfHosted.model.id).toBe('tiny');
  });

  test.for([
    ['gpt-6.1-sol', false],
    ['openai:gpt-6.1-sol', false],
    ['azure/GPT-4o', false],
    ['bedrock/us.anthropic.claude-sonnet-5-5-v1:0', false],
    ['grok-4', false],
    ['openai/gpt-oss-20b', true],
    ['gemma4:12b', true],
  ])('at `judge-url` takes %s for self-hosted: %s', async ([judgeModel, isOwn]) => {
    for (const pages of [{}, anonymous([judgeModel])]) {
      const { judge, problems } = await plan({}, { cli: 'cat', judgeUrl: (await server(pages)).url, judgeModel });
      expect([Boolean(judge.upstream.selfHosted), problems]).toEqual([isOwn, []]);
    }
  });
});

test.for(['gpt-oss:20b', 'gpt-oss', 'openai/gpt-oss-120b', 'gemma4:12b', 'claude-distilled:7b'])(
  '%s is self-hosted, as the agent and the judge, on a server with a placeholder key',
  async (model) => {
    const { env, url } = await server(ollama());
    const own = { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: env.ANTHROPIC_API_KEY };
    expect(await plan(own, { model, judgeModel: model })).toMatchObject({
      selfHosted: { model: { id: model } },
      judge: { id: model, upstream: { selfHosted: { slots: 1 } } },
    });
  },
);

test("a judge named gpt-oss goes to OpenAI's base URL where there is one", async () => {
  const { url } = await server(anonymous());
  const env = {
    ANTHROPIC_API_KEY: MADE_UP_KEY,
    OPENAI_API_KEY: MADE_UP_KEY,
    OPENAI_BASE_URL: url,
    ANTHROPIC_BASE_URL: url,
  };
  expect((await plan(env, { judgeModel: 'gpt-oss-120b' })).judge).toEqual({ vendor: 'openai', id: 'gpt-oss-120b' });
});

test.for([
  [llamaCpp(), ['a', 'b'], ['tiny.gguf']],
  [ollama(), ['Tiny', 'tiny:LATEST', 'library/tiny', 'big:70b'], ['tiny:latest', 'big:70b']],
  [vllm(), ['org/tiny', 'org/Tiny'], ['org/tiny', 'org/Tiny']],
])('names for one model make one column (%#)', async ([pages, model, expected]) => {
  const { columns } = await plan((await server(pages)).keyless, { model });
  expect(columns.map((column) => column.model)).toEqual(expected);
});

test.for(['127.0.0.1:8080', 'localhost:8080'])('the base URL %s is told that it lacks http://', async (url) => {
  const { problems } = await plan({ ANTHROPIC_BASE_URL: url });
  expect(problems).toMatchObject([{ code: 'bad-url', remedy: expect.stringContaining('http://') }]);
});
