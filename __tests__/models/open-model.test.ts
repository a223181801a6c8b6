import { describe, expect, it, onTestFinished } from 'vitest';
import { SetupError } from '../../src/basics/problem.js';
import { priceOf } from '../../src/gateway/prices.js';
import { startGateway } from '../../src/gateway/start.js';
import { agentModel } from '../../src/models/agent-model.js';
import type { Question } from '../../src/models/model.js';
import { chooseJudge, openModel } from '../../src/models/open-model.js';
import { settingsSchema } from '../../src/options/schema.js';
import { NO_USAGE } from '../../src/record/usage.js';
import { readCredentials } from '../../src/secrets/credentials.js';
import { call, MADE_UP_KEY, say } from '../servers/model.js';
import { scriptedModel } from '../support/cli.js';
import { folder } from '../support/folders.js';

const settings = (given = {}) => settingsSchema.parse(given);
const never = new AbortController().signal;
const QUESTION: Question = { system: 'Be brief.', messages: [{ role: 'user', text: 'Hello?' }] };
const SCHEMA = { type: 'object', properties: { verdict: { type: 'boolean' } } };
const IMAGES: Question['images'] = [{ label: 'cat.png', mediaType: 'image/png', base64: 'aW1hZ2U=' }];
const TOOLS = [{ name: 'end_call', description: 'Hang up.', parameters: SCHEMA }];

const CALL_IN_WORDS = '{"call": "end_call", "input": {"verdict": false}}';
const NO_TOOLS = {
  status: 400,
  message: 'Function tools with reasoning_effort are not supported in /v1/chat/completions.',
};

const VERDICT = '{"verdict": true}';
const claude = (ending) => ({ content: [{ type: 'text', text: VERDICT }], usage: { input_tokens: 9 }, ...ending });
const gpt = (finish_reason, message) => ({ choices: [{ finish_reason, message }], usage: { prompt_tokens: 9 } });
const gemini = (rest) => ({ ...rest, usageMetadata: { promptTokenCount: 9 } });
/** Replies with status 200 that are no answer, by the words that the error must hold. */
const UNUSABLE = {
  anthropic: {
    '`refusal`: Not this.': claude({
      stop_reason: 'refusal',
      stop_details: { type: 'refusal', category: 'cyber', explanation: 'Not this.' },
    }),
    '`schema_enforcement_failed`': claude({ stop_reason: 'schema_enforcement_failed', stop_details: null }),
  },
  openai: {
    '`refusal`': gpt('stop', { content: null, refusal: VERDICT }),
    '`content_filter`': gpt('content_filter', { content: VERDICT, refusal: null }),
  },
  google: {
    ...Object.fromEntries(
      ['SAFETY', 'RECITATION', 'PROHIBITED_CONTENT', 'MALFORMED_FUNCTION_CALL', 'OTHER'].map((finishReason) => [
        finishReason,
        gemini({ candidates: [{ finishReason, content: { parts: [{ text: VERDICT }] } }] }),
      ]),
    ),
    BLOCKLIST: gemini({ promptFeedback: { blockReason: 'BLOCKLIST' } }),
  },
};

async function gatewayFor(variables: Record<string, string>) {
  const env = { HOME: folder(), ...variables };
  const credentials = await readCredentials(env, settings());
  const gateway = await startGateway({ credentials, settings: settings(), env, onHalt() {}, debug() {} });
  onTestFinished(gateway.close);
  return gateway;
}

