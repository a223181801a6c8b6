import { expect, test } from 'vitest';
import { type ModelReply, say } from '../servers/model.js';
import { scriptedModel } from '../support/cli.js';
import { ask, gatewayTo, MESSAGE } from './setting.js';

const BROKEN = { text: 'Hel', paceMs: 5, cutAt: /message_delta/ };
const REFUSED = { status: 400, message: 'Not now' };
const OK = say('Fine');

test.each<[string, [string, ModelReply][], RegExp | undefined]>([
  [
    "a subagent's reply breaks off",
    [
      ['sub', BROKEN],
      ['main', OK],
    ],
    /broke off/,
  ],
  [
    'another subagent is answered after that',
    [
      ['sub', BROKEN],
      ['other', OK],
    ],
    /broke off/,
  ],
  [
    "a subagent's request is refused",
    [
      ['sub', REFUSED],
      ['main', OK],
    ],
    /refused a request.*Not now/,
  ],
  [
    'it carries on from half a reply',
    [
      ['main', BROKEN],
      ['main Hel resume', OK],
    ],
    /broke off/,
  ],
  ['its own request is refused, and it says so and ends', [['main', REFUSED]], /refused a request/],
  [
    'the subagent asks again',
    [
      ['sub', BROKEN],
      ['sub', OK],
      ['main', OK],
    ],
    undefined,
  ],
  [
    'the agent shortens a refused history',
    [
      ['main', REFUSED],
      ['summary', OK],
    ],
    undefined,
  ],
])("an agent's turn in which %s", async (_, later, error) => {
  const requests: typeof later = [['main', OK], ...later];
  const model = await scriptedModel(() => requests[model.requests.length - 1][1]);
  const token = (await gatewayTo(model.env)).issueToken({ skills: [] });
  for (const [words] of requests) {
    const messages = words.split(' ').map((content, at) => ({ role: at % 2 ? 'assistant' : 'user', content }));
    const body = { ...MESSAGE, stream: true, tools: [{ name: 'Bash' }], messages };
    await ask(token, body).catch(() => {});
  }
  expect(token.read().error).toEqual(
    error && expect.objectContaining({ kind: 'model', message: expect.stringMatching(error) }),
  );
});
