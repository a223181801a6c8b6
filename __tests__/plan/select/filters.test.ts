import { expect, test } from 'vitest';
import { SetupError } from '../../../src/basics/problem.js';
import type { SettingsInput } from '../../../src/options/schema.js';
import { caseOf, describedAs, evals, idsIn, idsOf, job, PDF, PROJECT, selectAll, selectChange } from './projects.js';

test.each<[SettingsInput, string[], string[]]>([
  [{}, ['c1', 'n1', 'p1', 'p2'], ['c2', 'p2']],
  [{ skill: ['pdf'] }, ['p1', 'p2'], ['p2']],
  [{ skill: ['skills/csv/'] }, ['c1'], ['c2']],
  [{ paths: ['skills/csv/SKILL.md', 'eval/negatives.json'] }, ['c1', 'n1'], ['c2']],
  [{ only: ['*1'] }, ['c1', 'n1', 'p1'], []],
  [{ tag: ['slow'] }, [], ['c2']],
  [{ mode: 'behavior', skill: ['pdf'] }, [], ['p2']],
])('%j selects routing %j and behavior %j', async (given, routing, behavior) => {
  expect(idsOf(await selectAll(PROJECT, given))).toEqual({ routing, behavior });
});

test('a filter narrows the cases and never what is installed', async () => {
  const { catalog } = caseOf(await selectAll(PROJECT, { skill: ['pdf'], only: ['p1'] }), 'p1', 'routing');
  expect(catalog?.skills.map(({ name }) => name)).toEqual(['csv', 'pdf']);
});

test.each<[SettingsInput, RegExp]>([
  [{ skill: ['pdf', 'cvs2'] }, /--skill cvs2 matches no case\. There are: csv and pdf/],
  [{ skill: ['pdff'] }, /Did you mean pdf\?/],
  [{ tag: ['slo'] }, /--tag slo .*Did you mean slow\?/],
  [{ skill: ['pdf'], only: ['c.'] }, /--only c\. matches no case/],
  [{ paths: ['skills/pdff'] }, /Did you mean skills\/pdf\?/],
  [{ evals: 'nope.json', skill: ['pdf'] }, /--evals nope\.json matches no case/],
  [{ kind: 'simulated' }, /--kind simulated matches no case/],
  [{ scenario: ['greeting'] }, /--scenario greeting matches no case/],
  [{ only: ['p1'], mode: 'behavior' }, /--mode behavior matches no case/],
])('%j is refused, with or without a base', async (given, message) => {
  await expect(selectAll(PROJECT, given)).rejects.toThrow(message);
  await expect(selectChange(PROJECT, {}, given)).rejects.toThrow(SetupError);
});

test('a filter whose cases the change leaves alone selects nothing, and is no error', async () => {
  const selection = await selectChange(PROJECT, { 'skills/pdf/a.md': 'a' }, { skill: ['csv'] });
  expect(selection).toMatchObject({ cases: [], skills: [] });
});

test('a filter that misses because its suite is broken shows only that fault', async () => {
  const selecting = selectAll({ ...PROJECT, [PDF]: '{' }, { skill: ['pdf'] });
  await expect(selecting).rejects.toMatchObject({ problems: [{ file: PDF, line: 1 }] });
});

test("trials are --repeat, else --trials, else the case's own, else one", async () => {
  const files = { ...describedAs('pdf', 'PDFs.'), [PDF]: evals(job('a', 'A', { trials: 2 }), job('b', 'B')) };
  const planned = async (given: SettingsInput) =>
    (await selectAll(files, given)).cases.map(({ facts }) => facts.plannedTrials);
  expect(await planned({})).toEqual([2, 1]);
  expect(await planned({ trials: 3 })).toEqual([3, 3]);
  expect(await planned({ trials: 3, repeat: 5 })).toEqual([5, 5]);
});

test('a suite with a target that is given by path runs whatever the change was, with no base to compare', async () => {
  const suite = {
    name: 'api',
    target: { type: 'http', url: 'http://127.0.0.1:1' },
    test_cases: [{ id: 't1', input: 'Hi', severity: 'P1', expected_behavior: 'Greets.' }],
  };
  const selection = await selectChange(
    { ...PROJECT, 'eval-api.yaml': suite },
    { 'app.py': '' },
    { paths: ['eval-api.yaml'] },
  );
  expect(selection.cases).toMatchObject([{ facts: { id: 't1', mode: 'behavior', comparable: false } }]);
});

test("a folder of bot suites runs only by path: its manifest, or its scenarios with a bot's address", async () => {
  const scenario = (name: string) => `name: ${name}\nturns:\n  - user: Hi\n    expect:\n      - event: response\n`;
  const files = {
    ...PROJECT,
    'bots/echo.py': '',
    'bots/manifest.yaml': 'suite:\n  - bot: echo.py\n    scenarios: [hello]\n',
    'bots/scenarios/hello.yaml': scenario('hello'),
    'bots/scenarios/bye.yaml': scenario('bye'),
  };
  const suites = async (given: SettingsInput) => (await selectAll(files, given)).cases.map(({ facts }) => facts.suite);
  expect(idsIn(await selectAll(files), 'behavior')).toEqual(['c2', 'p2']);
  expect(await suites({ paths: ['bots'], pattern: 'echo', kind: 'scripted' })).toEqual(['bots/manifest.yaml']);
  const running = { paths: ['bots'], botUrl: 'ws://127.0.0.1:1' };
  expect(await suites({ ...running, scenario: ['bye'] })).toEqual(['bots/scenarios/bye.yaml']);
  expect((await selectChange(files, {}, running)).cases).toHaveLength(2);
});
