/** One channel of 16-bit samples. */
export interface Sound {
    samples: Int16Array;
    rate: number;
}
export declare function fromPcm(bytes: Buffer, rate: number): Sound;
export declare function toPcm(samples: Int16Array): Buffer;
/** Mixes the channels down to one. Throws on anything but PCM. */
export declare function readWav(file: Buffer): Sound;
/** With more than one channel, `samples` are interleaved. */
export declare function writeWav({ samples, rate }: Sound, channels?: number): Buffer;
/** By linear interpolation, which is enough for speech. */
export declare function resample(sound: Sound, rate: number): Sound;
