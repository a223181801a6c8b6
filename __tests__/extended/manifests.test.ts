// Each of these starts the built CLI and many bots.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test, vi } from 'vitest';
import { stringify } from 'yaml';
import { answering, freePort, isAlive, jsonLines, outcomes, SPAWN, scenario } from '../support/bots.js';
import { cleanEnv, run, startNode } from '../support/cli.js';
import { folder } from '../support/folders.js';
import { CLI } from '../support/paths.js';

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
