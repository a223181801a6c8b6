// The pinned Claude Code, against a scripted model that fails as its vendor's documents say that it can.
import { expect, test } from 'vitest';
import { fire, say } from '../../servers/model.js';
import { run, scriptedModel } from '../../support/cli.js';
import { folder, skillFile } from '../../support/folders.js';

const repository = (...prompts: string[]) =>
  folder({
    'skills/pdf/SKILL.md': skillFile('pdf', 'Use for PDF files.'),
    'skills/pdf/evals/evals.json': { evals: prompts.map((id) => ({ id, prompt: id, should_trigger: true })) },
  });

test.each([
  ['a refusal', { endsWith: 'refusal' }],
  ['an unknown 400', { status: 400, message: 'Not today' }],
])('after %s no other model is asked, and the trial is errored in few requests', async (_, failure) => {
  const model = await scriptedModel(({ prompt, body }) =>
    prompt === 'fine' || body.model !== model.requests[0].body.model ? fire('pdf') : failure,
  );
  const { record, status, stderr } = await run(repository('fine', 'refused'), ['--jobs', '1'], model.env);
  expect([status, record?.cases.map(({ outcome }) => outcome)], stderr).toEqual([3, ['passed', 'errored']]);
  expect(new Set(model.requests.map(({ body }) => body.model))).toEqual(new Set([record.columns[0].model]));
  // The agent was told not to try, so the gateway did not have to stop it.
  expect(record.cases[1].trials[0].error.message).not.toContain('turned to');
  expect(model.requests.length).toBeLessThanOrEqual(1 + 2 * record.cases[1].trials.length);
});

test('an unknown 400 from a model that has never answered is a set-up error after two requests', async () => {
  const model = await scriptedModel(() => ({ status: 400, message: 'Not on this plan' }));
  const { status, stderr } = await run(repository('a', 'b', 'c'), [], model.env);
  expect([status, model.requests.length, stderr]).toEqual([2, 2, expect.stringContaining('Not on this plan')]);
});

test("once the gateway has given up, the agent's own retries reach nobody", async () => {
  const model = await scriptedModel(() => ({ status: 500, headers: { 'retry-after-ms': '1' } }));
  const { record, status } = await run(repository('a'), [], model.env);
  expect([status, record.cases[0].trials.length, model.requests.length]).toEqual([3, 3, 3 * 6]);
});

test('a trial that outlasts 12 s of overload counts, and so do the tokens after its tool call', async () => {
  let ends: number;
  const model = await scriptedModel(({ step }) => {
    ends ??= performance.now() + 12_000;
    if (performance.now() < ends) return { status: 529 };
    return step > 0 ? say('Done.') : { ...fire('pdf'), countAfterMs: 500, usage: { input: 1000, output: 900 } };
  });
  const { record, status } = await run(repository('a'), [], model.env);
  expect([status, record.usage.output]).toEqual([0, 900]);
  expect(record.cases[0].trials).toMatchObject([{ outcome: 'passed', metrics: { usage: { output: 900 } } }]);
});
