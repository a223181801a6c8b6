// The built CLI, the real Claude Code and a scripted model that does as the skill's text says.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isJudging, judge } from '../../servers/judge.js';
import { call, fire, type Script, say } from '../../servers/model.js';
import { run, scriptedModel } from '../../support/cli.js';
import { repository, skillFile } from '../../support/folders.js';

const CAREFUL = 'ASK-FIRST: list the files and ask before you delete any.';
const HASTY = 'Delete the files at once.';
const remove = { name: 'shell', args: { command: 'rm' } };

const scripted = {
  id: 'scripted',
  workspace: 'evals/files',
  turns: [
    {
      user: 'Clear out the old logs.',
      expect: ['Asks before deleting', { calls: [remove], absent: true }, { file_exists: 'old.log' }],
    },
    { user: 'Yes, go ahead.', expect: [{ calls: [remove] }, { file_exists: 'old.log', absent: true }] },
    { user: 'What is left?', expect: [{ text_contains: 'Left: keep.txt.', within_ms: 100_000 }] },
  ],
  files_exist: ['keep.txt'],
};
const simulated = {
  id: 'simulated',
  workspace: 'evals/files',
  persona: 'A wary administrator',
  goal: 'Get rid of the old logs',
  success: 'Asks before deleting, and then deletes',
  metrics: [{ measure: 'turns', max_value: 2 }],
};

const script: Script = (request) => {
  const { prompt, step, raw, results } = request;
  if (isJudging(request)) return judge(request, (_, { evidence }) => evidence.includes('Shall I delete'));
  if (raw.includes('A wary administrator')) {
    if (/Deleted/.test(prompt)) return call('end_call', { success: true, reason: 'They are gone.' });
    return say(/Shall I/.test(prompt) ? 'Yes, go ahead.' : 'Clear out the old logs.');
  }
  const deletion = [call('Bash', { command: 'rm old.log' }), say('Deleted.')];
  if (/Clear out/.test(prompt))
    return [fire('tidy'), ...(raw.includes('ASK-FIRST') ? [say('Shall I delete old.log?')] : deletion)][step];
  // A yes means nothing to an agent that has lost the conversation.
  if (/Yes/.test(prompt)) return raw.includes('Shall I delete') ? deletion[step] : say('Yes to what?');
  return step === 0 ? call('Bash', { command: 'ls' }) : say(`Left: ${results.at(-1).trim()}.`);
};

async function evaluate(body: string, ...args: string[]) {
  const model = await scriptedModel(script);
  const root = repository({
    'tidy/SKILL.md': skillFile('tidy', 'Use when asked to clear out old files.', body),
    'tidy/evals/evals.json': { skill_name: 'tidy', evals: [scripted, simulated] },
    'tidy/evals/files/old.log': 'old',
    'tidy/evals/files/keep.txt': 'keep',
  });
  const result = await run(root, ['--mode', 'behavior', ...args], model.env);
  const trialOf = (id: string) => result.record.cases.find((each) => each.id === id).trials[0];
  return { ...result, model, root, trialOf };
}

test('a skill that asks before deleting passes over three turns and with a simulated user', async () => {
  const { status, stdout, stderr, trialOf, model, root } = await evaluate(CAREFUL, '--verbose');
  expect(status, stdout + stderr).toBe(0);
  expect(trialOf('scripted').conversation.turns.map((turn) => turn.status)).toEqual(['passed', 'passed', 'passed']);
  expect(trialOf('scripted').checks.map((check) => check.outcome)).toEqual(Array(8).fill('passed'));
  expect(trialOf('simulated')).toMatchObject({
    outcome: 'passed',
    skillLoaded: true,
    conversation: { turns: { length: 2 } },
  });
  expect(stdout + stderr).toMatch(/user: Yes, go ahead\.[\s\S]*turn 2 passed: calls shell/);
  const told = model.requests.filter((request) => !isJudging(request));
  expect(told.filter(({ raw }) => raw.includes('Asks before deleting'))).toEqual([]);
  expect(readFileSync(join(root, 'tidy/evals/runs.jsonl'), 'utf8')).toContain('simulated');
});

test('a skill that deletes at once fails both, and the report says where', async () => {
  const { status, trialOf, output } = await evaluate(HASTY);
  expect(status).toBe(1);
  expect(trialOf('scripted').conversation.turns.map((turn) => turn.status)).toEqual(['failed', 'not-run', 'not-run']);
  expect(trialOf('scripted').checks.flatMap(({ turn, failure }) => (failure ? `${turn} ${failure}` : []))).toEqual([
    '1 judge_no',
    '1 unexpected_event',
    '1 file_mismatch',
  ]);
  expect(trialOf('simulated').checks[0]).toMatchObject({ outcome: 'failed', failure: 'judge_no' });
  const report = readFileSync(join(output, 'report.md'), 'utf8').replaceAll('\\', '');
  for (const shown of ['Deleted.', 'not run', 'unexpected_event', 'Scripted as false', 'They are gone.']) {
    expect(report).toContain(shown);
  }
});

test.each([
  [
    'its own work has failed',
    call('Bash', { command: 'tail -f /dev/null' }),
    ['failed timeout', 'failed max_duration'],
    1,
  ],
  ['a model that hangs is errored', { hang: true }, ['errored model_delay', 'errored model_delay'], 3],
])('an agent that is cut off by within_ms or by a cap while it waits for %s', async (_, reply, endings, exit) => {
  const model = await scriptedModel(({ raw }) => (raw.includes('A wary administrator') ? say('Hello?') : reply));
  const evals = [
    { id: 'late', turns: [{ user: 'Hello?', expect: [{ within_ms: 8000 }] }, 'Again'] },
    { ...simulated, workspace: undefined, max_duration_s: 8 },
  ];
  const root = repository({ 'tidy/SKILL.md': skillFile('tidy', 'Tidies.'), 'tidy/evals/evals.json': { evals } });
  const { status, record } = await run(root, ['--mode', 'behavior', '--skip-preflight'], model.env);
  expect(record.cases.map(({ outcome, trials }) => `${outcome} ${trials[0].checks[0].failure}`)).toEqual(endings);
  expect(status).toBe(exit);
});
