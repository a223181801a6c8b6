import { type Minutes } from '../../conversation/findings.js';
import type { BotScenario, Conversation, ScriptedTurn } from '../../suites/conversation.js';
import { Listener } from './listener.js';
import type { RunFiles } from './run-files.js';
import type { Host } from './services.js';
import { type Dial, type HangUp } from './socket.js';
export type BotConversation = Conversation & {
    bot: BotScenario;
};
export interface CallSetting {
    conversation: BotConversation;
    host: Host;
    minutes: Minutes;
    files: RunFiles;
    signal: AbortSignal;
}
type Input = Pick<ScriptedTurn, 'user' | 'dtmf' | 'image' | 'audio'>;
/** One scenario's connection to a bot. */
export declare class Call {
    #private;
    readonly listener: Listener;
    hangUp?: HangUp;
    /** Told of each message from the bot. */
    onActivity: () => void;
    constructor(setting: CallSetting);
    connect(dial: Pick<Dial, 'url' | 'connectMs' | 'handshakeMs' | 'checkAlive'>): Promise<void>;
    /** Does the slow part of a turn's input first, so that what it returns sends it at the very moment it is due. */
    prepare(input: Input, signal: AbortSignal): Promise<() => void>;
    /** Resolves to whether there was a connection. With `stopBot`, the bot is asked to exit. Never rejects. */
    close(stopBot: boolean): Promise<boolean>;
}
export {};
