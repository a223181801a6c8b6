import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { calcPrice } from '@pydantic/genai-prices';
import { expect, test } from 'vitest';
import { CLAUDE_CODE } from '../../src/agents/claude-code/package.js';
import { costFunctionOf, priceOf } from '../../src/gateway/prices.js';
import { cleanEnv } from '../support/cli.js';
import { AGENTS } from '../support/paths.js';
import { serverOf } from './setting.js';

const MILLIONS = { input: 1e6, output: 1e6, cacheRead: 1e6, cacheWrite: 1e6 };

test('a listed model is priced by kind of token, and a total of many requests at the ordinary rate', async () => {
  expect(await priceOf('claude-sonnet-4-5', MILLIONS, {})).toBeCloseTo(3 + 15 + 0.3 + 3.75);
  expect(await priceOf('claude-sonnet-4-5[1m]', MILLIONS, {})).toBeCloseTo(3 + 15 + 0.3 + 3.75);
});

test.each([20_000, 300_000])('one request of %i tokens is priced at the rate for its length', async (input) => {
  const listed = calcPrice({ input_tokens: input + 500, cache_read_tokens: 500, output_tokens: 70 }, 'gemini-2.5-pro');
  const costOf = await costFunctionOf('gemini-2.5-pro', {});
  expect(costOf({ input, output: 70, cacheRead: 500, cacheWrite: 0 })).toBeCloseTo(listed.total_price, 8);
});

test.each(['opus', 'sonnet', 'claude-fable-5-2'])(
  "the price of the pinned Claude Code's %s agrees with its own account",
  async (alias) => {
    const usage = {
      input_tokens: 1000,
      output_tokens: 70,
      cache_read_input_tokens: 30_000,
      cache_creation_input_tokens: 5000,
    };
    const { url } = await serverOf(async (request, response) => {
      const message = {
        id: 'reply',
        type: 'message',
        role: 'assistant',
        model: JSON.parse(await text(request)).model,
        content: [],
        usage,
      };
      const events = [
        { type: 'message_start', message },
        { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
        { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: 'Hi' } },
        { type: 'content_block_stop', index: 0 },
        { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage },
        { type: 'message_stop' },
      ];
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
    });
    const env = cleanEnv({
      ANTHROPIC_API_KEY: 'made-up',
      ANTHROPIC_BASE_URL: url,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    });
    const claude = CLAUDE_CODE.locate(join(AGENTS, `claude-${CLAUDE_CODE.version}`, 'node_modules'));
    const running = promisify(execFile)(claude, ['-p', 'Hello', '--model', alias, '--output-format', 'json'], {
      env,
      cwd: env.HOME,
    });
    running.child.stdin.end();
    const { modelUsage, total_cost_usd } = JSON.parse((await running).stdout);
    const tokens = { input: 1000, output: 70, cacheRead: 30_000, cacheWrite: 5000 };
    expect(await priceOf(Object.keys(modelUsage)[0], tokens, {})).toBeCloseTo(total_cost_usd, 8);
  },
);

test('the configuration wins, and its cached tokens cost as input unless it says otherwise', async () => {
  const prices = { 'claude-sonnet-4-5': { input: 1, output: 10, 'cache-read': 0.5 } };
  expect(await priceOf('claude-sonnet-4-5', MILLIONS, prices)).toBeCloseTo(12.5);
});

test.each(['our-own-model', 'constructor', ''])('the price of %j is unknown, and not zero', async (model) => {
  expect(await priceOf(model, MILLIONS, {})).toBeNull();
});
