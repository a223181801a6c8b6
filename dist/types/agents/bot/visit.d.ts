import type { Findings } from '../../conversation/findings.js';
import type { Model } from '../../models/model.js';
import { type CallSetting } from './call.js';
import { type Ports } from './process.js';
export declare const WAITS: {
    connectMs: number;
    startMs: number;
    handshakeMs: number;
    cueMs: number;
    exitMs: number;
    greetingMs: number;
    replyMs: number;
    callMs: number;
};
interface Visit extends CallSetting {
    persona?: Model;
    ports: Ports;
    waits: typeof WAITS;
}
export declare function visitBot(visit: Visit): Promise<Findings & {
    eventsSeen: string[];
}>;
export {};