describe.each(['anthropic', 'openai', 'google'] as const)("%s's API", (vendor) => {
  async function open(script) {
    const server = await scriptedModel(script);
    const env = server.envOf[vendor];
    const gateway = await gatewayFor(env);
    return { server, gateway, model: openModel(chooseJudge(settings(), undefined, env) as never, gateway) };
  }

  it('asks for structured output with the only key that there is, and counts and prices the answer', async () => {
    const { server, model, gateway } = await open(() => ({
      text: '{"verdict": true}',
      usage: { input: 700, output: 30 },
    }));
    const answer = await model.ask({ ...QUESTION, schema: SCHEMA }, never);
    expect(answer).toMatchObject({
      text: '{"verdict": true}',
      cutOff: false,
      usage: { requests: 1, input: 700, output: 30 },
    });
    expect(answer.usage.costUsd).toBeGreaterThan(0);
    expect(gateway.spent()).toEqual(answer.usage);
    expect(server.requests).toMatchObject([
      { structured: true, prompt: 'Hello?', raw: expect.stringContaining('Be brief.') },
    ]);
    expect(JSON.stringify(server.requests[0].headers)).toContain(MADE_UP_KEY);
  });

  it('carries a conversation, and a call of a tool back', async () => {
    const { server, model } = await open(({ tools }) => {
      if (vendor !== 'openai') return call('end_call', { verdict: false });
      return tools.length ? NO_TOOLS : say(CALL_IN_WORDS);
    });
    const messages = [
      ...QUESTION.messages,
      { role: 'assistant', text: 'Yes?' },
      { role: 'user', text: 'Bye' },
    ] as Question['messages'];
    expect((await model.ask({ ...QUESTION, messages, tools: TOOLS }, never)).calls).toEqual([
      { name: 'end_call', input: { verdict: false } },
    ]);
    expect(server.requests).toMatchObject([{ prompt: 'Bye', structured: false, raw: expect.stringContaining('Yes?') }]);
    expect(server.requests[0].raw).toContain('Hang up.');
    expect(server.requests[0].tools).toEqual(vendor === 'openai' ? [] : ['end_call']);
  });

  it('shows images, and asks again without them or without structured output where those are refused', async () => {
    const { server, model } = await open(({ structured, raw }) => {
      if (structured) return { status: 400, message: 'structured output is not supported' };
      return raw.includes('aW1hZ2U=') ? { status: 400, message: 'could not process it' } : say('{}');
    });
    expect((await model.ask({ ...QUESTION, schema: SCHEMA, images: IMAGES }, never)).text).toBe('{}');
    expect(server.requests.map(({ raw }) => /cat\.png.*image\/png.*aW1hZ2U=.*Hello/.test(raw))).toEqual([
      true,
      true,
      false,
    ]);
    expect(server.requests[2].raw).toContain('verdict');
  });

  it.each(Object.entries(UNUSABLE[vendor]))('takes %s for no answer, and counts its cost', async (words, body) => {
    const { model, server } = await open(() => ({ body }));
    await expect(model.ask(QUESTION, never)).rejects.toMatchObject({
      name: 'TrialError',
      message: expect.stringContaining(words),
      usage: { requests: 1, input: 9 },
    });
    expect(server.requests).toHaveLength(1);
  });

  it('says which images reached the model', async () => {
    const gif = { label: 'cat.gif', mediaType: 'image/gif', base64: 'R0lGOD' } as const;
    const { model, server } = await open(() => say('Seen.'));
    const question = { ...QUESTION, images: [...IMAGES, gif] };
    expect((await model.ask(question, never)).imagesShown).toEqual(vendor === 'google' ? IMAGES : question.images);
    expect(server.requests[0].raw.includes(gif.base64)).toBe(vendor !== 'google');
    server.script = ({ raw }) => (raw.includes('cat.png') ? { status: 400, message: 'bad image' } : say('Blind.'));
    expect((await model.ask(question, never)).imagesShown).toEqual([]);
  });

  it('says when a reply was cut off', async () => {
    const { model } = await open(() => ({ text: '{"ver', cutOff: true }));
    expect(await model.ask(QUESTION, never)).toMatchObject({ text: '{"ver', cutOff: true });
  });

  it("rejects with the vendor's reason, after one request", async () => {
    const { model, server } = await open(() => ({ status: 400, message: 'prompt is too long' }));
    await expect(model.ask(QUESTION, never)).rejects.toMatchObject({
      name: 'TrialError',
      message: expect.stringContaining('too long'),
    });
    expect(server.requests).toHaveLength(1);
  });

  it('ends a request when it is aborted', async () => {
    const controller = new AbortController();
    const { model } = await open(() => {
      controller.abort(new Error('Stopped.'));
      return { hang: true };
    });
    await expect(model.ask(QUESTION, controller.signal)).rejects.toThrow('Stopped.');
  });

  it('keeps the usage of concurrent questions apart', async () => {
    const { model } = await open(({ prompt }) => ({ text: 'ok', usage: { input: Number(prompt), output: 1 } }));
    const ask = (text) => model.ask({ ...QUESTION, messages: [{ role: 'user', text }] }, never);
    expect((await Promise.all(['10', '20', '30'].map(ask))).map((answer) => answer.usage.input)).toEqual([10, 20, 30]);
  });
});

