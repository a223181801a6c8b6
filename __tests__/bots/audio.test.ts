import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { choiceOf } from '../../src/bots/judge-and-user.js';
import { readWav, resample, writeWav } from '../../src/bots/wav.js';
import { speechServer, tone } from '../servers/speech.js';
import { callBot, framesHeard, freePort, runBots } from '../support/bots.js';
import { folder } from '../support/folders.js';

const BOT = {
  hears: ['capital', 'capital', 'capital', 'capital'],
  rules: [{ when: 'capital', steps: ['Written only.'] }],
};
const user = (voice = 'af_heart') => ({ modality: 'audio', speech: { service: 'kokoro', voice } });
const judge = { modality: 'audio', transcription: { service: 'moonshine', language: 'en', padding_secs: 1 } };
const turns = [{ user: 'The capital?', expect: [{ event: 'response', text_contains: 'Berlin' }] }];
const listen = (text: string) => [{ user: text, expect: [{ event: 'llm_response' }] }];

test('an audio scenario sends speech, judges what the bot is heard to say, and records both sides', async () => {
  const { url, spoken, transcribed } = await speechServer({ heard: 'It is Berlin.' });
  const settings = {
    audio: true,
    speech: { kokoro: { url, model: 'tts', 'key-env': 'SPEECH_KEY' } },
    transcription: { moonshine: { url, model: 'stt' } },
  };
  const { run, sent, query } = await callBot(
    BOT,
    { user: user(), judge, turns },
    { settings, env: { SPEECH_KEY: 'made-up' } },
  );
  expect(run).toMatchObject({ outcome: 'passed', transcript: { answer: 'It is Berlin.' } });
  expect(query).toEqual({ user_audio: 'true', capture_bot_audio: 'true' });
  const body = { model: 'tts', voice: 'af_heart', input: 'The capital?', response_format: 'wav' };
  expect(spoken).toEqual([{ authorization: 'Bearer made-up', body }]);
  const frames = framesHeard(sent).map((frame) => [frame.sampleRate, atob(frame.base64Audio).length]);
  expect(frames).toEqual(Array(Math.ceil(1500 / 40)).fill([16_000, 1280]));
  expect(sent.at(-1).data).toMatchObject({ base64Audio: Buffer.alloc(1280).toString('base64') });
  expect(transcribed[0].fields).toEqual({ model: 'stt', language: 'en' });
  expect(readWav(transcribed[0].wav).samples.length / 16_000).toBeCloseTo(2.13, 2);
  const wav = readFileSync(join(run.folder, 'conversation.wav'));
  const stereo = new Int16Array(new Uint8Array(wav.subarray(44)).buffer);
  const secondsOf = (channel: number) =>
    stereo.filter((value, at) => at % 2 === channel && value !== 0).length / 24_000;
  expect([secondsOf(0), secondsOf(1)]).toEqual([expect.closeTo(1.5, 1), expect.closeTo(0.13, 1)]);
});

test('speech is cached by text and voice, across runs', async () => {
  const { url, spoken } = await speechServer({ seconds: 0.1 });
  const scenarios = [
    { name: 'a', user: user(), turns: listen('One') },
    { name: 'b', user: user(), turns: listen('One') },
    { name: 'c', user: user('other'), turns: listen('One') },
    { name: 'd', user: user(), turns: listen('Two') },
  ];
  const options = { settings: { speech: { kokoro: { url } } }, env: { SKILL_EVALS_CACHE: folder() } };
  await callBot(BOT, { scenarios }, options);
  const { run } = await callBot(BOT, scenarios[0], options);
  expect(spoken.map(({ body }) => `${body.voice} ${body.input}`)).toEqual([
    'af_heart One',
    'other One',
    'af_heart Two',
  ]);
  expect(run.outcome).toBe('passed');
  expect(existsSync(join(run.folder, 'conversation.wav'))).toBe(false);
});

test("local commands speak and transcribe, and the user's words never reach a shell", async () => {
  const files = {
    'tone.wav': writeWav(tone(0.5, 22_050)),
    'speak.cjs': `const fs = require('fs'); fs.copyFileSync('tone.wav', process.argv[3]);
      fs.writeFileSync('spoken', process.argv[2] + ' ' + fs.readFileSync(0));`,
    'hear.cjs': `console.log('Berlin', require('fs').readFileSync(process.argv[2], 'latin1').slice(0, 4));`,
  };
  const settings = {
    speech: { kokoro: { command: 'node speak.cjs {voice} {output}', voice: 'mapped' } },
    transcription: { moonshine: { command: 'node hear.cjs {input}' } },
  };
  const said = [{ ...turns[0], user: '$(exit 1); "{output}"' }];
  const { run, root } = await callBot(BOT, { user: user(), judge, turns: said }, { files, settings });
  expect(run).toMatchObject({ outcome: 'passed', transcript: { answer: 'Berlin RIFF' } });
  expect(readFileSync(join(root, 'spoken'), 'utf8')).toBe('mapped $(exit 1); "{output}"');
});

