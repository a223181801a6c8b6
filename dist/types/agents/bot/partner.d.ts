import { type Minutes } from '../../conversation/findings.js';
import type { Partner } from '../../conversation/simulation.js';
import type { Call } from './call.js';
export interface Pauses {
    /** For the bot to begin a greeting, before the user speaks first. */
    greetingMs: number;
    /** After its last message, before its reply counts as whole. */
    replyMs: number;
    /** The same while a call is running, whose result it is likely to speak of. */
    callMs: number;
}
export declare function botPartner(call: Call, minutes: Minutes, pauses: Pauses): Partner;
