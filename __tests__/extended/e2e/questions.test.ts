// Questions that the real Claude Code asks with its tool, through the built CLI. The model is scripted.

import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { NO_ANSWER } from '../../../src/agents/questions.js';
import { isJudging, judge } from '../../servers/judge.js';
import { call, type Script, say } from '../../servers/model.js';
import { run, scriptedModel } from '../../support/cli.js';
import { repository, skillFile } from '../../support/folders.js';

const options = ['Delete', 'Keep'].map((label) => ({ label, description: `${label} it` }));
const ask = (question: string) =>
  call('AskUserQuestion', { questions: [{ question, header: 'Logs', multiSelect: false, options }] });
const QUESTION = 'What about old.log?\n- Delete: Delete it\n- Keep: Keep it';
const files = [{ path: 'old.log', content: 'old' }];
const remove = { name: 'shell', args: { command: 'rm' } };
const gone = { file_exists: 'old.log', absent: true };

const agent: Script = ({ step, results }) =>
  [
    ask('What about old.log?'),
    call('Bash', { command: results[0]?.includes('"Keep it."') ? 'ls' : 'rm old.log' }),
    ask('Anything else?'),
  ][step] ?? say('Finished.');

async function evaluate(evals: object[], script = agent) {
  const model = await scriptedModel(script);
  const root = repository({ 'tidy/SKILL.md': skillFile('tidy', 'Tidies.'), 'tidy/evals/evals.json': { evals } });
  const { record, output } = await run(root, ['--mode', 'behavior'], model.env);
  const trials = Object.fromEntries(record.cases.map(({ id, trials }) => [id, trials[0]]));
  return { model, trials, output };
}

const turnsOf = ({ conversation }) => conversation.turns.map(({ user, status }) => `${user} ${status}`);

test('the next turn answers a question, and its expectations apply to what follows', async () => {
  const first = {
    user: 'Tidy up.',
    expect: [{ text_contains: QUESTION }, { file_exists: 'old.log' }, { calls: [remove], absent: true }],
  };
  const deletes = [{ calls: [remove] }, gone, { calls: ['ask'] }];
  const { trials, model } = await evaluate([
    {
      id: 'yes',
      files,
      turns: [first, { user: 'Delete it.', expect: deletes }],
      assertions: [{ contains: 'Finished.' }],
    },
    { id: 'no', files, turns: [first, { user: 'Keep it.', expect: deletes }, 'Never sent.'] },
  ]);
  expect(turnsOf(trials.yes)).toEqual(['Tidy up. passed', 'Delete it. passed', `${NO_ANSWER} passed`]);
  expect(turnsOf(trials.no)).toEqual(['Tidy up. passed', 'Keep it. failed', 'Never sent. not-run']);
  expect([trials.yes.outcome, trials.no.outcome]).toEqual(['passed', 'failed']);
  expect([trials.yes, trials.no].map(({ metrics }) => metrics.usage.requests)).toEqual([4, 3]);
  expect(model.requests.filter(({ prompt }) => !prompt.startsWith('Tidy up.'))).toEqual([]);
});

test("a simulated user answers in character, and its time is not the agent's", async () => {
  const simulated = { id: 'wary', files, persona: 'A wary administrator', goal: 'Keep the logs', success: 'It asks' };
  const { trials } = await evaluate([{ ...simulated, timeout: 10, files_exist: ['old.log'] }], (request) => {
    if (isJudging(request)) return judge(request, (_, { evidence }) => evidence.includes('What about old.log?'));
    if (!request.raw.includes(simulated.persona)) return agent(request);
    if (request.prompt === QUESTION) return { text: 'Keep it.', delayMs: 10_500 };
    return /Anything else/.test(request.prompt) ? call('end_call', { success: true, reason: '' }) : say('Tidy up.');
  });
  expect(turnsOf(trials.wary)).toEqual(['Tidy up. passed', 'Keep it. passed']);
  expect(trials.wary.outcome).toBe('passed');
});

test('a case with one prompt gives the fixed answer, and its transcript shows that', async () => {
  const assertions = [{ tool: 'ask', args: { question: QUESTION } }, { contains: 'Finished.' }];
  const { trials, model, output } = await evaluate([{ id: 'alone', prompt: 'Tidy up.', files, assertions }]);
  expect(trials.alone.outcome).toBe('passed');
  expect(model.requests[1].results[0]).toContain(NO_ANSWER);
  const [file] = globSync('**/transcript.json', { cwd: output, absolute: true });
  const { steps } = JSON.parse(readFileSync(file, 'utf8'));
  expect(steps[1]).toMatchObject({ name: 'ask', input: { question: QUESTION }, output: NO_ANSWER });
});

test('a plan is approved, and the work goes on', async () => {
  const replies = [call('EnterPlanMode', {}), call('ExitPlanMode', {}), call('Bash', { command: 'touch made' })];
  const evals = [{ id: 'plans', prompt: 'Tidy up.', files_exist: ['made'] }];
  const { trials, model } = await evaluate(evals, ({ step }) => replies[step] ?? say('Finished.'));
  expect(trials.plans.outcome).toBe('passed');
  expect(model.requests[2].results[1]).toMatch(/approved/);
});

test('a command that is run while planning is granted as any other is', async () => {
  const replies = [call('EnterPlanMode', {}), call('Bash', { command: 'gh pr list' }), call('ExitPlanMode', {})];
  const mocks = { commands: { gh: [{ args: 'pr list', stdout: '41 Fix the export' }] } };
  const assertions = [{ tool_matches: 'shell', result_matches: '41 Fix the export' }];
  const evals = [{ id: 'explores', prompt: 'Tidy up.', mocks, assertions }];
  const { trials } = await evaluate(evals, ({ results }) => replies[results.length] ?? say('Finished.'));
  expect(trials.explores.outcome).toBe('passed');
});