describe('a compatible endpoint', () => {
  async function open(script, env = {}, extra?) {
    const server = await scriptedModel(script);
    const choice = chooseJudge(
      settings({ judgeUrl: `${server.url}/api/v1`, judgeModel: 'gemma4:12b' }),
      'anthropic',
      env,
    );
    return {
      server,
      model: openModel({ ...(choice as never as object), extra } as never, await gatewayFor(server.envOf.openai)),
    };
  }

  it('gets tools in words once it has refused them', async () => {
    const { model, server } = await open(({ tools }) => (tools.length ? NO_TOOLS : say(CALL_IN_WORDS)));
    const { calls } = await model.ask({ ...QUESTION, tools: TOOLS }, never);
    expect(calls).toEqual([{ name: 'end_call', input: { verdict: false } }]);
    expect(server.requests.map(({ tools }) => tools)).toEqual([['end_call'], []]);
  });

  it('gets a bounded schema and a limit on tokens, and no limit once it has refused that', async () => {
    const refusal = { status: 400, message: "'max_tokens' or 'max_completion_tokens' is too large: 900." };
    const { model, server } = await open(({ body }) => (body.max_tokens ? refusal : say('{}')));
    const boundedSchema = { ...SCHEMA, maxProperties: 1 };
    expect((await model.ask({ ...QUESTION, schema: SCHEMA, boundedSchema, maxTokens: 900 }, never)).text).toBe('{}');
    expect(server.requests.map(({ body }) => body.max_tokens)).toEqual([900, undefined]);
    expect(server.requests[1].body.response_format.json_schema.schema).toEqual(boundedSchema);
  });

  it("gets its own key and the extra parameters, and never the vendor's key", async () => {
    const keyed = await open(
      () => say('<think>Hm {}</think>\nYes'),
      { JUDGE_API_KEY: 'made-up-judge-key' },
      { temperature: 0 },
    );
    expect((await keyed.model.ask(QUESTION, never)).text).toBe('Yes');
    expect(keyed.server.requests).toMatchObject([
      {
        url: '/api/v1/chat/completions',
        headers: { authorization: 'Bearer made-up-judge-key' },
        body: { model: 'gemma4:12b', temperature: 0 },
      },
    ]);
    const keyless = await open(() => say('Yes'));
    await keyless.model.ask({ ...QUESTION, images: IMAGES }, never);
    expect(keyless.server.requests[0].body.messages[1].content).toBe('Hello?');
    expect(keyless.server.requests[0].headers.authorization).toBeUndefined();
  });
});

describe('a model behind an agent', () => {
  const usage = { ...NO_USAGE, requests: 1, input: 9, costUsd: 0.5 };
  function sessions(answer: string | Error) {
    const seen = { system: '', prompt: '', closed: 0 };
    const open = async (system: string) => ({
      async send({ prompt }) {
        Object.assign(seen, { system, prompt });
        if (answer instanceof Error) throw answer;
        return { steps: [], answer, usage };
      },
      close: async () => void seen.closed++,
    });
    return { seen, open };
  }

  it('serves a sign-in that cannot go through the gateway', async () => {
    const { seen, open } = sessions('{"verdict": true}');
    const gateway = await gatewayFor({ CLAUDE_CODE_OAUTH_TOKEN: 'made-up-token-1' });
    const model = openModel({ vendor: 'anthropic', id: 'claude-x' }, gateway, ({ system, model, access }) =>
      open(`${model} ${access.via} ${system}`),
    );
    expect(await model.ask({ ...QUESTION, schema: SCHEMA }, never)).toMatchObject({ text: '{"verdict": true}', usage });
    expect(seen).toEqual({
      system: expect.stringMatching(/^claude-x direct Be brief.*"verdict"/s),
      prompt: 'Hello?',
      closed: 1,
    });
  });

  it('calls tools in words', async () => {
    const { seen, open } = sessions('Bye. {"call": "end_call", "input": {"verdict": true}}');
    const answer = await agentModel('x', open).ask({ ...QUESTION, tools: TOOLS }, never);
    expect(answer.calls).toEqual([{ name: 'end_call', input: { verdict: true } }]);
    expect(seen.system).toContain('Hang up.');
  });

  it('closes its session after a failure', async () => {
    const { seen, open } = sessions(new Error('Crashed.'));
    await expect(agentModel('x', open).ask(QUESTION, never)).rejects.toThrow('Crashed.');
    expect(seen.closed).toBe(1);
  });
});

