import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { stringify } from 'yaml';
import { freePort, isAlive, jsonLines, runBots, runningBot, SPAWN } from '../support/bots.js';
import { folder } from '../support/folders.js';

const scenario = (name: string, text: string) =>
  stringify({
    name,
    turns: [{ user: 'Hi', expect: [{ event: 'llm_started' }, { event: 'response', text_contains: text }] }],
  });
const SCENARIOS = { 'scenarios/good.yaml': scenario('good', 'Fine'), 'scenarios/bad.yaml': scenario('bad', 'Other') };
const FINE = { rules: [{ when: '.', steps: ['Fine.'] }] };
const printedBy = (run: { folder: string }) => jsonLines(join(run.folder, 'bot.log'));

async function runManifest(bot: object, keys = {}, options = {}) {
  const manifest = { spawn: SPAWN, base_port: await freePort(), suite: [{ bot: 'my bot.json', scenarios: ['good'] }] };
  return runBots(
    { ...manifest, ...keys },
    { files: { ...SCENARIOS, 'my bot.json': bot, 'data/body.json': {} }, ...options },
  );
}

test('each run gets a fresh bot on a port of its own, attempts are interleaved, and results are written', async () => {
  const stranger = await runningBot(FINE);
  const keys = {
    concurrency: 1,
    base_port: stranger.port,
    suite: [{ bot: 'my bot.json', scenarios: ['good', 'bad'] }],
  };
  const { runs, output } = await runManifest(FINE, keys, { attempts: 2, settings: { timeout: 0.7 } });
  const printed = runs.map(printedBy);
  expect(new Set(printed.map((entries) => entries[1].port)).size).toBe(4);
  expect(stranger.printed.filter((entry) => entry.query)).toEqual([]);
  expect(printed.map((entries) => [entries.at(-1).data.t, isAlive(entries[0].pid)])).toEqual(
    Array(4).fill(['eval-cancel', false]),
  );
  const results = jsonLines(join(output, 'results.jsonl'));
  expect(results.map((line) => `${line.scenario} ${line.attempt} ${line.passed}`)).toEqual([
    'good 1 true',
    'bad 1 false',
    'good 2 true',
    'bad 2 false',
  ]);
  expect(results[0]).not.toHaveProperty('events_seen');
  expect(results[1]).toMatchObject({
    bot: 'my bot.json',
    error: null,
    failures: [{ turn_index: 0, expectation_index: 1, event_name: 'llm_response', kind: 'text_mismatch' }],
    turns: [{ turn_index: 0, status: 'failed' }],
    artifacts: { log: '1-0/decisions.log', bot_log: '1-0/bot.log' },
    events_seen: expect.arrayContaining(['bot_ready', 'llm_response']),
  });
});

test('several bots run at once, and no more than the concurrency', async () => {
  const slow = { rules: [{ when: '.', steps: [{ pause: 1500 }, 'Fine.'] }] };
  const { runs } = await runManifest(slow, { concurrency: 2 }, { attempts: 3 });
  const spans = runs.map(printedBy).map((entries) => ({ from: entries[0].started, to: entries.at(-1).at }));
  expect(spans[1].from).toBeLessThan(spans[0].to);
  expect(spans[0].from).toBeLessThan(spans[1].to);
  expect(spans[2].from).toBeGreaterThanOrEqual(Math.min(spans[0].to, spans[1].to));
});

test('an entry has a name, a body of data and a concurrency of its own, and its server is not waited for', async () => {
  const entry = { name: 'small', runner_body: { data: { model: 'tiny' } }, concurrency: 1 };
  const suite = [{ bot: 'my bot.json', scenarios: ['good'], ...entry }];
  const { runs, output } = await runManifest(
    { ...FINE, sessions: true },
    { suite },
    { attempts: 2, waits: { exitMs: 1e7 } },
  );
  const [first, second] = runs.map(printedBy);
  expect(first[0].data).toEqual({ model: 'tiny' });
  expect(existsSync(first[0].body)).toBe(false);
  expect(second[0].started).toBeGreaterThanOrEqual(first.at(-1).at);
  expect(jsonLines(join(output, 'results.jsonl'))[0]).toMatchObject({
    bot: 'my bot.json',
    name: 'small',
    passed: true,
  });
});

test('a bot gets its runner body and only the variables that are passed, and its log keeps no secret', async () => {
  const keys = { suite: [{ bot: 'my bot.json', scenarios: ['good'], runner_body: 'data/body.json' }] };
  const env = { BOT_KEY: 'made-up-bot-key-123' };
  const passed = await runManifest(FINE, keys, { env, settings: { passEnv: ['BOT_KEY'] } });
  const withheld = await runManifest(FINE, keys, { env });
  expect(printedBy(passed.run)[0]).toMatchObject({
    cwd: join(passed.root, 'data'),
    body: join(passed.root, 'data/body.json'),
  });
  expect(readFileSync(join(passed.run.folder, 'bot.log'), 'utf8')).toContain('starting with [redacted]');
  expect(readFileSync(join(withheld.run.folder, 'bot.log'), 'utf8')).toContain('starting with no key');
});

test.each([
  [{ fault: 'exits' }, {}, 'errored', /^The bot never started: it exited with 3\..*ModuleNotFoundError/s],
  [{ fault: 'never-listens', helper: true }, { startMs: 3000 }, 'errored', /^No bot took the call/],
  [{ fault: 'mute', helper: true }, { handshakeMs: 700 }, 'errored', /never answered/],
  [{ helper: true }, {}, 'failed', /^Turn 1 of 1 failed/],
  [{ helper: true, rules: [{ when: '.', steps: [{ crash: true }] }] }, {}, 'errored', /hung up/],
  [{ ...FINE, fault: 'deaf', helper: true }, { exitMs: 50 }, 'passed', /^Every turn ran/],
])('the bot %j is reported as that, with no process left', async (bot, waits, outcome, ending) => {
  const { run } = await runManifest(bot, {}, { waits, settings: { timeout: 0.7 } });
  expect(run).toMatchObject({ outcome, conversation: { ending: expect.stringMatching(ending) } });
  const [{ pid, helper = pid }] = printedBy(run);
  await vi.waitFor(() => expect([pid, helper].filter(isAlive)).toEqual([]));
});

test.each([
  [{ suite: [{ bot: 'gone.py', scenarios: ['good'] }] }, 'The bot cannot start: gone.py does not exist.'],
  [{ spawn: '{python} {bot}', python: 'no-such-python' }, 'no-such-python'],
])('a bot that cannot be run by %j says why', async (keys, message) => {
  expect((await runManifest(FINE, keys)).run.error?.message).toContain(message);
});

test('an abort ends the bot', async () => {
  const pidFile = join(folder(), 'pid');
  const code = `require('fs').writeFileSync(process.argv[1], String(process.pid)); setInterval(() => {}, 1000)`;
  const controller = new AbortController();
  const running = runManifest(
    {},
    { spawn: `'${process.execPath}' -e "${code}" '${pidFile}'` },
    { signal: controller.signal },
  );
  const pid = await vi.waitUntil(() => existsSync(pidFile) && Number(readFileSync(pidFile, 'utf8')), 60_000);
  controller.abort(new Error('Stopped.'));
  await expect(running).rejects.toThrow('Stopped.');
  expect(isAlive(pid)).toBe(false);
});
