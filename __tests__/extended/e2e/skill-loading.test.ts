// What the real Claude Code does with a skill, against a scripted model.
import { expect, test } from 'vitest';
import { call, fire, say } from '../../servers/model.js';
import { cli, run, scriptedModel } from '../../support/cli.js';
import { folder } from '../../support/folders.js';
import { byId, negative, positive, skill, suite } from '../../support/library.js';

const menu = (keys: string, body: string, ...cases: object[]) => ({
  'skills/menu/SKILL.md': `---\n${keys}\ndescription: Plans a weekly dinner.\n---\n${body}\n`,
  'skills/menu/evals/evals.json': suite(...cases),
});
const job = (id: string, prompt: string, word = 'Done') => ({ id, prompt, assertions: [{ contains: word }] });
const firstTrial = ({ trials }) => trials[0];

test('a skill that the agent refuses to load fails its case, with the error', async () => {
  const model = await scriptedModel(({ step }) => (step === 0 ? fire('menu') : say('Done.')));
  const root = folder(
    menu('name: menu', 'Pantry: !`false`', job('called', 'Plan.'), job('typed', '/menu now', 'Shell')),
  );
  const { status, record } = await run(root, [], model.env);

  const checks = [
    { outcome: 'failed', reason: expect.stringContaining('Shell command failed') },
    { outcome: 'passed' },
  ];
  expect([status, byId(record, firstTrial)]).toMatchObject([1, { called: { checks }, typed: { checks } }]);
});

test("the frontmatter's name fires the skill, and a skill named clear does not join warm trials", async () => {
  const model = await scriptedModel(({ step, prompt }) =>
    step === 0 && prompt.startsWith('Plan') ? fire('weekly-menu') : say('Done.'),
  );
  const cases = [
    { ...job('called', 'Plan.'), should_trigger: true },
    positive('typed', '/weekly-menu now'),
    negative('rain'),
  ];
  const root = folder({ ...menu('name: weekly-menu', 'Do it.', ...cases), ...skill('clear', undefined, 'WIPED') });
  const { status, record, stderr } = await run(root, ['--jobs', '1'], model.env);

  expect(status, stderr).toBe(0);
  expect(
    record.cases
      .map(firstTrial)
      .map((trial) => trial.routing?.fired ?? trial.skillLoaded ?? null)
      .sort(),
  ).toEqual(['menu', 'menu', null, true]);
  expect(JSON.stringify(model.requests.find(({ prompt }) => prompt === 'rain')?.body.messages)).not.toMatch(
    /WIPED|Plan\./,
  );
});

test('the offline estimate finds a skill that is listed with both names', async () => {
  const root = folder(menu('name: weekly-menu', 'Do it.', positive('plans', 'Plans for a weekly dinner')));
  expect(byId((await run(root, ['--model', 'offline'])).record)).toEqual({ plans: 'passed' });
});

test('a skill that `paths` hides reaches its behavior trial', async () => {
  const model = await scriptedModel(({ step, prompt, body }) =>
    step === 0
      ? call('Bash', { command: `cat ${/Read (\S+)/.exec(prompt)?.[1]}` })
      : say(/BODYMARK/.exec(JSON.stringify(body.messages))?.[0] ?? 'Nothing.'),
  );
  const root = folder(menu('name: menu\npaths: "**/*.recipe"', 'BODYMARK', job('job', 'Plan.', 'BODYMARK')));
  const { record } = await run(root, [], model.env);
  expect(firstTrial(record.cases[0])).toMatchObject({ outcome: 'passed', skillLoaded: true });
});

test('a trial that a cap ended says so, whether it failed or passed', async () => {
  const model = await scriptedModel(() => call('Bash', { command: 'git status' }));
  const root = folder(menu('name: menu', 'Do it.', positive('fires'), negative('quiet')));
  const { record, stdout, stderr } = await run(root, ['--max-tool-calls', '1'], model.env);

  expect(record.cases.map((each) => firstTrial(each).routing.cap)).toEqual(['max-tool-calls', 'max-tool-calls']);
  expect(stdout + stderr).toContain('no skill fired before max-tool-calls ended the trial');
  expect(record.notes).toContainEqual({ code: 'passed-at-cap', message: expect.stringContaining('quiet') });
});

test('a case whose category says that the skill stays out is sent as it is written', async () => {
  const model = await scriptedModel(() => say('Done.'));
  const root = folder(menu('name: menu', 'Do it.', { ...job('bike', 'Why the squeak?'), category: 'non-trigger' }));
  const { record } = await run(root, [], model.env);
  expect(record.cases.map(({ mode }) => mode).sort()).toEqual(['behavior', 'routing']);
  expect(model.requests.map(({ prompt }) => prompt)).toEqual(['Why the squeak?', 'Why the squeak?']);
});

test.each([
  ['disable-model-invocation: true', '/menu for two', []],
  ['disable-model-invocation: true', '/menus for two', ['not-invocable']],
  ['paths: "*.recipe"', 'Plan.', ['hidden-by-paths']],
])('with %s, a case that expects %j to fire gets the warnings %j', async (key, prompt, codes) => {
  const { stdout } = await cli(folder(menu(`name: menu\n${key}`, 'Do it.', positive('a', prompt))), [
    'validate',
    '--json',
  ]);
  expect(JSON.parse(stdout).problems.map(({ code }) => code)).toEqual(codes);
});
