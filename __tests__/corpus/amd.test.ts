import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isJudging, judge } from '../servers/judge.js';
import { fire, say } from '../servers/model.js';
import { cli, run, scriptedModel } from '../support/cli.js';
import { folder } from '../support/folders.js';

test('routing and behavior run on the unedited AMD repository', { timeout: 600_000 }, async () => {
  const root = folder();
  cpSync(join(process.env.CORPUS ?? '', 'amd__skills'), root, { recursive: true });
  execFileSync('chmod', ['-R', 'u+w', root]);
  const model = await scriptedModel((request) => {
    if (isJudging(request)) return judge(request, () => true);
    const [first] = Object.keys(request.skills);
    return request.step === 0 && /local/i.test(request.prompt) ? fire(first) : say('Done.');
  });

  const { record, stdout } = await run(root, [], model.env);

  const routing = record.cases.filter(({ mode }) => mode === 'routing');
  const staged = routing.filter(({ suite }) => suite.startsWith('staging/'));
  expect([routing.length - staged.length, staged.length]).toEqual([46, 2]);
  expect(routing.filter(({ outcome }) => outcome !== 'passed' && outcome !== 'failed')).toEqual([]);
  // Three behavior trials get the plugin's four skills too, and two of those make a second request.
  expect(model.requests.filter(({ skills }) => Object.keys(skills).length === 4)).toHaveLength(48 + 3 + 2);
  expect(stdout).toMatch(/held out|not in .*catalog/i);

  const behavior = record.cases.filter(({ mode }) => mode === 'behavior');
  const errored = behavior.filter(({ outcome }) => outcome === 'errored');
  const missing = ['openai-stub', 'openai-stub', 'apikey-guard', 'analyze-simple-hip', 'compare-hip-variants'].map(
    (name) => `The fixture evals/files/${name} is missing.`,
  );
  expect(errored.map(({ trials }) => trials.at(-1).error.message)).toEqual(missing);
  expect(behavior.filter(({ outcome }) => outcome === 'passed' || outcome === 'failed')).toHaveLength(16);
  const validation = (await cli(root, ['validate'])).stdout;
  for (const message of missing) expect(validation).toContain(message);
});
