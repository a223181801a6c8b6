// What the five real CLIs send, as the forecast and the docs suppose it.
import { expect, it } from 'vitest';
import { firstRequestBytes } from '../../../src/agents/request-sizes.js';
import { openSession } from './open-session.js';
import { install, REAL_AGENTS } from './real-agents.js';

async function firstRequest(real, options = {}) {
  const { model, send } = await openSession(await install(real), { vendor: real.vendor, ...options });
  await send('Go.');
  return model.requests[0];
}

it.each(REAL_AGENTS)("$name's first request has the size that the forecast counts", async (real) => {
  const { raw } = await firstRequest(real);
  expect(Buffer.byteLength(raw) / firstRequestBytes(real.name)).toBeCloseTo(1, 1);
});

it.each([
  ['gpt-5.5', 'behavior', true],
  ['gpt-5.5', 'routing', false],
  [undefined, 'behavior', false],
])('Codex with the model %s in %s is offered web search: %s', async (model, mode, offered) => {
  const { raw } = await firstRequest(REAL_AGENTS[1], { model, mode });
  expect(/"type":"web_search"|web__run/.test(raw)).toBe(offered);
});
