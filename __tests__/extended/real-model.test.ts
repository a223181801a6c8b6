// A short check on a real llama.cpp and a real small model. `npm run test:real` is the long one.
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { cli, run } from '../support/cli.js';
import { folder } from '../support/folders.js';
import { byId, negative, skill, suite } from '../support/library.js';
import { countedTokens, MODEL, NO_MODEL, reportedTokens, startLlama, startRecorder } from '../support/llama.js';

beforeEach(({ skip }) => skip(NO_MODEL !== undefined, NO_MODEL));

async function llama(context: number, ...more: string[]) {
  const { url, stop } = await startLlama(context, ...more);
  onTestFinished(stop);
  return url;
}

test('doctor waits for the model to load, and finds that it calls tools over both APIs', async () => {
  const url = await llama(32768);
  for (const [agent, env] of [
    ['claude-code', { ANTHROPIC_BASE_URL: url }],
    ['opencode', { OPENAI_BASE_URL: `${url}/v1` }],
  ] as const) {
    const { status, stdout } = await cli(folder(), ['doctor', '--agent', agent], env);
    expect(status, stdout).toBe(0);
    expect(stdout).toContain(`${MODEL}, on llama.cpp at ${url}, calls tools and has a context of 32,768 tokens.`);
  }
});

test.for([
  ['a small context', [4096], [], 'has a context of 4,096 tokens'],
  ['a small context, with no check beforehand', [4096], ['--skip-preflight'], 'it holds 4,096 tokens'],
  ['a chat template with no tools', [32768, '--chat-template', 'chatml', '-n', '32'], [], 'made no tool call'],
] as const)('%s is one set-up error', async ([, [context, ...more], flags, words]) => {
  const env = { ANTHROPIC_BASE_URL: await llama(context, ...more) };
  const { status, stderr } = await run(
    folder(skill('pdf', suite(negative('poem'), negative('song')))),
    [...flags],
    env,
  );
  expect([status, stderr.match(/^error:/gm)?.length], stderr).toEqual([2, 1]);
  expect(stderr).toContain(words);
});

test('its judgment is read, and its tokens are counted as it reports them', { timeout: 300_000 }, async () => {
  const recorder = await startRecorder(await llama(4096));
  onTestFinished(recorder.stop);
  const evals = suite({ id: 'greets', prompt: 'Hello, and welcome!', assertions: ['The answer is a greeting.'] });
  const flags = ['--cli', 'cat', '--judge-url', `${recorder.url}/v1`, '--judge-model', 'any'];
  const { record, stderr } = await run(folder(skill('greet', evals)), flags);

  const reply = JSON.parse(recorder.exchanges.at(-1)?.reply ?? '{}').choices[0].message.content;
  const [{ passed, evidence }] = JSON.parse(reply).checks;
  // This model often quotes the check in place of the answer, and such a pass decides nothing.
  const ofPass = evidence.includes('welcome') ? 'passed' : 'errored';
  expect(byId(record), stderr).toEqual({ greets: passed ? ofPass : 'failed' });
  expect(record.columns[0].judge).toBe(MODEL);
  expect(countedTokens(record.cases[0].trials[0].metrics.judgeUsage)).toEqual(reportedTokens(recorder.exchanges));
});
