import type { Reply, Ruling, SessionSetting, Turn } from './agent.js';
import type { ToolCall } from './transcript.js';
/** The tokens of one request. Here `input` includes what the prompt cache read and wrote. */
interface Tokens {
    input: number;
    output: number;
    cacheRead: number;
    cacheWrite: number;
}
/** What happened in one turn, and how each tool call was ruled on. */
export declare class Ledger {
    private readonly setting;
    private readonly turn;
    /** The agent's own skills. */
    private readonly bundled;
    /** The supervisor has made its decision, so whatever ends the turn is our doing. */
    stopped: boolean;
    model: string | undefined;
    private usage;
    private readonly steps;
    private readonly entries;
    constructor(setting: SessionSetting, turn: Turn, 
    /** The agent's own skills. */
    bundled?: readonly string[]);
    /** Rules once for each id. One call of the agent's may be several of ours, as a patch to two files is. */
    rule(id: string, calls: ToolCall[]): Ruling;
    rulingOn(id: string): Ruling | undefined;
    /** The ruling on what no supervisor was asked about. */
    unsupervised(): Ruling;
    /** A skill that the prompt named, and that the agent loaded with no tool call. */
    calledByUser(nativeName: string, name: string): void;
    finish(id: string, output: string, failed: boolean): void;
    say(text: string): void;
    /** Adds a piece of streamed text to what the agent is saying. */
    sayMore(text: string): void;
    count(tokens: Tokens): void;
    reply(stderrTail: string): Reply;
    private isBundled;
}
export {};
