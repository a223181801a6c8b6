import { resample, type Sound, writeWav } from './wav.js';

const RATE = 24_000;
const CHANNELS = { user: 0, bot: 1 };
/** Chunks of one utterance arrive a little unevenly. A shorter gap than this is closed, or it would click. */
const JITTER_FRAMES = RATE / 5;

/** Both sides on one timeline: the user on the left, the bot on the right. */
export class Recording {
  readonly #startedAt = performance.now();
  readonly #clips: { channel: number; frame: number; samples: Int16Array }[] = [];
  readonly #ends = { user: 0, bot: 0 };

  /** Audio travels faster than it plays, so a clip starts no earlier than the last one ends. */
  add(side: keyof typeof CHANNELS, sound: Sound): void {
    const now = Math.round(((performance.now() - this.#startedAt) / 1000) * RATE);
    const frame = now > this.#ends[side] + JITTER_FRAMES ? now : this.#ends[side];
    const { samples } = resample(sound, RATE);
    this.#clips.push({ channel: CHANNELS[side], frame, samples });
    this.#ends[side] = frame + samples.length;
  }

  /** Undefined if nobody spoke. */
  toWav(): Buffer | undefined {
    if (this.#clips.length === 0) return undefined;
    const stereo = new Int16Array(Math.max(this.#ends.user, this.#ends.bot) * 2);
    for (const { channel, frame, samples } of this.#clips) {
      for (let at = 0; at < samples.length; at++) stereo[(frame + at) * 2 + channel] = samples[at] ?? 0;
    }
    return writeWav({ samples: stereo, rate: RATE }, 2);
  }
}
