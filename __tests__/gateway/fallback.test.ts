import { expect, test } from 'vitest';
import { type ModelReply, say } from '../servers/model.js';
import { scriptedModel } from '../support/cli.js';
import { ask, gatewayTo, MESSAGE } from './setting.js';

const side = (model: string) => ({ ...MESSAGE, model, stream: true });
const turn = (model: string) => ({ ...side(model), tools: [{ name: 'Skill' }] });

async function answering(...replies: ModelReply[]) {
  const model = await scriptedModel(() => replies.shift() ?? say('Hi'));
  const asked = () => model.requests.map(({ body }) => body.model);
  return { model, asked, token: (await gatewayTo(model.env)).issueToken() };
}

test.each([[{ endsWith: 'refusal' }], [{ status: 400 }], [{ cut: true }]])(
  'after %j an agent may not turn to another model',
  async (failure) => {
    const { token, asked } = await answering(failure);
    await ask(token, turn('first')).catch(() => {});
    expect([(await ask(token, side('small'))).status, (await ask(token, turn('second'))).status]).toEqual([200, 400]);
    expect(asked()).toEqual(['first', 'small']);
    expect(token.read()).toMatchObject({
      model: 'first',
      error: { message: expect.stringContaining('turned to second') },
    });
  },
);

test('nor may it in the Gemini API, where the path names the model', async () => {
  const replies = [say('Hi'), { status: 404 }];
  const model = await scriptedModel(() => replies.shift() ?? say('Hi'));
  const token = (await gatewayTo(model.envOf.google)).issueToken({ vendor: 'google' });
  const body = { contents: [{ role: 'user', parts: [{ text: 'Hello' }] }], tools: [{ functionDeclarations: [] }] };
  for (const name of ['pro', 'pro', 'flash']) await ask(token, body, `/v1beta/models/${name}:generateContent`);
  expect([model.requests.length, token.read().error?.message]).toEqual([2, expect.stringContaining('turned to flash')]);
});

test('side requests and subagents may use other models, and the reading names none of those', async () => {
  const { token, asked } = await answering(say('A title'), { status: 400 }, say('Hi'), { status: 400 });
  for (const request of [side('small'), turn('first'), turn('first'), turn('sub'), turn('sub'), turn('first')])
    await ask(token, request);
  expect(asked()).toHaveLength(6);
  expect(token.read()).toMatchObject({ model: 'first', error: undefined });
});

test('the vendor is not asked to fall back either', async () => {
  const { token, model } = await answering();
  await ask(token, { ...turn('first'), fallbacks: 'default' });
  expect(model.requests[0].body).toEqual(turn('first'));
});