test("a turn's own recording is played at the rate that bots listen at, with no speech service", async () => {
  const scenario = { user: { modality: 'audio' }, turns: [{ ...listen('The capital?')[0], audio: 'clip.wav' }] };
  const { run, sent } = await callBot(BOT, scenario, { files: { 'clip.wav': writeWav(tone(0.5, 8000)) } });
  expect(run.outcome).toBe('passed');
  expect(framesHeard(sent)).toMatchObject(Array(13).fill({ sampleRate: 16_000, numChannels: 1 }));
});

test('a turn pauses between its parts, in the voice that a factory is mapped to', async () => {
  const { url, spoken } = await speechServer({ seconds: 0.04 });
  const said = [{ user: ['The', { pause_ms: 80 }, 'capital?'], expect: [{ event: 'llm_response' }] }];
  const scenario = { user: { modality: 'audio', speech: { factory: 'my.voice' } }, turns: said };
  const { run, sent } = await callBot(BOT, scenario, { settings: { speech: { 'my.voice': { url } } } });
  expect(run).toMatchObject({ outcome: 'passed', conversation: { turns: [{ user: 'The capital?' }] } });
  expect(spoken).toHaveLength(2);
  expect(sent.map((message) => framesHeard([message]).length).join('')).toMatch(/^0+10010+$/);
});

test.each(['speech', 'transcription'])('a %s service that fails is an error, and no fault of the bot', async (job) => {
  const [good, bad] = [await speechServer({ seconds: 0.1 }), await speechServer({ status: 500 })];
  const at = (which: string) => ({ url: (which === job ? bad : good).url });
  const settings = { speech: { kokoro: at('speech') }, transcription: { moonshine: at('transcription') } };
  const { run, sent } = await callBot(BOT, { user: user(), judge, turns }, { settings });
  expect(run.checks).toMatchObject([
    { outcome: 'errored', turn: 1, reason: expect.stringMatching(`${job} service .* HTTP 500`) },
  ]);
  expect(sent.map(({ type }) => type)).not.toContain('send-text');
});

describe('before any call', () => {
  const judged = [{ user: 'Hi', expect: [{ event: 'response', eval: 'Greets' }] }];
  const mapped = (kokoro: object) => ({ speech: { kokoro } });
  test.each([
    [{ turns }, { botUrl: undefined }, /needs a bot to talk to\. This stops talk\. Give --bot-url/],
    [{ turns }, { botUrl: 'localhost' }, /not a WebSocket address/],
    [{ user: user(), judge, turns }, {}, /speech service kokoro is not built in[\s\S]*transcription service moonshine/],
    [{ user: user(), turns }, mapped({}), /needs either `url` or `command`/],
    [{ user: user(), turns }, mapped({ command: 'say' }), /has no \{output\}/],
    [{ user: user(), turns }, mapped({ command: 'say {output}', 'key-env': 'UNSET' }), /needs UNSET/],
    [
      { user: { modality: 'audio', speech: { factory: 'my.voice' } }, turns },
      mapped({ command: '{output}' }),
      /factory my\.voice/,
    ],
    [{ judge: { eval: { factory: 'my.judge' } }, turns: judged }, {}, /judge is the Python factory my\.judge/],
    [{ judge: { eval: { service: 'acme' } }, turns: judged }, {}, /service acme is not known/],
    [{ judge: { eval: { service: 'openai' } }, turns: judged }, {}, /OPENAI_API_KEY/],
  ])('%j with %j is refused by name', async (scenario, given, message) => {
    const settings = { botUrl: `ws://127.0.0.1:${await freePort()}`, ...given };
    await expect(runBots({ name: 'talk', ...scenario }, { settings })).rejects.toThrow(message);
  });

  test("a judge that is not described further is Pipecat's default", () => {
    const upstream = { baseUrl: 'http://localhost:11434/v1', selfHosted: { slots: 1 } };
    expect(choiceOf({ service: 'ollama' }, {})).toEqual({ vendor: 'openai', id: 'gemma4:12b', upstream });
    expect(choiceOf({ service: 'openai' }, {})).toEqual({ vendor: 'openai', id: 'gpt-4o' });
  });
});

describe('a WAV file', () => {
  test('is read as it was written', () => {
    const sound = fc.record({ samples: fc.int16Array(), rate: fc.integer({ min: 8000, max: 48_000 }) });
    const property = fc.property(sound, (each) => void expect(readWav(writeWav(each))).toEqual({ ...each }));
    fc.assert(property, { seed: 9, numRuns: 50 });
  });

  test.each([0, 0xffffffff])('that was streamed with the size %i is read to its end, and mixed down', (size) => {
    const wav = writeWav({ samples: Int16Array.of(100, 300, -2, -4), rate: 8000 }, 2);
    wav.writeUInt32LE(size, 40);
    expect([...readWav(wav).samples]).toEqual([200, -3]);
  });

  test('that is an MP3 is refused', () => {
    expect(() => readWav(Buffer.from('ID3 and so on and on'))).toThrow('not a WAV file');
  });

  test('keeps its pitch and length at another rate', () => {
    const [{ samples }, wanted] = [resample(tone(0.1, 22_050), 16_000), tone(0.1, 16_000).samples];
    expect(samples).toHaveLength(1600);
    expect(Math.max(...samples.map((value, at) => Math.abs(value - wanted[at])))).toBeLessThan(50);
  });
});
