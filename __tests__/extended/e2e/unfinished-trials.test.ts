// The built CLI and the real Claude Code, with a scripted model whose trial ends in an error.
import { expect, test } from 'vitest';
import { call, type ModelReply } from '../../servers/model.js';
import { run, scriptedModel } from '../../support/cli.js';
import { endings, errands } from '../../support/errands.js';
import { trialOf } from '../../support/mocks.js';

const shell = (command: string) => call('Bash', { command });

test.each<[string, string[], ModelReply]>([
  ['timeout', ['--timeout', '8'], shell('tail -f /dev/null')],
  ['budget', ['--max-budget-usd', '1'], { ...shell('true'), usage: { input: 900_000, output: 10 } }],
  ['model', [], { text: 'No.', endsWith: 'refusal' }],
])('a trial that ends in a %s error keeps what the agent had done', async (kind, args, last) => {
  const model = await scriptedModel(({ raw }) => (raw.includes('6 * 7') ? last : shell('echo $((6 * 7))')));
  const result = await run(errands(['sum']), args, model.env);
  expect(endings(result.record), result.stdout).toEqual({ sum: kind });
  const { calls, metrics } = trialOf(result, 'sum');
  expect(calls[0]).toMatchObject({ name: 'shell', output: '42' });
  expect(metrics.toolCalls.shell).toBe(calls.length);
});
