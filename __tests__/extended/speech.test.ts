// Needs espeak-ng and sox.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { speechServer } from '../servers/speech.js';
import { freePort, jsonLines, SPAWN } from '../support/bots.js';
import { run } from '../support/cli.js';
import { folder } from '../support/folders.js';

/** What sox, which shares no code with us, makes of a sound. */
function measure(...args: string[]) {
  const { status, stderr } = spawnSync('sox', [...args, 'stat'], { encoding: 'utf8' });
  expect(status, stderr).toBe(0);
  const value = (name: string) => Number(new RegExp(`${name}.*: +([\\d.]+)`).exec(stderr)?.[1]);
  return { seconds: value('Length'), peak: value('Maximum amplitude'), rms: value('RMS +amplitude') };
}

test('an audio scenario sends real espeak-ng speech and leaves a playable recording', async () => {
  const question = 'What is the capital of Germany?';
  const { url, transcribed } = await speechServer({ heard: 'It is Berlin.' });
  const root = folder({
    'skill-evals.yaml': stringify({ transcription: { moonshine: { url } } }),
    'manifest.yaml': stringify({
      spawn: SPAWN,
      base_port: await freePort(),
      suite: [{ bot: 'bot.json', scenarios: ['capital'] }],
    }),
    'bot.json': { espeak: true, hears: [question], rules: [{ when: 'Germany', steps: ['It is Berlin.'] }] },
    'scenarios/capital.yaml': stringify({
      name: 'capital',
      user: { modality: 'audio', speech: { service: 'espeak-ng', voice: 'en' } },
      judge: { modality: 'audio', transcription: { service: 'moonshine' } },
      turns: [
        { user: question, expect: [{ event: 'user_transcription' }, { event: 'response', text_contains: 'Berlin' }] },
      ],
    }),
  });
  const { status, stdout, stderr, output } = await run(root, ['manifest.yaml', '--audio']);
  expect(status, stdout + stderr).toBe(0);

  const [{ artifacts }] = jsonLines(join(output, 'results.jsonl'));
  const slices = jsonLines(join(output, artifacts.bot_log)).filter(({ type }) => type === 'raw-audio');
  const [sent, reference, heard] = ['sent.raw', 'reference.wav', 'heard.wav'].map((name) => join(root, name));
  writeFileSync(sent, Buffer.concat(slices.map(({ data }) => Buffer.from(data.base64Audio, 'base64'))));
  writeFileSync(heard, transcribed[0].wav);
  spawnSync('espeak-ng', ['-v', 'en', '-w', reference, question]);
  // The microphone sends silence before and after.
  const trimmed = ['silence', '1', '0', '0.1%', 'reverse', 'silence', '1', '0', '0.1%'];
  const { seconds, rms } = measure(reference, '-n', ...trimmed);
  expect(measure('-r', '16000', '-e', 'signed', '-b', '16', '-c', '1', sent, '-n', ...trimmed)).toMatchObject({
    seconds: expect.closeTo(seconds, 1),
    rms: expect.closeTo(rms, 2),
  });
  expect(measure(heard, '-n').peak).toBeGreaterThan(0.2);

  for (const channel of ['1', '2']) {
    const side = measure(join(output, artifacts.recording), '-n', 'remix', channel);
    expect(side.peak).toBeGreaterThan(0.2);
    expect(side.seconds).toBeGreaterThanOrEqual(seconds - 0.01);
  }
});
