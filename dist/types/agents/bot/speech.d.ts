import type { SpeechService, TranscriptionService } from '../../suites/conversation.js';
import { type Host } from './services.js';
import { type Sound } from './wav.js';
/** The user's words as sound, from the cache where the same voice has said them before. */
export declare function speak(text: string, speech: SpeechService, host: Host & {
    cacheFolder?: string;
}, signal: AbortSignal): Promise<Sound>;
export declare function transcribe(sound: Sound, service: TranscriptionService, host: Host, outer: AbortSignal): Promise<string>;
