import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isJudging, judge } from '../../servers/judge.js';
import { call, fire, say } from '../../servers/model.js';
import { run, scriptedModel } from '../../support/cli.js';
import { folder } from '../../support/folders.js';
import { skill, suite } from '../../support/library.js';

test('a subagent can load the skill, and its calls are marked as its own wherever they are shown', async () => {
  const model = await scriptedModel((request) => {
    if (isJudging(request)) return judge(request, () => true);
    const replies = request.prompt.startsWith('HELP')
      ? [{ ...fire('pdf'), text: 'THEIR-WORDS' }, call('Bash', { command: 'echo helped' }), say('Theirs.')]
      : [call('Agent', { description: 'Help', prompt: 'HELP' }), say('Mine.')];
    return replies[request.step];
  });
  const root = folder(skill('pdf', suite({ id: 'delegates', prompt: 'Go.', assertions: ['It is done.'] })));
  const { record, output } = await run(root, ['--mode', 'behavior'], model.env);

  const [trial] = record.cases[0].trials;
  expect(trial).toMatchObject({ outcome: 'passed', skillLoaded: true });
  const { steps } = JSON.parse(readFileSync(join(output, trial.folder, 'transcript.json'), 'utf8'));
  expect(steps.slice(1).map((step) => [step.name ?? step.text, step.bySubagent])).toEqual([
    ['agent', undefined],
    ['skill', true],
    ['shell', true],
    ['Mine.', undefined],
  ]);
  const evidence = model.requests.find(isJudging).prompt;
  expect(evidence).toContain(`{"type":"tool call","name":"Agent"`);
  expect(evidence).toContain(`{"type":"subagent's tool call","name":"Bash"`);
  expect(readFileSync(join(output, 'report.html'), 'utf8')).toContain('shell (by a subagent)');
});
