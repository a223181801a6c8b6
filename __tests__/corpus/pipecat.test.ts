// Pipecat's own scenarios, unedited, against the scripted bot and a judge that looks for words.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { judge } from '../servers/judge.js';
import { speechServer } from '../servers/speech.js';
import { loadBotProject, runningBot } from '../support/bots.js';
import { cli, run, scriptedModel } from '../support/cli.js';
import { folder, writeFiles } from '../support/folders.js';

const CORPUS = process.env.CORPUS ?? '';
const NAME = 'pipecat-ai__pipecat';
const EVALS = 'scripts/release-evals';
const AUDIO = ['capital_question', 'interruption_audio'];

function copy() {
  const root = folder();
  cpSync(join(CORPUS, NAME), root, { recursive: true });
  return root;
}

const expectedFiles = () => JSON.parse(readFileSync(join(CORPUS, 'expected.json'), 'utf8'))[NAME].evalFiles;

const on = (when: string, ...steps: unknown[]) => ({ when, steps });
const BOT = {
  greeting: 'Hello! Press 1 or 2, book a table, or tell me your favorite color.',
  rules: [
    on('Remind me', 'Alex, to Italy.'),
    on('Alex', 'Italy sounds fine, Alex.'),
    on(
      'restaurant',
      { call: 'get_restaurant_recommendation' },
      { call: 'get_current_weather' },
      '60 degrees. Try the pier.',
    ),
    on('weather', { call: 'get_current_weather' }, '60 degrees.'),
    on('book a table', { call: 'transfer_to_reservation' }, 'How many?'),
    on('two of us', { call: 'collect_party_size', args: { size: 2 } }, 'What time?'),
    on('six PM', { call: 'check_availability' }, 'Six is available.'),
    on("that's all", { call: 'end_reservation' }),
    on('blue', { call: 'record_favorite_color', args: { color: 'blue' } }),
    on('DTMF: 1#', 'We open at 9 AM.'),
    on('DTMF: 2', '123 Main Street.'),
    on('DTMF: 3', 'Enter your number, then pound.'),
    on('DTMF: 555', 'We will call 5551234567.'),
    on('Japan', 'Tokyo.'),
    on('Paris', { say: 'Paris '.repeat(1000), wordMs: 50 }),
    on('joke', { cancel: 'write_report' }, { call: 'cancel_write_report' }, 'Knock knock.'),
    on('report', { call: 'write_report', open: true }),
    on('Anything else', 'Nothing more.'),
  ],
};

/** What the reply must hold, by what the criterion speaks of. */
const WORDS = Object.entries({
  'opens the conv|greets|says hello|keypad': 'Hello',
  Alex: 'Alex',
  restaurant: 'pier',
  weather: 'degrees',
  'how many': 'How many',
  'what time': 'What time',
  available: 'available',
  hours: '9 AM',
  location: 'Main Street',
  pound: 'pound',
  5551234567: '5551234567',
  Tokyo: 'Tokyo',
  joke: 'Knock',
  turtles: 'Nothing',
});

test('every scenario loads with its turns, and so does the manifest', async () => {
  const root = copy();
  const { stdout } = await cli(root, ['list', '--json']);
  const listed = JSON.parse(stdout).suites.filter(({ dialect }) => dialect === 'pipecat-scenario');
  expect(listed).toMatchObject(expectedFiles().map(({ path, dialect, cases }) => ({ path, dialect, cases })));
  const { suites, broken, problems } = await loadBotProject(root, { paths: [EVALS] });
  expect([broken, problems.filter(({ message }) => !/no such file/.test(message))]).toEqual([[], []]);
  const casesOf = (path: string) => suites.find((suite) => suite.path === path).cases;
  for (const { path, turns } of expectedFiles()) expect(casesOf(path)[0].conversation.turns).toHaveLength(turns);
  const planned = casesOf(`${EVALS}/manifest.yaml`);
  expect(planned.map(({ id }) => id)).toContain('voice/voice-cartesia.py::multi_turn');
  // The corpus holds only some of the scenarios that the manifest names.
  expect(planned.filter(({ fault }) => fault && !/no such file/.test(fault))).toEqual([]);
});

test('its text scenarios run against a bot, and its audio ones are refused by name', { timeout: 300_000 }, async () => {
  const root = copy();
  const bot = await runningBot(BOT);
  const model = await scriptedModel((request) =>
    judge(request, (sentence, { evidence }) => {
      const word = WORDS.find(([about]) => new RegExp(about).test(sentence))?.[1];
      return word !== undefined && /"final answer".*/.exec(evidence)[0].includes(word);
    }),
  );
  const flags = ['--bot-url', bot.url, '--judge-url', `${model.url}/v1`, '--judge-model', 'scripted'];
  const refused = await run(root, [`${EVALS}/scenarios`, ...flags]);
  expect(refused.status).toBe(2);
  expect(refused.stderr).toContain(`kokoro is not built in and not mapped. This stops ${AUDIO.join(', ')}.`);

  const text = expectedFiles().flatMap(({ path }) => (AUDIO.some((name) => path.includes(name)) ? [] : path));
  const { status, record, stdout } = await run(root, [...text, ...flags]);
  expect(
    record.cases.map(({ outcome }) => outcome),
    stdout,
  ).toEqual(Array(9).fill('passed'));
  expect(status).toBe(0);
});

test('its audio scenarios run once their services are mapped', async () => {
  const root = copy();
  const { url, transcribed } = await speechServer({ heard: 'Scripted transcription.' });
  const speech = { kokoro: { command: 'espeak-ng --stdin -v {voice} -w {output}', voice: 'en' } };
  writeFiles(root, { 'skill-evals.yaml': { speech, transcription: { moonshine: { url } } } });
  const model = await scriptedModel((request) =>
    judge(request, (_, { evidence }) => evidence.includes('Scripted transcription.')),
  );
  for (const [name, hears] of [
    [AUDIO[0], ['Japan']],
    [AUDIO[1], ['Paris', 'Japan']],
  ]) {
    const bot = await runningBot({ ...BOT, hears });
    const flags = ['--bot-url', bot.url, '--judge-url', `${model.url}/v1`, '--judge-model', 'scripted'];
    const { status, stdout } = await run(root, [`${EVALS}/scenarios/${name}.yaml`, ...flags]);
    expect(status, stdout).toBe(0);
    expect(bot.printed.filter(({ type }) => type === 'send-text')).toEqual([]);
  }
  expect(transcribed.length).toBeGreaterThanOrEqual(3);
});
