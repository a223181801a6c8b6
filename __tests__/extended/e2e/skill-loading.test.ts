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

test('a prompt that types a skill which only the model may call fails its case, and fires nothing', async () => {
  const model = await scriptedModel(() => say('Done.'));
  const careful = { id: 'job', prompt: '/menu now', assertions: [{ tool: 'write', not: true }] };
  const root = folder(menu('name: menu\nuser-invocable: false', 'Do it.', careful, positive('typed', '/menu later')));
  const { record } = await run(root, [], model.env);

  expect([byId(record), model.requests]).toEqual([{ job: 'failed', typed: 'failed' }, []]);
  expect(byId(record, firstTrial).job.checks[0].reason).toContain('can only be invoked by Claude');
});

test("a typed skill that names its own model is not taken for the run's model, and the cache holds", async () => {
  const model = await scriptedModel(() => say('Done.'));
  const root = folder(menu('name: menu\nmodel: haiku', 'Do it.', job('typed', '/menu now'), job('plain', 'Plan.')));
  const env = { ...model.env, SKILL_EVALS_CACHE: folder() };
  const args = ['--jobs', '1', '--model', 'claude-sonnet-5-5'];
  const { record } = await run(root, args, env);
  expect(model.requests.map(({ body }) => body.model)).toEqual([expect.stringContaining('haiku'), args[3]]);
  await run(root, args, env);

  expect([record.columns[0].model, model.requests.length]).toEqual([args[3], 2]);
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

const inPlugin = (...cases: object[]) =>
  folder({ '.claude-plugin/plugin.json': { name: 'kit' }, ...menu('name: weekly-menu', 'Do it.', ...cases) });
const NAMES = ['menu', 'weekly-menu', 'kit:menu', 'kit:weekly-menu'];

test.each(['plugin', 'alone'])('skill_fired knows a skill by each of its names, with install: %s', async (how) => {
  const model = await scriptedModel(() => say('Done.'));
  const assertions = [
    ...NAMES.map((name) => ({ skill_fired: name })),
    { skill_fired: 'kit:menu', not: true },
    { skill_fired: 'other:menu' },
  ];
  const { record } = await run(inPlugin({ id: 'job', prompt: '/menu now', assertions }), ['--install', how], model.env);

  const outcomes = byId(record, firstTrial).job.checks.map(({ outcome }) => outcome);
  expect(outcomes).toEqual([...NAMES.map(() => 'passed'), 'failed', 'failed']);
});

test("a prompt calls a skill by its plugin's name, also where the skill is installed alone", async () => {
  const model = await scriptedModel(() => say('Done.'));
  const cases = NAMES.map((name, at) => positive(`typed-${at}`, `/${name} now`));
  const { record } = await run(inPlugin(...cases), ['--install', 'alone'], model.env);

  expect(Object.values(byId(record))).toEqual(NAMES.map(() => 'passed'));
});

const respelt = (name: string, declared: string) => ({
  '.claude-plugin/plugin.json': { name: 'kit' },
  [`skills/${name}/SKILL.md`]: `---\nname: ${declared}\ndescription: Builds the thing.\n---\nMind the gap.\n`,
  [`skills/${name}/evals/evals.json`]: suite(positive('chosen'), job('typed', `/${name} now`, 'Loaded')),
});

test.each([
  ['claude-code', 'plugin', 'next.js', 'nextjs', fire('kit:next-js')],
  ['copilot', 'plugin', 'hook-dev', 'Hook Development', call('skill', { skill: 'Hook-Development' })],
  ['copilot', 'alone', 'hook-dev', 'Hook Development', call('skill', { skill: 'Hook-Development' })],
])('%s fires a skill whose name it respells, with install: %s', async (agent, how, name, declared, choice) => {
  const model = await scriptedModel(({ raw, prompt, step }) => {
    if (raw.includes('Mind the gap')) return say('Loaded.');
    return step === 0 && !prompt.includes(' now') ? choice : say('Done.');
  });
  const { record } = await run(folder(respelt(name, declared)), ['--agent', agent, '--install', how], model.env);

  expect(byId(record)).toEqual({ chosen: 'passed', typed: 'passed' });
});
