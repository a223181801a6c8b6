import { joinSounds, type Sound } from './wav.js';

const FRAME_MS = 40;

/** Streams the user's side in real time. A bot hears that a turn is over only from the silence that follows it. */
export class Microphone {
  readonly #rate: number;
  readonly #timer: NodeJS.Timeout;
  #unsent: Int16Array = new Int16Array();

  constructor(rate: number, send: (frame: Sound) => void) {
    this.#rate = rate;
    let dueAt = performance.now();
    this.#timer = setInterval(() => {
      for (; dueAt <= performance.now(); dueAt += FRAME_MS) send(this.#nextFrame());
    }, FRAME_MS);
  }

  /** After whatever is still being said. */
  play(sound: Sound): void {
    this.#unsent = joinSounds([{ samples: this.#unsent, rate: this.#rate }, sound], this.#rate).samples;
  }

  close(): void {
    clearInterval(this.#timer);
  }

  #nextFrame(): Sound {
    const samples = new Int16Array(Math.round((this.#rate * FRAME_MS) / 1000));
    samples.set(this.#unsent.subarray(0, samples.length));
    this.#unsent = this.#unsent.subarray(samples.length);
    return { samples, rate: this.#rate };
  }
}
