import { type Sound } from './wav.js';
declare const CHANNELS: {
    user: number;
    bot: number;
};
/** Both sides on one timeline: the user on the left, the bot on the right. */
export declare class Recording {
    #private;
    /** Audio travels faster than it plays, so a clip starts no earlier than the last one ends. */
    add(side: keyof typeof CHANNELS, sound: Sound): void;
    /** Undefined if nobody spoke. */
    toWav(): Buffer | undefined;
}
export {};
