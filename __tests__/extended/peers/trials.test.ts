// The peers' set-up, turns, mocks and code, in whole trials. Claude Code is real, and the model is scripted.
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { call, fire, MADE_UP_KEY, say } from '../../servers/model.js';
import { run, scriptedModel } from '../../support/cli.js';
import { endings } from '../../support/errands.js';
import { commit, folder, git, repository, skillFile } from '../../support/folders.js';
import { skill } from '../../support/library.js';

const yaml = (value: object) => stringify(value, { aliasDuplicateObjects: false });
const EVALS = 'skills/menu/evals';

test("waza's mocks answer, and its code runs with no key", async () => {
  const task = (id: string, type: string, config: object) => ({
    [`${EVALS}/tasks/${id}.yaml`]: yaml({ id, inputs: { prompt: 'Cook.' }, graders: [{ type, name: id, config }] }),
  });
  const root = folder({
    ...skill('menu'),
    [`${EVALS}/eval.yaml`]: yaml({
      skill: 'menu',
      tasks: ['tasks/*.yaml'],
      mcp_mocks: [{ name: 'larder', tools: { find: { responses: [{ match: { kind: 'veg' }, return: 'leeks' }] } } }],
      command_mocks: [{ name: 'oven', responses: [{ args_regex: ['--heat', '\\d+'], stdout: 'hot' }] }],
    }),
    ...task('python', 'code', { assertions: ["'leeks hot' in output", 'len(tool_calls) == 2'] }),
    ...task('untrue', 'code', { assertions: ["'onions' in output"] }),
    ...task('javascript', 'code', { language: 'javascript', assertions: ["tool_calls[0].name === 'larder-find'"] }),
    ...task('program', 'program', { command: 'sh', args: ['graders/check.sh'] }),
    [`${EVALS}/graders/check.sh`]: `grep -q leeks && test -d "$WAZA_WORKSPACE_DIR" && ! env | grep -q ${MADE_UP_KEY}\n`,
  });
  const steps = [call('mcp__larder__find', { kind: 'veg' }), call('Bash', { command: 'oven --heat 200' })];
  const model = await scriptedModel(({ results }) => steps[results.length] ?? say(results.join(' ')));
  const { record, stdout } = await run(root, [], model.env);
  expect(endings(record), stdout).toEqual({
    python: 'passed',
    untrue: 'failed',
    javascript: 'passed',
    program: 'passed',
  });
});

test("Vally's environment, turns and grading files reach a trial, and the agent never sees the last", async () => {
  const stimulus = {
    name: 'two-turns',
    turns: ['First.', 'Second.'],
    environment: {
      files: [{ src: 'seed.txt', dest: 'in.txt' }],
      commands: ['cp in.txt ready.txt'],
      env: { DISH: 'stew' },
    },
    grading_environment: { files: [{ src: 'answer.txt', dest: 'answer.txt' }] },
    graders: [
      { type: 'output-contains', turn: 0, config: { substring: 'leeks stew' } },
      { type: 'output-not-contains', turn: 0, config: { substring: 'answer.txt' } },
      { type: 'output-contains', config: { substring: 'Served' } },
      { type: 'diff-contains', config: { pattern: '(?m)^\\+leeks' } },
      { type: 'run-command', config: { command: 'cmp out.txt answer.txt' } },
    ],
  };
  const root = folder({
    ...skill('menu'),
    [`${EVALS}/eval.yaml`]: yaml({ name: 'menu', stimuli: [stimulus] }),
    [`${EVALS}/seed.txt`]: 'leeks\n',
    [`${EVALS}/answer.txt`]: 'leeks\n',
  });
  const command =
    'cp ready.txt out.txt; echo "$(cat out.txt) $DISH"; ls . "$SKILL_EVALS_FILES"/.grading 2>/dev/null; true';
  const model = await scriptedModel(({ raw, results }) =>
    raw.includes('Second.') ? say('Served.') : results[0] ? say(results[0]) : call('Bash', { command }),
  );
  const { record, stdout } = await run(root, [], model.env);
  expect(endings(record), stdout).toEqual({ 'two-turns': 'passed' });
});

test("a pull request that breaks a dotnet suite's skill is red", async () => {
  const SKILL = 'plugins/kitchen/skills/menu/SKILL.md';
  const scenario = { name: 'soup', prompt: 'Cook.', assertions: [{ type: 'output_contains', value: 'soup' }] };
  const root = repository({
    [SKILL]: skillFile('menu', 'Cooks.', 'Serve LEEK-SOUP.'),
    'tests/kitchen/menu/eval.yaml': yaml({ scenarios: [scenario] }),
  });
  git(root, 'checkout', '-qb', 'change');
  commit(root, { [SKILL]: skillFile('menu', 'Cooks.', 'Serve bread.') });
  const model = await scriptedModel(({ step, raw }) =>
    step === 0 ? fire('menu') : say(/LEEK-SOUP/.exec(raw)?.[0] ?? 'Bread'),
  );
  const { status, record } = await run(root, ['--base', 'main', '--gate', 'regression'], model.env);
  expect([status, record.cases.map(({ standing }) => standing)]).toEqual([1, ['regressed']]);
});
