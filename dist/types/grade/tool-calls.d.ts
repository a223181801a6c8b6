import type { ToolCall, Transcript } from '../agents/transcript.js';
import type { CheckOf } from '../suites/check.js';
import { type Decision } from './decision.js';
export declare function isCall(call: ToolCall, name: string, args: Record<string, unknown>): boolean;
export declare function checkTool({ name, args, negate }: CheckOf<'tool'>, transcript: Transcript): Decision;
export declare function checkToolOrder({ names, negate }: CheckOf<'tool-order'>, transcript: Transcript): Decision;
