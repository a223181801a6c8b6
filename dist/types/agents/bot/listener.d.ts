import type { Step, ToolCall } from '../transcript.js';
import { type BotEvent, Inbox } from './inbox.js';
import { type Sound } from './wav.js';
type Data = Record<string, unknown>;
export interface Ears {
    /** Whether the bot was asked to speak. */
    audio: boolean;
    /** Present where the reply is what the bot's audio says, and not what its model wrote. */
    transcribe?(sound: Sound): Promise<string>;
    onSound(sound: Sound): void;
    onStep(step: Step): void;
    onEvent(event: BotEvent): void;
}
export declare class Listener {
    #private;
    readonly inbox: Inbox;
    /** The calls that have started and not stopped, by id. */
    readonly calling: Map<unknown, ToolCall & {
        kind: 'tool';
        output?: string;
        failed?: boolean;
    }>;
    writing: boolean;
    speaking: boolean;
    readonly transcribing: Set<Promise<void>>;
    /** The last error that the bot reported, which may explain its silence. */
    complaint?: string;
    /** When the first word came since the last interruption. */
    firstWordAt?: number;
    constructor(ears: Ears);
    /** The user takes the floor. */
    yield(): void;
    receive(type: string, data: Data): void;
}
export {};
