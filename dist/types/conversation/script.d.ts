import type { Decision } from '../grade/decision.js';
import type { CheckResult } from '../record/trial.js';
import type { Expectation, Script, ScriptedTurn } from '../suites/conversation.js';
import type { Findings, Minutes } from './findings.js';
export declare const MET: Decision;
export declare const NOT_CHECKED: Decision;
export declare function unmet(failure: string, reason: string): Decision;
export declare function judgedDecision(result: CheckResult | undefined): Decision;
/** Line breaks and doubled spaces depend on how a reply was streamed, so they do not count. */
export declare function holdsText(text: string, wanted: string): boolean;
/** Notes how an expectation of the current turn came out. */
export declare function noteDecision(minutes: Minutes, expectation: Expectation, decision: Decision): void;
export declare function messageOfTurn(turn: ScriptedTurn): string | undefined;
/** `play` begins the turn in the minutes, and notes each of its expectations. */
export declare function followScript(script: Script, minutes: Minutes, play: (turn: ScriptedTurn) => Promise<void>, signal: AbortSignal): Promise<Findings>;
