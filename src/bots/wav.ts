/** One channel of 16-bit samples. */
export interface Sound {
  samples: Int16Array;
  rate: number;
}

const HEADER_BYTES = 44;
const [INTEGER, FLOAT, EXTENSIBLE] = [1, 3, 0xfffe];

export function fromPcm(bytes: Buffer, rate: number): Sound {
  return { rate, samples: Int16Array.from({ length: bytes.length >> 1 }, (_, at) => bytes.readInt16LE(at * 2)) };
}

export function toPcm(samples: Int16Array): Buffer {
  const bytes = Buffer.alloc(samples.length * 2);
  for (let at = 0; at < samples.length; at++) bytes.writeInt16LE(samples[at] ?? 0, at * 2);
  return bytes;
}

function chunkOf(file: Buffer, name: string): Buffer {
  for (let at = 12; at + 8 <= file.length; ) {
    const size = file.readUInt32LE(at + 4);
    // A file that was streamed could not know its size, and gives none or a huge one.
    if (file.toString('latin1', at, at + 4) === name) return file.subarray(at + 8, size ? at + 8 + size : undefined);
    at += 8 + size + (size % 2);
  }
  throw new Error(`the WAV file has no ${name.trim()} chunk`);
}

function sampleReader(data: Buffer, encoding: number, bytes: number): (offset: number) => number {
  if (encoding === INTEGER && bytes >= 2) return (offset) => data.readInt16LE(offset + bytes - 2);
  if (encoding !== FLOAT || bytes !== 4) throw new Error('the WAV file is not PCM of 16 bits or more');
  return (offset) => Math.max(-1, Math.min(1, data.readFloatLE(offset))) * 32_767;
}

/** Mixes the channels down to one. Throws on anything but PCM. */
export function readWav(file: Buffer): Sound {
  if (file.toString('latin1', 8, 12) !== 'WAVE') throw new Error('it is not a WAV file');
  const format = chunkOf(file, 'fmt ');
  const [channels, rate, bytes] = [format.readUInt16LE(2), format.readUInt32LE(4), format.readUInt16LE(14) >> 3];
  if (!channels || !rate) throw new Error('the WAV file has no channel or no sample rate');
  const encoding = format.readUInt16LE(format.readUInt16LE(0) === EXTENSIBLE ? 24 : 0);
  const data = chunkOf(file, 'data');
  const read = sampleReader(data, encoding, bytes);
  const samples = Int16Array.from({ length: Math.floor(data.length / bytes / channels) }, (_, frame) => {
    let sum = 0;
    for (let channel = 0; channel < channels; channel++) sum += read((frame * channels + channel) * bytes);
    return sum / channels;
  });
  return { samples, rate };
}

/** With more than one channel, `samples` are interleaved. */
export function writeWav({ samples, rate }: Sound, channels = 1): Buffer {
  const data = toPcm(samples);
  const header = Buffer.alloc(HEADER_BYTES);
  header.write('RIFF', 0);
  header.writeUInt32LE(HEADER_BYTES - 8 + data.length, 4);
  header.write('WAVEfmt ', 8);
  header.writeUInt32LE(16, 16);
  header.writeUInt16LE(INTEGER, 20);
  header.writeUInt16LE(channels, 22);
  header.writeUInt32LE(rate, 24);
  header.writeUInt32LE(rate * channels * 2, 28);
  header.writeUInt16LE(channels * 2, 32);
  header.writeUInt16LE(16, 34);
  header.write('data', 36);
  header.writeUInt32LE(data.length, 40);
  return Buffer.concat([header, data]);
}

/** By linear interpolation, which is enough for speech. */
export function resample(sound: Sound, rate: number): Sound {
  if (sound.rate === rate) return sound;
  const step = sound.rate / rate;
  const samples = Int16Array.from({ length: Math.floor(sound.samples.length / step) }, (_, index) => {
    const at = Math.floor(index * step);
    const before = sound.samples[at] ?? 0;
    return before + ((sound.samples[at + 1] ?? before) - before) * (index * step - at);
  });
  return { samples, rate };
}

export function silence(seconds: number, rate: number): Sound {
  return { samples: new Int16Array(Math.round(seconds * rate)), rate };
}

/** One after the other. */
export function joinSounds(sounds: Sound[], rate: number): Sound {
  const parts = sounds.map((sound) => resample(sound, rate).samples);
  const samples = new Int16Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    samples.set(part, at);
    at += part.length;
  }
  return { samples, rate };
}
