import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import * as z from 'zod';
import { resultsFolder } from '../basics/cache-folder.js';
import { decodeText } from '../basics/decode-text.js';
import { digestOf } from '../basics/digest.js';
import type { SpeechService, TranscriptionService } from '../suites/conversation.js';
import { attempt, type ConfiguredSpeech, type Host, post, runCommand, speechServiceFor } from './speech-services.js';
import { joinSounds, readWav, resample, type Sound, silence, writeWav } from './wav.js';

const TRANSCRIPTION_RATE = 16_000;

/** The configured service's voice and model win, since the scenario's belong to another service. */
function voiceFor(speech: SpeechService, host: Host): ConfiguredSpeech & { voice: string; model: string } {
  const configured = speechServiceFor('speech', speech, host) ?? {};
  const voice = configured.voice ?? speech.voice ?? (configured.url ? 'alloy' : 'en');
  return { ...configured, voice, model: configured.model ?? speech.model ?? 'tts-1' };
}

function synthesise(text: string, speech: SpeechService, host: Host, outer: AbortSignal): Promise<Sound> {
  const configured = voiceFor(speech, host);
  const { command, voice, model } = configured;
  return attempt('speech', speech, outer, async (folder, signal) => {
    const output = join(folder, 'speech.wav');
    if (command) await runCommand({ command, values: { voice, model, output }, input: text, folder }, host, signal);
    else {
      const json = JSON.stringify({ model, voice, input: text, response_format: 'wav' });
      const body = new Blob([json], { type: 'application/json' });
      await writeFile(output, await post(configured, 'audio/speech', body, host, signal));
    }
    const sound = readWav(await readFile(output));
    if (sound.samples.length === 0) throw new Error('it made no sound');
    return sound;
  });
}

async function store(file: string, sound: Sound): Promise<void> {
  const draft = `${file}.${randomUUID()}`;
  await mkdir(dirname(file), { recursive: true });
  await writeFile(draft, writeWav(sound));
  await rename(draft, file);
}

/** The user's words as sound, from the cache where the same voice has said them before. */
export async function speak(
  text: string,
  speech: SpeechService,
  host: Host & { cacheFolder?: string },
  signal: AbortSignal,
): Promise<Sound> {
  const { settings, env, cacheFolder } = host;
  const { url, command, model, voice } = voiceFor(speech, host);
  const folder = cacheFolder ? resolve(settings.root, cacheFolder) : join(resultsFolder(env), 'speech');
  const file = join(folder, `${digestOf(url, command, model, voice, text)}.wav`);
  // A cache that cannot be read or written costs only time.
  const cached = settings.cache
    ? await readFile(file)
        .then(readWav)
        .catch(() => undefined)
    : undefined;
  const sound = cached ?? (await synthesise(text, speech, host, signal));
  if (settings.cache && !cached) await store(file, sound).catch(() => {});
  return resample(sound, speech.sampleRate);
}

/** Transcribers drop words that begin or end right at the edge of a clip. */
function padded(sound: Sound, seconds: number): Sound {
  const padding = silence(seconds, TRANSCRIPTION_RATE);
  return joinSounds([padding, sound, padding], TRANSCRIPTION_RATE);
}

export function transcribe(
  sound: Sound,
  service: TranscriptionService,
  host: Host,
  outer: AbortSignal,
): Promise<string> {
  const configured = speechServiceFor('transcription', service, host) ?? {};
  const model = configured.model ?? service.model ?? 'whisper-1';
  return attempt('transcription', service, outer, async (folder, signal) => {
    const wav = writeWav(padded(sound, service.paddingSeconds));
    if (configured.command) {
      const values = { input: join(folder, 'speech.wav'), model, language: service.language ?? 'en' };
      await writeFile(values.input, wav);
      return (await runCommand({ command: configured.command, values, input: '', folder }, host, signal)).trim();
    }
    const form = new FormData();
    form.set('file', new Blob([new Uint8Array(wav)], { type: 'audio/wav' }), 'speech.wav');
    form.set('model', model);
    if (service.language) form.set('language', service.language);
    const response = await post(configured, 'audio/transcriptions', form, host, signal);
    const reply = z.object({ text: z.string() }).safeParse(JSON.parse(decodeText(response)));
    if (!reply.success) throw new Error('its reply has no `text`');
    return reply.data.text.trim();
  });
}
