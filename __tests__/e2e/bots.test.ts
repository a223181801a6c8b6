import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test, vi } from 'vitest';
import { stringify } from 'yaml';
import { judge } from '../servers/judge.js';
import { freePort, isAlive, jsonLines, runningBot, SPAWN } from '../support/bots.js';
import { cleanEnv, run, scriptedModel, startNode } from '../support/cli.js';
import { folder } from '../support/folders.js';
import { CLI } from '../support/paths.js';

const answering = (...steps: unknown[]) => ({ rules: [{ when: '.', steps }] });
const scenario = (name: string, expected: object, rest = {}) =>
  stringify({ name, turns: [{ user: 'Hi', expect: [{ event: 'response', ...expected }] }], ...rest });
const outcomes = (record) => Object.fromEntries(record.cases.map(({ id, outcome }) => [id, outcome]));

test('a folder of scenarios runs against a running bot with no key, past a fragment and files that do not load', async () => {
  const bot = await runningBot(answering('Fine.'));
  const [own, given] = [await scriptedModel((request) => judge(request, () => false)), await scriptedModel(judge)];
  const root = folder({
    'talks/judged.yaml': `${scenario('judged', { eval: 'Is well' })}judge: !include judge.yaml\n`,
    'talks/judge.yaml': `eval: {endpoint: "${own.url}/v1", model: own}`,
    'talks/plain.yaml': scenario('plain', { text_contains: 'Fine' }),
    'talks/invalid.yaml': 'name: invalid\nturns: [{dtmf: x}]',
    'talks/unparsed.yaml': 'name: unparsed\nturns: [{',
  });
  const judging = ['--judge-url', `${given.url}/v1`, '--judge-model', 'given'];
  const { status, record, stdout, stderr } = await run(root, [
    'talks',
    '--bot-url',
    bot.url,
    '--stop-bot',
    '--verbose',
    ...judging,
  ]);
  expect(outcomes(record)).toEqual({
    judged: 'passed',
    plain: 'passed',
    'talks/invalid.yaml': 'errored',
    'talks/unparsed.yaml': 'errored',
  });
  expect(status).toBe(3);
  expect([own.requests.length, given.requests.map(({ body }) => body.model)]).toEqual([0, ['given']]);
  expect(stdout + stderr).toMatch(/plain: user: Hi[\s\S]*plain: reply: Fine\.[\s\S]*plain: turn 1 passed/);
  expect(await bot.exited).toEqual([0, null]);
});

test('a scenario that cannot run is a set-up error', async () => {
  const user = { modality: 'audio', speech: { service: 'kokoro' } };
  const { status, stderr } = await run(folder({ 'a.yaml': scenario('a', {}, { user }) }), ['a.yaml']);
  expect(status).toBe(2);
  expect(stderr).toMatch(/--bot-url[\s\S]*speech service kokoro/);
});

async function manifestProject(keys = {}) {
  const suite = [
    { bot: 'good.json', scenarios: ['fine', 'calls'] },
    { bot: 'crashes.json', scenarios: ['fine'] },
  ];
  const unwanted = { turns: [{ user: 'Hi', expect: [{ event: 'function_call', absent: true }] }] };
  return folder({
    'manifest.yaml': stringify({ spawn: SPAWN, base_port: await freePort(), suite, ...keys }),
    'good.json': answering({ call: 'look' }, 'Fine.'),
    'crashes.json': answering({ crash: true }),
    'scenarios/fine.yaml': scenario('fine', { text_contains: 'Fine' }),
    'scenarios/calls.yaml': scenario('calls', {}, unwanted),
  });
}

test('a sweep interleaves attempts, gives a rate for each bot and scenario with errors outside it, and exits 0', async () => {
  const { status, record, output } = await run(await manifestProject(), [
    'manifest.yaml',
    '--repeat',
    '2',
    '--jobs',
    '1',
  ]);
  expect(outcomes(record)).toEqual({
    'good.json::fine': 'passed',
    'good.json::calls': 'failed',
    'crashes.json::fine': 'errored',
  });
  expect(status).toBe(0);
  const results = jsonLines(join(output, 'results.jsonl')).filter(({ bot }) => bot === 'good.json');
  expect(results.map(({ scenario, attempt }) => `${scenario} ${attempt}`)).toEqual([
    'fine 1',
    'calls 1',
    'fine 2',
    'calls 2',
  ]);
  expect(jsonLines(join(output, results[0].artifacts.bot_log))[0]).toHaveProperty('pid');
  const report = readFileSync(join(output, 'report.md'), 'utf8').replaceAll('\\', '');
  expect(report).toMatch(/good\.json::fine.*2 of 2/);
  expect(report).toMatch(/good\.json::calls.*0 of 2/);
  expect(report).toContain('The bot hung up');
});

test('filters narrow a manifest, and its own `repeat` is a sweep', async () => {
  const root = await manifestProject({ repeat: 2 });
  const { status, record } = await run(root, [
    'manifest.yaml',
    '--pattern',
    'good',
    '--scenario',
    'calls',
    '--kind',
    'scripted',
  ]);
  expect(record.cases).toMatchObject([{ id: 'good.json::calls', outcome: 'failed', trials: { length: 2 } }]);
  expect(status).toBe(0);
  expect((await run(root, ['manifest.yaml', '--kind', 'simulated'])).status).toBe(2);
});

test.skipIf(process.platform === 'win32')('Ctrl-C leaves no bot running', async () => {
  const root = await manifestProject({ suite: [{ bot: 'slow.json', scenarios: ['fine'] }] });
  const bots = folder({ 'slow.json': { helper: true, fault: 'deaf' } });
  const output = folder();
  const { child, done } = startNode(
    CLI,
    ['run', 'manifest.yaml', '--bots-dir', bots, '--output', output],
    root,
    cleanEnv(),
  );
  const printed = () => globSync('**/bot.log', { cwd: output, absolute: true }).flatMap(jsonLines);
  await vi.waitUntil(() => printed().some(({ type }) => type === 'send-text'), 60_000);
  child.kill('SIGINT');
  await done;
  const [{ pid, helper }] = printed();
  expect([pid, helper].filter(isAlive)).toEqual([]);
});