describe('choosing the judge', () => {
  it.each([
    [{}, 'openai', { ANTHROPIC_API_KEY: 'k' }, 'openai gpt-6.1-sol'],
    [{}, undefined, { OPENAI_API_KEY: '', GOOGLE_API_KEY: 'k' }, 'google gemini-3.8-flash'],
    [{ useLogin: true }, undefined, {}, 'anthropic claude-sonnet-5-5'],
    [{}, 'anthropic', { CLAUDE_CODE_USE_BEDROCK: '1' }, 'anthropic sonnet'],
    [{ judgeModel: 'gemini-2.5-pro' }, 'anthropic', {}, 'google gemini-2.5-pro'],
    [{ judgeModel: 'openai:claude-proxy' }, 'anthropic', {}, 'openai claude-proxy'],
    [{ judgeModel: 'house-model' }, 'anthropic', {}, 'anthropic house-model'],
  ] as const)('%j with an agent of %s and %j gives %s', (given, vendor, env, expected) => {
    const choice = chooseJudge(settings(given), vendor, env);
    expect(`${choice?.vendor} ${choice?.id}`).toBe(expected);
  });

  it('gives none where there is no vendor and no key', () => {
    expect(chooseJudge(settings(), undefined, {})).toBeUndefined();
  });

  it.each([
    [{ judgeUrl: 'http://localhost:1/v1' }, 'Add --judge-model'],
    [{ judgeUrl: 'localhost:11434', judgeModel: 'x' }, 'not an HTTP address'],
    [{ judgeUrl: 'http://localhost:1/v1', judgeModel: 'google:x' }, 'Remove "google:"'],
    [{ judgeModel: 'house-model' }, 'Prefix it'],
  ])('refuses %j', (given, message) => {
    expect(() => chooseJudge(settings(given), undefined, {})).toThrow(message);
  });

  it('refuses a judge with no key before anything is asked', async () => {
    const gateway = await gatewayFor({});
    expect(() => openModel({ vendor: 'google', id: 'gemini-x' }, gateway)).toThrow(SetupError);
  });

  it.each(['anthropic', 'openai', 'google'] as const)("knows the price of %s's default", async (vendor) => {
    const id = chooseJudge(settings(), vendor, {})?.id ?? '';
    expect(await priceOf(id, { ...NO_USAGE, input: 1000 }, {})).toBeGreaterThan(0);
  });
});

describe('the name of the model that answers', () => {
  async function answeredBy(...names: string[]) {
    const server = await scriptedModel(() => ({ body: { ...gpt('stop', { content: 'Yes.' }), model: names.shift() } }));
    const model = openModel({ vendor: 'openai', id: 'gpt-6.1-sol' }, await gatewayFor(server.envOf.openai));
    await model.ask(QUESTION, never);
    return model;
  }

  it.each(['gpt-4o-mini', 'gpt-6.1-sol-2026-09-01'])(
    "is taken from a reply by %s behind the vendor's base URL",
    async (name) => {
      expect((await answeredBy(name)).reportedId).toBe(name);
    },
  );

  it("stays, and another model's answer is an error that is paid for", async () => {
    const model = await answeredBy('gpt-4o', 'gpt-4o-mini');
    await expect(model.ask(QUESTION, never)).rejects.toMatchObject({
      message: expect.stringContaining('gpt-4o-mini answered'),
      usage: { requests: 1 },
    });
    expect(model.reportedId).toBe('gpt-4o');
  });
});
